/** V8's optimizer needs memory quadratic in a function's size, so a large procedure is outlined into closures. */
import { getOperands, getRegions, getResults, type Procedure, type Value } from "@ndrange/compiler/ir";
import {
  type OutlinedRun,
  type OutlinePlan,
  type OutlinePolicy,
  planOutlining,
  type RegionItem,
} from "@ndrange/compiler/passes";

const policy: OutlinePolicy = { procedureCost: 4000, regionCost: 500, estimateCost: () => 1, getRegions };

export interface Closures {
  readonly getItems: OutlinePlan;
  /** The values that a run's own instructions define, and that another function uses. */
  readonly exports: ReadonlyMap<OutlinedRun, ReadonlySet<Value>>;
}

export function planClosures(procedure: Procedure): Closures {
  const getItems = planOutlining(procedure, policy);
  const exports = new Map<OutlinedRun, Set<Value>>();
  const definingRuns = new Map<Value, OutlinedRun>();
  const recordUse = (value: Value, run: OutlinedRun | undefined): void => {
    const definingRun = definingRuns.get(value);
    if (definingRun && definingRun !== run) exports.get(definingRun)?.add(value);
  };
  const visit = (items: readonly RegionItem[], run: OutlinedRun | undefined): void => {
    for (const item of items) {
      if (item.kind === "outlined") {
        exports.set(item, new Set());
        visit(item.items, item);
        continue;
      }
      for (const region of getRegions(item)) visit(getItems(region), run);
      for (const operand of getOperands(item)) recordUse(operand, run);
      if (items === run?.items) for (const result of getResults(item)) definingRuns.set(result, run);
    }
  };
  visit(getItems(procedure.body), undefined);
  for (const value of procedure.body.yields) recordUse(value, undefined);
  return { getItems, exports };
}
