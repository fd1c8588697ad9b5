/** Overload resolution, ranked as clang ranks it for C. */
import { at } from "../arrays.ts";
import type { Signature } from "./builtins/patterns.ts";
import type { Context } from "./context.ts";
import {
  arePointeesCompatible,
  dropsQualifiers,
  enclosesSpace,
  getPromotedType,
  isNullPointer,
} from "./conversions.ts";
import type { Expression } from "./typed-tree.ts";
import { type CType, isInteger, isNumeric, isSameType, type PointerType, type ScalarType, scalars } from "./types.ts";

/**
 * The hundreds digit of a cost is clang's conversion rank. The remainder selects the closest candidate of an ambiguous
 * call.
 */
const costs = {
  exact: 0,
  qualification: 100,
  generic: 200,
  promotion: 300,
  conversion: 400,
  splat: 500,
  droppedQualifier: 600,
  wrongPointee: 700,
} as const;

const getRank = (cost: number): number => Math.floor(cost / 100);

/** Prefers what C's usual arithmetic conversions would pick. */
function getConversionPenalty(from: ScalarType, to: ScalarType): number {
  if (from === to) return 0;
  if (from.isFloat !== to.isFloat) return from.isFloat ? 24 : 4 + to.size / 4;
  if (to.size < from.size) return 16;
  return (to.size - from.size) / 4 + (to.isSigned && !from.isSigned ? 2 : 1);
}

function getPointerConversionCost(context: Context, from: PointerType, to: PointerType): number | undefined {
  if (!enclosesSpace(context, to.space, from.space)) return undefined;
  if (!arePointeesCompatible(from, to)) return costs.wrongPointee;
  if (dropsQualifiers(from, to)) return costs.droppedQualifier;
  if (!isSameType(from.pointee, to.pointee)) return costs.conversion;
  return from.space === to.space ? costs.qualification : costs.generic;
}

function getConversionCost(context: Context, argument: Expression, to: CType): number | undefined {
  const from = argument.type;
  if (isSameType(from, to)) return costs.exact;
  if (from.kind === "scalar" && isNumeric(to)) {
    if (to.kind === "vector") return costs.splat + getConversionPenalty(from, to.element);
    const isPromotion = to === getPromotedType(from) || (from === scalars.float && to === scalars.double);
    return isPromotion ? costs.promotion : costs.conversion + getConversionPenalty(from, to);
  }
  if (isNullPointer(argument) && (to.kind === "pointer" || to.kind === "event")) return costs.conversion;
  if (from.kind === "pointer" && to.kind === "pointer") return getPointerConversionCost(context, from, to);
  const isConvertible = (to.kind === "sampler" && isInteger(from)) || (from.kind === "pointer" && to === scalars.bool);
  return isConvertible ? costs.conversion : undefined;
}

export interface OverloadChoice<T> {
  readonly best: T;
  /** `best` is not strictly better than some other candidate. */
  readonly isAmbiguous: boolean;
  readonly hasWrongPointee: boolean;
}

export function chooseOverload<T extends Signature>(
  context: Context,
  candidates: readonly T[],
  values: readonly Expression[],
): OverloadChoice<T> | undefined {
  const viable: { candidate: T; ranks: number[]; total: number }[] = [];
  for (const candidate of candidates) {
    if (candidate.parameterTypes.length !== values.length) continue;
    const ranks: number[] = [];
    let total = 0;
    for (const type of candidate.parameterTypes) {
      const cost = getConversionCost(context, at(values, ranks.length), type);
      if (cost === undefined) break;
      ranks.push(getRank(cost));
      total += cost;
    }
    if (ranks.length < values.length) continue;
    if (total === costs.exact) return { best: candidate, isAmbiguous: false, hasWrongPointee: false };
    viable.push({ candidate, ranks, total });
  }
  if (viable.length === 0) return undefined;
  // As in clang, an incompatible pointer conversion loses to any candidate without one.
  const compatible = viable.filter(({ ranks }) => ranks.every((rank) => rank < getRank(costs.droppedQualifier)));
  const finalists = compatible.length > 0 ? compatible : viable;
  const best = finalists.reduce((a, b) => (b.total < a.total ? b : a));
  // The tables list some signatures twice, such as `min(T, T)` and `min(T, S)` for scalars.
  const isDuplicate = ({ candidate }: typeof best): boolean =>
    candidate.parameterTypes.every((type, index) => isSameType(type, at(best.candidate.parameterTypes, index)));
  const isWorseThanBest = ({ ranks }: typeof best): boolean =>
    best.ranks.every((rank, i) => rank <= at(ranks, i)) && best.ranks.some((rank, i) => rank < at(ranks, i));
  return {
    best: best.candidate,
    isAmbiguous: finalists.some((other) => !isWorseThanBest(other) && !isDuplicate(other)),
    hasWrongPointee: best.ranks.includes(getRank(costs.wrongPointee)),
  };
}
