/** Scalar tests that decide a condition on affine values for a whole gang, from its first and last lanes. */
import { at } from "@ndrange/compiler";
import type { Check, Value as ScalarValue } from "@ndrange/compiler/ir";
import type { VectorShapes } from "@ndrange/compiler/passes";
import { maximumReach } from "../memory-map.ts";
import type { Value } from "../vector-ir/nodes.ts";
import type { VectorOpcode } from "../vector-ir/opcodes.ts";
import type { Gang, Mask } from "./gang.ts";

const maximumConditionDepth = 8;
const visitBudget = 64;
/** Lanes that are further apart may all be in bounds although their signed distances have wrapped. */
const maximumSpan = 2 ** 20;

/** False for a uniform condition, and for a bound on ids, on which the lanes of most gangs agree. */
export function isDataDependent(condition: ScalarValue, shapes: VectorShapes): boolean {
  let budget = visitBudget;
  const isAffine = (value: ScalarValue): boolean =>
    shapes(value) !== undefined ||
    (value.kind === "operation" && value.type === "bool" && budget-- > 0 && value.operands.every(isAffine));
  return !isAffine(condition);
}

/** Whether a varying condition combines uniform terms and ordered comparisons of affine values. */
export function isAffineCondition(gang: Gang, value: ScalarValue, depth = 0): boolean {
  if (value.kind !== "operation" || value.type !== "bool" || gang.shapes(value) || depth > maximumConditionDepth)
    return false;
  const { opcode, operands } = value;
  if (opcode === "and" || opcode === "or")
    return operands.every((operand) => gang.shapes(operand) || isAffineCondition(gang, operand, depth + 1));
  const hasSmallStride = (operand: ScalarValue): boolean =>
    Math.abs(gang.shapes(operand)?.stride ?? Infinity) < maximumReach;
  return /^[su]l[te]$/.test(opcode) && operands.every(hasSmallStride);
}

/** Whether `condition` is `lane < count`, for a `count` that always leaves the last lane inactive. */
export function isRemainderTest(gang: Gang, condition: ScalarValue): boolean {
  if (condition.kind !== "operation" || condition.opcode !== "slt") return false;
  return at(condition.operands, 0).kind === "id" && gang.getRange(at(condition.operands, 1)).max < gang.lanes;
}

/** True only if the affine `condition` equals `outcome` in every lane. */
export function testAllLanesAgree(gang: Gang, condition: ScalarValue, outcome: boolean): Value {
  const { builder } = gang;
  const expect = (test: Value): Value => (outcome ? test : builder.apply("not", test));
  if (gang.shapes(condition) || condition.kind !== "operation") return expect(gang.getLane(condition, 0));
  const { opcode, operands } = condition;
  const [a, b] = [at(operands, 0), at(operands, 1)];
  if (opcode === "and" || opcode === "or") {
    const combiner = (opcode === "and") === outcome ? "and" : "or";
    return builder.apply(combiner, testAllLanesAgree(gang, a, outcome), testAllLanesAgree(gang, b, outcome));
  }
  const lastLane = gang.lanes - 1;
  const getStride = (operand: ScalarValue): number => gang.shapes(operand)?.stride ?? 0;
  // If neither operand wraps, testing the lane closest to the opposite outcome decides all lanes.
  const closest = getStride(a) > getStride(b) === outcome ? lastLane : 0;
  let test = expect(builder.compare(opcode as VectorOpcode, gang.getLane(a, closest), gang.getLane(b, closest)));
  for (const operand of operands) {
    const { stride = 0, trailingZeros = 0 } = gang.shapes(operand) ?? {};
    if (stride === 0 || (stride > 0 && stride * lastLane < 2 ** Math.min(trailingZeros, 31))) continue;
    const [low, high] = stride > 0 ? [0, lastLane] : [lastLane, 0];
    const isOrdered = builder.compare(
      opcode[0] === "s" ? "slt" : "ult",
      gang.getLane(operand, low),
      gang.getLane(operand, high),
    );
    test = builder.apply("and", test, isOrdered);
  }
  return test;
}

/** Traps with `failure` if the check fails in an active lane. */
export function vectorizeCheck(gang: Gang, { value, limit }: Check, mask: Mask, failure: number): void {
  const { builder } = gang;
  const emitTrap = (condition: Value): Value[] => {
    builder.append({ kind: "trap", condition, failure });
    return [];
  };
  const checkEachLane = (): Value[] => {
    const violations = builder.compare("ule", gang.getVector(limit), gang.getVector(value));
    return emitTrap(builder.testMask("anyLane", gang.restrict(mask, violations)));
  };
  const distances = gang.isUniform(limit) ? gang.findLaneDistances(value) : undefined;
  const span = distances ? Math.max(...distances) - Math.min(...distances) : Infinity;
  if (span === 0) {
    emitTrap(builder.compare("ule", gang.getLane(limit, 0), gang.getLane(value, 0)));
  } else if (!distances || span >= maximumSpan) {
    checkEachLane();
  } else {
    // All lanes are in bounds if the lowest is below the limit less their span, which is usually loop-invariant.
    const lowestLimit = builder.apply("sub", builder.apply("umax", gang.getLane(limit, 0), span), span);
    const isOutside = builder.compare(
      "ule",
      lowestLimit,
      gang.getLane(value, distances.indexOf(Math.min(...distances))),
    );
    if (mask) builder.buildIf(isOutside, checkEachLane, undefined, "consequent");
    else emitTrap(isOutside);
  }
}
