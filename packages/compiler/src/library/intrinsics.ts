/** The functions that the library is built on. They have no bodies: lowering turns each into one instruction. */
import type { AtomicOpcode, MemoryObject, Type } from "../ir/nodes.ts";
import { type Opcode, signatures } from "../ir/opcodes.ts";
import { printBuffer } from "../printf/buffer.ts";
import { groupScratch } from "./group-scratch.ts";

export type Intrinsic =
  | { readonly kind: "operation"; readonly opcode: Opcode }
  | { readonly kind: "atomic"; readonly opcode: AtomicOpcode }
  | { readonly kind: "object"; readonly object: MemoryObject }
  | { readonly kind: "subGroup"; readonly opcode: keyof typeof subGroupParameters };

const atomicOperandCounts: Readonly<Record<AtomicOpcode, number>> = {
  load: 0,
  exchange: 1,
  compareExchange: 2,
  add: 1,
  sub: 1,
  and: 1,
  or: 1,
  xor: 1,
  smin: 1,
  smax: 1,
  umin: 1,
  umax: 1,
};

const subGroupParameters = { size: "void", shuffle: "uint, uint", ballot: "bool" } as const;

const cTypeNames: Readonly<Record<Type, readonly string[]>> = {
  i32: ["int", "uint"],
  i64: ["long", "ulong"],
  f32: ["float"],
  f64: ["double"],
  bool: [],
  ptr: [],
};

export function findIntrinsic(name: string): Intrinsic | undefined {
  if (name === "__print_buffer") return { kind: "object", object: printBuffer };
  if (name === "__group_scratch") return { kind: "object", object: groupScratch };
  const subGroupOpcode = /^__sub_group_(size|shuffle|ballot)$/.exec(name)?.[1];
  if (subGroupOpcode) return { kind: "subGroup", opcode: subGroupOpcode as keyof typeof subGroupParameters };
  const [, atomic, opcode = ""] = /^__(atomic_)?(\w+)$/.exec(name) ?? [];
  if (atomic)
    return Object.hasOwn(atomicOperandCounts, opcode) ? { kind: "atomic", opcode: opcode as AtomicOpcode } : undefined;
  if (!Object.hasOwn(signatures, opcode)) return undefined;
  // Opcodes that mix types need no intrinsic: C has an operator or a cast for each.
  const { operands, result } = signatures[opcode as Opcode];
  return [...operands, result].every((type) => type === "same")
    ? { kind: "operation", opcode: opcode as Opcode }
    : undefined;
}

/** The intrinsic's prototypes, in C. */
export function formatPrototypes(name: string, intrinsic: Intrinsic): string {
  const formatOverloads = (types: readonly Type[], getParameters: (type: string) => string[]): string =>
    types
      .flatMap((type) => cTypeNames[type])
      .map((type) => `${type} ${name}(${getParameters(type).join(", ")});`)
      .join("\n");
  if (intrinsic.kind === "operation") {
    const { operandTypes: over, operands } = signatures[intrinsic.opcode];
    return formatOverloads(over, (type) => operands.map(() => type));
  }
  if (intrinsic.kind === "atomic") {
    const count = atomicOperandCounts[intrinsic.opcode];
    return formatOverloads(["i32", "i64"], (type) => [`volatile ${type} *`, ...Array<string>(count).fill(type)]);
  }
  if (intrinsic.kind === "object") return `${intrinsic.object.space} void *${name}(void);`;
  return `uint ${name}(${subGroupParameters[intrinsic.opcode]});`;
}
