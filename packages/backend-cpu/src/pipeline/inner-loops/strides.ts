import { getResults, type Loop, type Value, walk } from "@ndrange/compiler/ir";
import { computeLinearForm } from "@ndrange/compiler/passes";

/** In bytes. Up to this distance, the fields of adjacent iterations move together. */
export const maximumStride = 16;

/** Returns what each iteration of `loop` adds to a value, or NaN if that is not affine in the counters of `steps`. */
export function analyzeStrides(loop: Loop, steps: ReadonlyMap<Value, number>): (value: Value) => number {
  const definitions = new Set<Value>(loop.carried);
  walk([loop], (each) => {
    for (const result of getResults(each)) definitions.add(result);
  });
  return (value) =>
    computeLinearForm(value)
      .terms.entries()
      .reduce((sum, [term, factor]) => sum + factor * (steps.get(term) ?? (definitions.has(term) ? Number.NaN : 0)), 0);
}
