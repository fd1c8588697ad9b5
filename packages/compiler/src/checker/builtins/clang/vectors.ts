import type { CallSite } from "../../calls.ts";
import { evaluateInteger } from "../../constants.ts";
import type { Context } from "../../context.ts";
import type { Expression } from "../../typed-tree.ts";
import { getVectorType, vectorWidths } from "../../types.ts";

/** `__builtin_shufflevector(a, b, index...)` is a swizzle of `a` and `b` concatenated. Index -1 selects any lane. */
export function checkShuffleVector(context: Context, { name, values, span }: CallSite): Expression {
  const [first, second, ...selectors] = values;
  const type = first?.type;
  if (!first || !second || type?.kind !== "vector" || second.type !== type) {
    return context.reportError(span, `first two arguments to '${name.text}' must be vectors of the same type`);
  }
  if (!vectorWidths.includes(selectors.length)) {
    return context.reportError(span, `'${name.text}' takes 2, 3, 4, 8 or 16 indices, not ${selectors.length}`);
  }
  const laneCount = 2 * type.width;
  const indices: number[] = [];
  for (const selector of selectors) {
    const index = evaluateInteger(selector);
    if (index === undefined || index < -1 || index >= laneCount) {
      return context.reportError(
        selector.span,
        `index for '${name.text}' must be a constant from -1 to ${laneCount - 1}`,
      );
    }
    indices.push(Math.max(Number(index), 0));
  }
  const operand: Expression = {
    kind: "vector",
    parts: [first, second],
    type: getVectorType(type.element, laneCount),
    span,
  };
  return { kind: "swizzle", operand, indices, type: getVectorType(type.element, indices.length), span };
}
