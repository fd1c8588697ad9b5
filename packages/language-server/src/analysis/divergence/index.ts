/**
 * Finds barriers under divergent control flow by taint analysis of work-item ids on the typed tree. The backends must
 * prove uniformity; this analysis must avoid false positives, so any value not traced to an id is assumed uniform.
 */
import type { typed } from "@ndrange/compiler";
import { type CollectiveScope, isCollective } from "../group-functions.ts";
import type { Divergence } from "./facts.ts";
import { FlowAnalysis, StepBudgetExceededError } from "./flow.ts";
import { GroupGeometry } from "./group-geometry.ts";
import { runFunction, runStatement } from "./statements.ts";
import { SubGroupGeometry } from "./sub-group-geometry.ts";

export interface DivergentBarrier extends Divergence {
  readonly barrier: typed.BuiltinExpression;
  /** The call under the divergent condition, if the barrier is in a callee. */
  readonly call: typed.CallExpression | undefined;
}

/**
 * The analysis is context-sensitive, so its time can be exponential in call depth. All kernels of a source share one
 * budget.
 */
const stepBudget = { shared: 400_000, sharedPerKernel: 200_000, ownPerNode: 50 };

/** `roots` are the kernels and the functions with no callers. `scope` selects the built-ins that count as barriers. */
export function findDivergentBarriers(
  roots: readonly typed.FunctionDefinition[],
  scope: CollectiveScope,
): DivergentBarrier[] {
  let sharedBudget = stepBudget.shared;
  return roots.flatMap((root) => {
    const allotted = Math.min(sharedBudget, stepBudget.sharedPerKernel);
    const flow = new FlowAnalysis(allotted + stepBudget.ownPerNode * root.extent.size);
    const found = analyzeRoot(root, flow, scope);
    sharedBudget -= Math.max(allotted - Math.max(flow.stepsLeft, 0), 0);
    return found;
  });
}

function analyzeRoot(root: typed.FunctionDefinition, flow: FlowAnalysis, scope: CollectiveScope): DivergentBarrier[] {
  const found: DivergentBarrier[] = [];
  const onBuiltin = (barrier: typed.BuiltinExpression): void => {
    const { divergence } = flow;
    if (divergence && isCollective(barrier.name, scope))
      found.push({ ...divergence, barrier, call: flow.calls[divergence.depth] });
  };
  try {
    const geometry = scope === "group" ? new GroupGeometry(root) : new SubGroupGeometry(root);
    runFunction({ flow, geometry, exits: { return: {} }, onBuiltin, runStatement, runFunction }, root, []);
  } catch (error) {
    // A `RangeError` is a stack overflow, from long operator chains in deeply nested calls.
    if (!(error instanceof StepBudgetExceededError || error instanceof RangeError)) throw error;
  }
  return found;
}
