import { computeLinearForm } from "../../analysis/linear-form.ts";
import type { Value } from "../../ir/nodes.ts";
import { i32 } from "../../ir/values.ts";
import type { FoldingBuilder } from "./folding-builder.ts";

type Term = readonly [value: Value, coefficient: number];

const computeGcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : computeGcd(b, a % b));

/**
 * Reassociates `offset` by loop depth, outermost terms first and the constant last. Its loop-invariant part can then be
 * hoisted, and adjacent accesses differ only in their constant.
 */
export function reassociate(builder: FoldingBuilder, offset: Value): Value {
  if (offset.kind !== "operation") return offset;
  const { terms, constant } = computeLinearForm(offset);
  const byDepth: Term[][] = [];
  for (const term of [...terms].sort(([a], [b]) => builder.getPlacement(a).rank - builder.getPlacement(b).rank)) {
    const { depth } = builder.getPlacement(term[0]);
    byDepth[depth] ??= [];
    byDepth[depth].push(term);
  }

  const scale = (value: Value, factor: number): Value => (factor === 1 ? value : builder.op("mul", value, i32(factor)));
  const add = (a: Value | undefined, b: Value): Value => (a ? builder.op("add", a, b) : b);
  let sum: Value | undefined;
  for (const group of byDepth.filter(Boolean)) {
    const common = group.reduce((divisor, [, coefficient]) => computeGcd(divisor, coefficient), 0);
    let part: Value | undefined;
    for (const [value, coefficient] of group) {
      const scaled = scale(value, Math.abs(coefficient) / common);
      part = coefficient < 0 ? builder.op("sub", part ?? i32(0), scaled) : add(part, scaled);
    }
    sum = add(sum, scale(part as Value, common));
  }
  return sum && constant === 0 ? sum : add(sum, i32(constant));
}
