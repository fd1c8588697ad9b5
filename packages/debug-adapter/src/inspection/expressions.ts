import { Evaluator, type Frame } from "@ndrange/backend-check/debug";
import { compileExpression, type DebugStatement } from "@ndrange/compiler/debug";
import type { DebugTarget } from "../launch/intercept.ts";

/** Compiles OpenCL C expressions, once for each statement. */
export class Expressions {
  readonly #target: DebugTarget;
  readonly #values = new Map<DebugStatement, Map<string, Evaluator>>();
  readonly #conditions = new Map<DebugStatement, Map<string, Evaluator>>();

  constructor(target: DebugTarget) {
    this.#target = target;
  }

  /** Throws if `text` is invalid at `statement`. */
  compile(
    { statement, debugFunction }: Pick<Frame, "statement" | "debugFunction">,
    text: string,
    isCondition = false,
  ): Evaluator {
    const { launch, macros } = this.#target;
    // A condition is looked up in every work-item, so a hit allocates nothing.
    const caches = isCondition ? this.#conditions : this.#values;
    const cached = caches.get(statement)?.get(text);
    if (cached) return cached;
    const expression = compileExpression(text, { statement, debugFunction, macros }, isCondition);
    return caches.getOrInsert(statement, new Map()).getOrInsert(text, new Evaluator(launch, expression));
  }
}
