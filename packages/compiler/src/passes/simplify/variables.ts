import type { Value, Variable } from "../../ir/nodes.ts";
import { createUndefined } from "../../ir/values.ts";

/** The value that each variable holds at the point being rewritten. */
export class VariableState {
  private readonly current = new Map<Variable, Value>();
  /** The previous values of the variables assigned in the innermost `captureAssignments`. */
  private before = new Map<Variable, Value>();

  get(variable: Variable): Value {
    return this.current.get(variable) ?? createUndefined(variable.type);
  }

  set(variable: Variable, value: Value): void {
    if (!this.before.has(variable)) this.before.set(variable, this.get(variable));
    this.current.set(variable, value);
  }

  /** Runs `assign`, then undoes its assignments and returns them. */
  captureAssignments(assign: () => void): Map<Variable, Value> {
    const outer = this.before;
    this.before = new Map();
    assign();
    const assigned = new Map<Variable, Value>();
    for (const [variable, previous] of this.before) {
      assigned.set(variable, this.get(variable));
      this.current.set(variable, previous);
    }
    this.before = outer;
    return assigned;
  }
}
