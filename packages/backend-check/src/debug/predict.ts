/** Predicts where breakpoint conditions hold, much faster than running the kernel. */
import type { CompiledExpression, DebugFunction } from "@ndrange/compiler/debug";
import { type EvaluationScope, Evaluator } from "./evaluate.ts";
import type { DebugLaunch } from "./launch.ts";
import { DebugMachine } from "./machine.ts";
import { prependDefinitions } from "./slice.ts";

export interface Condition {
  readonly expression: CompiledExpression;
  readonly debugFunction: DebugFunction;
}

/**
 * Returns the id of the first work-item in which one of `conditions` may hold, and yields after each group. It assumes
 * that memory and the arguments keep their initial values, so the result is only a guess. The launch must not have
 * started.
 */
export function* predictFirstHit(
  launch: DebugLaunch,
  conditions: readonly Condition[],
): Generator<undefined, number | undefined> {
  // At the kernel's first statement, its frame has the arguments, and every other variable is uninitialized.
  const machine = new DebugMachine(launch, true);
  machine.observer = { onStatement: () => true };
  machine.runGroup(0).next();
  const [frame] = machine.frames;
  const [procedure] = [...launch.debugInfo.functions].find(([, each]) => each === frame?.debugFunction) ?? [];
  if (!frame || !procedure || conditions.some(({ debugFunction }) => debugFunction !== frame.debugFunction))
    return undefined;

  const evaluators = conditions.map(
    ({ expression }) => new Evaluator(launch, prependDefinitions(expression, procedure, frame.debugFunction.lanes)),
  );
  for (let group = 0; group < machine.runner.groupCount; group++) {
    for (const item of machine.runner.enterGroup(group)) {
      for (const evaluator of evaluators) if (mayHold(evaluator, { machine, item, frame })) return item.id;
    }
    yield;
  }
  return undefined;
}

function mayHold(evaluator: Evaluator, scope: EvaluationScope): boolean {
  try {
    return evaluator.evaluateCondition(scope);
  } catch {
    // It depends on a value that only running the kernel can give.
    return true;
  }
}
