/** Peephole rules that remove what vectorization and legalization leave behind. The scalar IR is already simplified. */
import { at } from "@ndrange/compiler";
import type { VectorBuilder } from "./builder.ts";
import { getSplatConstant } from "./constants.ts";
import type { Operation, Value } from "./nodes.ts";
import type { VectorOpcode } from "./opcodes.ts";
import { getElementSize, isFloat, isScalar } from "./types.ts";
import { isOperation } from "./walk.ts";

/** A simpler value that equals `operation`, if there is one. */
export function foldOperation(builder: VectorBuilder, operation: Operation): Value | undefined {
  const { opcode, type, operands } = operation;
  const first = at(operands, 0);
  switch (opcode) {
    case "add":
    case "or":
      if (isZero(first)) return operands[1];
      return isZero(at(operands, 1)) ? first : foldConstants(builder, operation);
    case "sub":
    case "xor":
    case "umax":
      return foldConstants(builder, operation);
    case "mul":
      return operands.find(isZero);
    case "shl":
    case "sshr":
    case "ushr":
      return operands.some(isZero) ? first : undefined;
    case "and":
      return isAllOnes(first) ? operands[1] : isAllOnes(at(operands, 1)) ? first : operands.find(isZero);
    case "not":
      return isOperation(first, "not") ? first.operands[0] : undefined;
    case "select":
      return foldSelect(builder, first, at(operands, 1), at(operands, 2));
    case "trunc":
      return isOperation(first, "zext") && first.operands[0]?.type === type ? first.operands[0] : undefined;
    case "bitcast":
      if (first.type === type) return first;
      if (first.kind === "undefined") return builder.getUndefined(type);
      return isOperation(first, "bitcast") ? builder.convert("bitcast", type, at(first.operands, 0)) : undefined;
    case "splat":
      if (isScalar(type)) return first;
      if (first.kind === "undefined") return builder.getUndefined(type);
      return first.kind === "constant" ? builder.getConstant(type, at(first.values, 0)) : undefined;
    case "extractLane":
      return foldExtractLane(builder, operation);
    case "slice":
      return foldSlice(builder, operation);
    case "shuffle":
      return first.type === type && operation.indices?.every((index, lane) => index === lane) ? first : undefined;
    default:
      return undefined;
  }
}

const isZero = (value: Value): boolean => value.kind === "constant" && Number(getSplatConstant(value)) === 0;

const isAllOnes = (value: Value): boolean =>
  value.kind === "constant" && Number(getSplatConstant(value)) === (value.type.element === "bool" ? 1 : -1);

/** The operations that address arithmetic, bounds checks and unsigned comparisons apply to constants. */
const constantFolders: Partial<Record<VectorOpcode, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  xor: (a, b) => a ^ b,
  umax: (a, b) => Math.max(a >>> 0, b >>> 0),
};

function foldConstants(builder: VectorBuilder, { opcode, type, operands: [a, b] }: Operation): Value | undefined {
  const fold = constantFolders[opcode];
  if (!fold || type.element === "i64" || a?.kind !== "constant" || b?.kind !== "constant") return undefined;
  return builder.getConstant(type, (lane) => fold(Number(a.values[lane]), Number(b.values[lane])));
}

function foldSelect(builder: VectorBuilder, condition: Value, whenSet: Value, whenClear: Value): Value | undefined {
  if (whenSet === whenClear || whenClear.kind === "undefined") return whenSet;
  if (whenSet.kind === "undefined") return whenClear;
  if (isAllOnes(condition)) return whenSet;
  // Between masks, a constant side leaves plain logic.
  if (whenSet.type.element === "bool") {
    if (isAllOnes(whenSet)) return builder.apply("or", condition, whenClear);
    if (isZero(whenClear)) return builder.apply("and", condition, whenSet);
    if (isZero(whenSet)) return builder.apply("and", builder.apply("not", condition), whenClear);
  }
  if (isOperation(condition, "not")) return builder.select(at(condition.operands, 0), whenClear, whenSet);
  return foldNanIgnoringExtremum(builder, condition, whenSet, whenClear);
}

/** The library's `fmin(x, bound)` and `fmax(x, bound)` test `x` for NaN. A constant `bound` makes that unnecessary. */
function foldNanIgnoringExtremum(
  builder: VectorBuilder,
  condition: Value,
  bound: Value,
  extremum: Value,
): Value | undefined {
  if (!isOperation(condition, "fne") || !(isOperation(extremum, "fmin") || isOperation(extremum, "fmax")))
    return undefined;
  const x = at(extremum.operands, 0);
  const constant = Number(getSplatConstant(bound));
  if (extremum.operands[1] !== bound || Number.isNaN(constant) || condition.operands.some((operand) => operand !== x))
    return undefined;
  // Equal operands yield the first, which matters only for zeros.
  if (constant !== 0) return builder.apply(extremum.opcode, bound, x);
  const [low, high] = extremum.opcode === "fmin" ? [x, bound] : [bound, x];
  return builder.build("select", x.type, [builder.build("fle", condition.type, [low, high]), x, bound]);
}

function foldExtractLane(builder: VectorBuilder, { type, operands, indices = [] }: Operation): Value | undefined {
  const vector = at(operands, 0);
  if (isScalar(vector.type)) return vector;
  if (vector.kind === "undefined") return builder.getUndefined(type);
  // A narrow lane is zero-extended, so it differs from the scalar that it was made from.
  if (getElementSize(vector.type) < 4 && !isFloat(vector.type)) return undefined;
  if (vector.kind === "constant") return builder.getConstant(type, at(vector.values, at(indices, 0)));
  return isOperation(vector, "splat") ? vector.operands[0] : undefined;
}

function foldSlice(builder: VectorBuilder, { type, operands, indices = [] }: Operation): Value | undefined {
  const [vector, start] = [at(operands, 0), at(indices, 0)];
  if (vector.type === type) return vector;
  if (vector.kind === "undefined") return builder.getUndefined(type);
  if (vector.kind === "constant") return builder.getConstant(type, (lane) => at(vector.values, start + lane));
  if (vector.kind !== "operation") return undefined;
  const inner = at(vector.operands, 0);
  if (vector.opcode === "slice") return builder.slice(inner, (vector.indices?.[0] ?? 0) + start, type.lanes);
  if (vector.opcode !== "concat") return undefined;
  const half = inner.type.lanes;
  return builder.slice(at(vector.operands, Math.floor(start / half)), start % half, type.lanes);
}
