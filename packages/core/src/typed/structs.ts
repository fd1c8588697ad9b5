/** Converts arrays of objects to and from the bytes of a buffer. */
import type { Layout } from "@ndrange/compiler";
import type { Kernel } from "../api/kernel.ts";
import { getValueCodec } from "../arguments/codec.ts";
import { getByteView, type HostData } from "../bytes.ts";
import { describeValue } from "../describe.ts";
import { checkHostData, throwCallError, throwInvalidValue } from "../validation/checks.ts";
import type { KernelModule } from "./module.ts";
import type { ProgramTypes, Signature, StructTypes, ValueFor } from "./signatures.ts";

export interface StructCodec<T extends StructTypes = StructTypes> {
  /** `sizeof`: the bytes from one element to the next. */
  readonly size: number;
  readonly layout: Layout;
  /** Padding is zero. */
  pack(list: readonly ValueFor<T["written"]>[]): Uint8Array<ArrayBuffer>;
  unpack(data: HostData): T["read"][];
}

type HasLayouts = Pick<KernelModule, "layouts" | "~types">;

type StructsOf<Owner extends HasLayouts, T extends ProgramTypes = NonNullable<Owner["~types"]>> = {
  readonly [Name in keyof T["structs"] & keyof Owner["layouts"]]: StructCodec<T["structs"][Name]>;
};

/** The structs and unions of a program or of an imported `.cl` file, by typedef name or tag. */
export function structsOf<Owner extends HasLayouts>(owner: Owner): StructsOf<Owner> {
  const layouts = owner?.layouts as Readonly<Record<string, Layout>> | undefined;
  if (!layouts)
    throwInvalidValue("INVALID_VALUE", "structsOf", "its argument", owner, "a program or an imported .cl file");
  const entries = Object.entries(layouts).map(([name, layout]) => [name, createStructArrayCodec(name, layout)]);
  return Object.fromEntries(entries);
}

/** The struct or union that a kernel's parameter is, or points to. */
export function structOf<S extends Signature, Name extends keyof S["structs"] & string>(
  kernel: Kernel<S>,
  parameter: Name,
): StructCodec<S["structs"][Name]> {
  if (kernel?.kind !== "kernel") throwInvalidValue("INVALID_KERNEL", "structOf", "kernel", kernel, "a kernel");
  const candidates = kernel.parameters
    .map((candidate) => ({
      name: candidate.name,
      layout: candidate.kind === "value" ? candidate.layout : candidate.pointee,
    }))
    .filter(({ layout }) => "fields" in layout);
  const found = candidates.find(({ name }) => name === parameter);
  if (found) return createStructArrayCodec(found.layout.name, found.layout);
  const names = candidates.map(({ name }) => name).join(", ") || "none";
  throwCallError(
    "INVALID_VALUE",
    "structOf",
    `${kernel.name} has no struct parameter ${describeValue(parameter)}; it has ${names}`,
  );
}

function createStructArrayCodec<T extends StructTypes>(name: string, layout: Layout): StructCodec<T> {
  const { size } = layout;
  return {
    size,
    layout,
    pack(list) {
      const call = `pack ${name}`;
      if (!Array.isArray(list)) throwInvalidValue("INVALID_VALUE", call, "list", list, "an array");
      const codec = getValueCodec(layout);
      const bytes = new Uint8Array(list.length * size);
      const view = new DataView(bytes.buffer);
      for (let index = 0; index < list.length; index++) {
        const element: unknown = list[index];
        const mismatch = codec.check(element);
        if (mismatch) {
          throwInvalidValue(
            "INVALID_VALUE",
            call,
            `list[${index}]${mismatch.path ?? ""}`,
            mismatch.value,
            mismatch.expected,
          );
        }
        codec.encode(view, index * size, element);
      }
      return bytes;
    },
    unpack(data) {
      const call = `unpack ${name}`;
      checkHostData(call, "data", data);
      const { buffer, byteOffset, length } = getByteView(data);
      if (length > 0 && length % size !== 0) {
        throwCallError(
          "INVALID_SIZE",
          call,
          `data has ${length} bytes, which is not a multiple of the ${size} of an element`,
        );
      }
      const codec = getValueCodec(layout);
      const view = new DataView(buffer, byteOffset, length);
      const list: unknown[] = [];
      for (let offset = 0; offset < length; offset += size) list.push(codec.decode(view, offset));
      return list;
    },
  };
}
