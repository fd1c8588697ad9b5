import { alignUp } from "@ndrange/compiler";
import {
  type Access,
  type Builder,
  getAccess,
  i32,
  type MemoryObject,
  type Procedure,
  walk,
} from "@ndrange/compiler/ir";
import type { Position } from "./slots.ts";

interface Interleaving {
  /** Holds the copies of all work-items. */
  readonly shared: MemoryObject;
  /** The number of consecutive bytes that belong to one work-item: the size of the widest access. */
  readonly granule: number;
  readonly gangSize: number;
}

/** Interleaves the lanes' copies of each private object, so that one index for all lanes is a contiguous access. */
export class PrivateMemory {
  private readonly layouts = new Map<MemoryObject, Interleaving>();
  private readonly lanes: number;
  private readonly perGang: boolean;

  /** `gangCount` is the number of gangs whose private memory is live at once. */
  constructor({ body }: Procedure, lanes: number, gangCount: number) {
    this.lanes = lanes;
    this.perGang = gangCount > 1;
    const granules = new Map<MemoryObject, number>();
    walk(body.instructions, (instruction) => {
      const { object, bytes = 1 } = getAccess(instruction) ?? {};
      if (object?.space === "private") granules.set(object, Math.max(bytes, granules.get(object) ?? 1));
    });
    for (const [object, granule] of granules) {
      const gangSize = alignUp(object.size ?? 0, granule) * lanes;
      const shared: MemoryObject = { name: object.name, space: "local", size: gangSize * gangCount, align: 16 };
      this.layouts.set(object, { shared, granule, gangSize });
    }
  }

  getObjects(): MemoryObject[] {
    return [...this.layouts.values()].map(({ shared }) => shared);
  }

  relocate(builder: Builder, access: Access, { gang, lane }: Position): Access {
    const layout = access.object && this.layouts.get(access.object);
    if (!layout) return access;
    const { shared, granule, gangSize } = layout;
    const within = access.bytes === granule ? i32(0) : builder.op("and", access.address, i32(granule - 1));
    const address = [
      builder.op("mul", gang, i32(this.perGang ? gangSize : 0)),
      builder.op("mul", builder.op("sub", access.address, within), i32(this.lanes)),
      builder.op("mul", lane, i32(granule)),
    ].reduce((sum, term) => builder.op("add", sum, term), within);
    return { ...access, object: shared, space: "local", address };
  }
}
