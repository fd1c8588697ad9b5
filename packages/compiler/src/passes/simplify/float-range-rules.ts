/** Rules for floats that come from small integers, as in image filters. They remove most of a saturating conversion. */
import { computeFloatRange, maximumExactInteger } from "../../analysis/float-ranges.ts";
import type { Range } from "../../analysis/ranges.ts";
import { at } from "../../arrays.ts";
import type { Type, Value } from "../../ir/nodes.ts";
import type { Opcode } from "../../ir/opcodes.ts";
import { getInt32Constant } from "../../ir/values.ts";

interface RangeSource {
  getRange(value: Value): Range;
}

const magnitudeMask = 0x7fffffff;
const infinityBits = 0x7f800000;

const getFloatRange = (builder: RangeSource, value: Value): Range | undefined =>
  computeFloatRange(value, (integer) => builder.getRange(integer));

const getOperands = (value: Value | undefined, opcode: Opcode): readonly Value[] =>
  value?.kind === "operation" && value.opcode === opcode ? value.operands : [];

/** `fmin` and `fmax` give `a` if the operands are equal, so the signs of zeros do not matter. */
export function foldFloatClamp(builder: RangeSource, opcode: "fmin" | "fmax", a: Value, b: Value): Value | undefined {
  if (b.kind !== "constant") return undefined;
  const range = getFloatRange(builder, a);
  const isInside = range && (opcode === "fmin" ? range.max <= Number(b.value) : range.min >= Number(b.value));
  return isInside ? a : undefined;
}

/** (int)(float)i -> i */
export function foldIntegerRoundTrip(builder: RangeSource, type: Type, a: Value): Value | undefined {
  const [integer] = getOperands(a, "stof");
  if (type !== "i32" || integer?.type !== "i32") return undefined;
  const { min, max } = builder.getRange(integer);
  return Math.max(-min, max) <= maximumExactInteger ? integer : undefined;
}

/** Whether `a < b` is the library's test of a float's bits for NaN, on a float that is known to be finite. */
export function isNanTestOfFinite(builder: RangeSource, a: Value, b: Value): boolean {
  if (getInt32Constant(a) !== infinityBits) return false;
  const operands = getOperands(b, "and");
  const [float] = getOperands(operands[0], "bitcast");
  return !!float && getInt32Constant(at(operands, 1)) === magnitudeMask && !!getFloatRange(builder, float);
}
