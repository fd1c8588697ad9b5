/** Detects code that a constant condition or a jump makes unreachable, which is common after macro expansion. */
import { isNonZero } from "./folding.ts";
import type { Expression, LogicalExpression } from "./typed-tree.ts";
import { scalars } from "./types.ts";

/** The reachability of the code being checked. It is conservative: unknown means reachable. */
export class Reachability {
  isReachable = true;
  /** A chain of `&&` evaluates its left side at every operator, which would take quadratic time. */
  readonly #conditionCache = new WeakMap<LogicalExpression, boolean | undefined>();

  /** Whether `condition` may equal `expected` at run time. */
  mayEqual(condition: Expression, expected: boolean): boolean {
    return this.#evaluateCondition(condition) !== !expected;
  }

  /** Runs `action`, which checks code that is unreachable unless `mayRun`. */
  runConditionally<T>(mayRun: boolean, action: () => T): T {
    const wasReachable = this.isReachable;
    this.isReachable &&= mayRun;
    const result = action();
    this.isReachable = wasReachable;
    return result;
  }

  #evaluateCondition(condition: Expression): boolean | undefined {
    if (condition.kind === "constant") return isNonZero(condition.value);
    if (condition.kind === "convert" && condition.type.kind === "scalar" && condition.operand.type === scalars.bool) {
      return this.#evaluateCondition(condition.operand);
    }
    if (condition.kind === "not") {
      const truth = this.#evaluateCondition(condition.operand);
      return truth === undefined ? undefined : !truth;
    }
    if (condition.kind !== "logical") return undefined;
    if (!this.#conditionCache.has(condition)) {
      const shortCircuitValue = condition.operator === "||";
      const isDecided =
        this.#evaluateCondition(condition.right) === shortCircuitValue ||
        this.#evaluateCondition(condition.left) === shortCircuitValue;
      this.#conditionCache.set(condition, isDecided ? shortCircuitValue : undefined);
    }
    return this.#conditionCache.get(condition);
  }
}
