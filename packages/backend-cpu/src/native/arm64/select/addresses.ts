/** Addressing modes. An `i32` base has zero upper bits, so it serves as a 64-bit index into `memory`. */
import type { Address, Value } from "../../../vector-ir/nodes.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { acceptsImmediates, type Shape } from "../encoding/encoding.ts";
import { getShiftCode } from "../encoding/fields.ts";
import { getEncoding } from "../encoding/table.ts";
import { memoryRegister } from "../registers.ts";
import { type Argument, type Context, emitGeneral, getGeneralConstant } from "./emit.ts";
import { findLaneSource } from "./patterns.ts";

/** `memory + base`, which the accesses with that base share. */
function getBasePointer(context: Context, base: Value): VirtualRegister {
  const register = context.getRegister(base);
  return context.share(
    `pointer ${register.id}`,
    () => selectLanePointer(context, base) ?? emitGeneral(context, "add", "x", memoryRegister, register),
  );
}

/** For a gather or scatter: moves two lanes to a general-purpose register at once, and adds one half to `memory`. */
function selectLanePointer(context: Context, base: Value): VirtualRegister | undefined {
  const source = findLaneSource(base, 4);
  if (!source) return undefined;
  const [vector, pairIndex] = [context.getRegister(source.vector), source.offset >> 3];
  const pair = context.share(`lane pair ${vector.id} ${pairIndex}`, () =>
    emitGeneral(context, "umov", "2d", vector, pairIndex),
  );
  return source.offset % 8 === 0
    ? emitGeneral(context, "addExtended", "x", memoryRegister, pair)
    : emitGeneral(context, "addShifted", "x", memoryRegister, pair, getShiftCode("lsr"), 32);
}

/** The address as a 64-bit pointer and a constant offset from it. */
function splitAddress(context: Context, { base, displacement }: Address): [pointer: Argument, offset: number] {
  if (base.kind === "constant") return [memoryRegister, (Number(base.values[0]) >>> 0) + displacement];
  return [getBasePointer(context, base), displacement];
}

/** The form of `ldr` or `str` that reaches `address`, and the values of its address fields. */
export function selectAddressingMode(
  context: Context,
  opcode: "ldr" | "str",
  shape: Shape,
  address: Address,
): { opcode: string; values: Argument[] } {
  const { base, displacement } = address;
  if (displacement === 0 && base.kind !== "constant" && !findLaneSource(base, 4))
    return { opcode: `${opcode}Indexed`, values: [memoryRegister, context.getRegister(base)] };
  const [pointer, offset] = splitAddress(context, address);
  for (const form of [opcode, opcode === "ldr" ? "ldur" : "stur"])
    if (acceptsImmediates(getEncoding(form, shape), offset)) return { opcode: form, values: [pointer, offset] };
  return { opcode: `${opcode}Indexed`, values: [pointer, getGeneralConstant(context, offset)] };
}

/** The whole address in one register, for the instructions that have no offset field. */
export function selectPointer(context: Context, address: Address): Argument {
  const [pointer, offset] = splitAddress(context, address);
  if (offset === 0) return pointer;
  return acceptsImmediates(getEncoding("addImmediate", "x"), offset)
    ? emitGeneral(context, "addImmediate", "x", pointer, offset)
    : emitGeneral(context, "add", "x", pointer, getGeneralConstant(context, offset));
}
