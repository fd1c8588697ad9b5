/** The cost models for if-conversion and for full unrolling. */

import { estimateRoutineSize } from "../../analysis/software-floats.ts";
import { computeTripCount } from "../../analysis/trip-count.ts";
import { argumentBufferObject } from "../../argument-buffer.ts";
import { isSlowDriverOpcode } from "../../ir/driver-functions.ts";
import type { Constant, If, Instruction, Load, Loop, Value } from "../../ir/nodes.ts";
import { contains, countInstructions, getAccess, hasBarrier, walk } from "../../ir/walk.ts";

const speculationBudget = 12;
const slowOpcodes = new Set(["sdiv", "udiv", "srem", "urem", "fdiv", "sqrt"]);

/**
 * Whether to if-convert `branch`: both sides are free of side effects and cheap. A `fence` is never speculated, and a
 * load from a buffer only if `canSpeculateLoad` accepts it.
 */
export function shouldSpeculate(
  branch: If,
  maximumCost: number = speculationBudget,
  canSpeculateLoad?: (load: Load) => boolean,
): boolean {
  let budget = maximumCost;
  const preventsSpeculation = (instruction: Instruction): boolean => {
    switch (instruction.kind) {
      case "operation":
        budget -= slowOpcodes.has(instruction.opcode) ? 8 : 1;
        return budget < 0 || instruction.opcode === "fence" || isSlowDriverOpcode(instruction.opcode);
      case "load":
        if (instruction.access.object === argumentBufferObject) return instruction.access.address.kind !== "constant";
        return --budget < 0 || !canSpeculateLoad?.(instruction);
      default:
        return instruction.kind !== "if" && instruction.kind !== "get" && instruction.kind !== "set";
    }
  };
  return !contains([branch], preventsSpeculation);
}

const maximumUnrolledSize = 640;
const maximumUnrolledIterations = 32;
/** Unrolling a loop over a private array can put the whole array in registers, which is worth much more code. */
const arrayBonus = 8;
/** For a loop whose `#pragma unroll` covers all of its iterations. */
const hintBonus = 4;

/** The default limit on the loads in a fully unrolled loop. */
export const defaultUnrolledLoads = 6;

/** The trip count of a loop that should be unrolled in full. */
export function getFullUnrollCount(
  loop: Loop,
  getInvariantConstant: (value: Value) => Constant | undefined,
  loadBudget: number,
  softwareFloats: boolean,
): number | undefined {
  // This test does not walk the body, which deeply nested loops would do once for each level.
  const maximumTripCount = loop.unrollHint === 1 ? 1 : maximumUnrolledIterations * arrayBonus;
  const tripCount = computeTripCount(loop, getInvariantConstant, maximumTripCount);
  if (tripCount === undefined) return undefined;
  const isRequested = tripCount <= (loop.unrollHint ?? 0);
  const body = [...loop.head.instructions, ...loop.tail.instructions];
  const indexesArray = contains(body, (instruction) => {
    const access = getAccess(instruction);
    return access?.object?.space === "private" && access.address.kind !== "constant";
  });
  // Inner loops are unrolled first, so that the body's final size is known for the outer loop.
  const hasInnerLoop = contains(body, (inner) => inner.kind === "loop" && (!indexesArray || hasFixedBounds(inner)));
  const isDeferred = hasInnerLoop && !isExchangeNetwork(loop);
  const scale = indexesArray ? arrayBonus : isRequested ? hintBonus : 1;
  const affordable = Math.min(
    maximumUnrolledIterations * scale,
    Math.floor(
      (maximumUnrolledSize * scale) / (countInstructions([loop]) + (softwareFloats ? estimateRoutineSize([loop]) : 0)),
    ),
  );
  let loads = 0;
  walk(body, (each) => {
    if (each.kind === "load" && each.access.object !== argumentBufferObject) loads++;
  });
  const limit =
    indexesArray || isRequested || hasBarrier(loop)
      ? affordable
      : Math.min(affordable, loads === 0 ? Infinity : Math.floor(loadBudget / loads));
  return tripCount <= (isDeferred ? 1 : Math.max(1, limit)) ? tripCount : undefined;
}

const maximumExchangeSize = 48;

/**
 * Whether the counter of `loop` bounds the barrier loops within it, as in a bitonic sort. Unrolling it first makes the
 * distance of each exchange a constant.
 */
function isExchangeNetwork(loop: Loop): boolean {
  const dependsOnCounter = (value: Value, depth: number): boolean =>
    (loop.carried as readonly Value[]).includes(value) ||
    (value.kind === "operation" && depth > 0 && value.operands.some((operand) => dependsOnCounter(operand, depth - 1)));
  const isGeometric = loop.tail.yields.some((value) => value.kind === "operation" && value.opcode === "shl");
  const innerLoops = loop.tail.instructions.filter((each) => each.kind === "loop");
  return (
    isGeometric &&
    innerLoops.length === 1 &&
    countInstructions(innerLoops) <= maximumExchangeSize &&
    innerLoops.every(
      (inner) => hasBarrier(inner) && [...inner.initial, inner.condition].some((value) => dependsOnCounter(value, 4)),
    )
  );
}

function hasFixedBounds({ initial, carried, condition }: Loop): boolean {
  if (condition.kind !== "operation") return false;
  return condition.operands.every((operand) => {
    const index = (carried as readonly Value[]).indexOf(operand);
    return (initial[index] ?? operand).kind === "constant";
  });
}
