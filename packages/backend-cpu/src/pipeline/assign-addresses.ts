import { alignUp, argumentBufferObject, loadArgumentWord, slotOffsets } from "@ndrange/compiler";
import { type Access, createBinding, i32, type MemoryObject, type Procedure, type Value } from "@ndrange/compiler/ir";
import { Rewriter } from "@ndrange/compiler/passes";
import { cacheLineSize, scratchHeader } from "../memory-map.ts";

/** The addresses that the runtime passes to a program. */
interface BaseAddresses {
  readonly argumentBuffer: Value;
  readonly constants: Value;
  readonly scratch: Value;
}

export interface MemoryLayout {
  /** The scratch bytes that one thread needs; `local` arguments go after them. */
  readonly scratchSize: number;
  readonly constants: Uint8Array;
}

/**
 * Lays out every memory object, and turns offsets into addresses. Constant offsets into the argument buffer are
 * unchanged. The base addresses become the procedure's first three parameters.
 */
export function assignAddresses(procedure: Procedure): { procedure: Procedure; layout: MemoryLayout } {
  const bases = {
    argumentBuffer: createBinding("i32"),
    constants: createBinding("i32"),
    scratch: createBinding("i32"),
  };
  const parameters = [bases.argumentBuffer, bases.constants, bases.scratch, ...procedure.parameters];
  const assigner = new AddressAssigner(bases);
  const rewritten = assigner.run(procedure);
  const constants = new Uint8Array(assigner.sizes.constants);
  for (const [{ contents }, offset] of assigner.offsets) if (contents) constants.set(contents, offset);
  return { procedure: { ...rewritten, parameters }, layout: { scratchSize: assigner.sizes.scratch, constants } };
}

/** A vector access that crosses a cache line costs as much as two. */
const getPreferredAlignment = ({ size = 0 }: MemoryObject): number => (size >= cacheLineSize ? cacheLineSize : 16);

class AddressAssigner extends Rewriter {
  readonly offsets = new Map<MemoryObject, number>();
  readonly sizes: { scratch: number; constants: number } = { scratch: scratchHeader.size, constants: 0 };
  private readonly bases: BaseAddresses;

  constructor(bases: BaseAddresses) {
    super();
    this.bases = bases;
  }

  protected override rewriteAccess(old: Access): Access {
    const access = super.rewriteAccess(old);
    const { object } = access;
    if (!object || (object === argumentBufferObject && access.address.kind === "constant")) return access;
    if (object === argumentBufferObject)
      return {
        ...access,
        object: { ...object },
        address: this.builder.op("add", this.bases.argumentBuffer, access.address),
      };
    return { ...access, address: this.builder.op("add", this.buildBaseAddress(object), access.address) };
  }

  private buildBaseAddress(object: MemoryObject): Value {
    const { builder, bases } = this;
    if (object.slot !== undefined) {
      const start = loadArgumentWord(builder, object.slot + slotOffsets.start);
      return object.space === "local" ? builder.op("add", bases.scratch, start) : start;
    }
    const area = object.space === "local" ? "scratch" : "constants";
    let offset = this.offsets.get(object);
    if (offset === undefined) {
      offset = alignUp(this.sizes[area], Math.max(getPreferredAlignment(object), object.align));
      this.sizes[area] = offset + (object.size ?? 0);
      this.offsets.set(object, offset);
    }
    return builder.op("add", bases[area], i32(offset));
  }
}
