import type { Span, typed } from "@ndrange/compiler";
import { type Divergence, type Fact, type Facts, joinFacts, uniform } from "./facts.ts";

/** The abstract state at one program point. */
interface FlowState {
  readonly variables: Map<typed.VariableSymbol, Facts>;
  /** Divergent forward jumps, keyed by the target at which the work-items reconverge. */
  readonly pendingReconvergence: Map<object, Divergence>;
}

interface Jump {
  readonly target: object;
  readonly state: FlowState;
  readonly statement: typed.Statement | undefined;
}

/** Thrown when the step budget is exhausted. The results found so far remain valid. */
export class StepBudgetExceededError extends Error {}

/** Forward dataflow analysis that tracks whether control flow is uniform at each point. */
export class FlowAnalysis {
  /** The call stack, outermost first. */
  readonly calls: typed.CallExpression[] = [];
  stepsLeft: number;
  /** Undefined in unreachable code. */
  #state: FlowState | undefined = { variables: new Map(), pendingReconvergence: new Map() };
  #branch: Divergence | undefined;
  #jumps: Jump[] = [];

  constructor(steps: number) {
    this.stepsLeft = steps;
  }

  get isReached(): boolean {
    return this.#state !== undefined;
  }

  /** The cause of divergence at the current point, if any. */
  get divergence(): Divergence | undefined {
    return this.#state && (this.#state.pendingReconvergence.values().next().value ?? this.#branch);
  }

  consumeSteps(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new StepBudgetExceededError();
  }

  getFacts(symbol: typed.VariableSymbol): Facts {
    return this.#state?.variables.get(symbol) ?? uniform;
  }

  setFacts(symbol: typed.VariableSymbol, facts: Facts): void {
    this.consumeSteps(facts.size);
    if (facts.size > 0) this.#state?.variables.set(symbol, facts);
    else this.#state?.variables.delete(symbol);
  }

  /** Runs `action` as control-dependent on `condition`. If `source` is set, every jump in it is divergent. */
  runUnderCondition(condition: Span, source: Fact["source"], action: () => void): void {
    if (!source) {
      action();
      return;
    }
    const divergence = { condition, source, depth: this.calls.length };
    const [outer, earlier] = [this.#branch, new Set(this.#jumps)];
    this.#branch ??= divergence;
    action();
    this.#branch = outer;
    const taken = this.#jumps.filter((jump) => !earlier.has(jump));
    this.consumeSteps(earlier.size + taken.length ** 2);
    for (const jump of taken) {
      recordDivergentJump(this.#state, jump, divergence);
      for (const other of taken) if (other.target !== jump.target) recordDivergentJump(other.state, jump, divergence);
    }
  }

  /** Records a jump to `target`, and also continues along the current path. */
  forkTo(target: object, statement?: typed.Statement): void {
    if (this.#state) this.#jumps.push({ target, state: this.#copyState(this.#state), statement });
  }

  /** Ends the current path. With no `target`, the path is not analyzed further. */
  jumpTo(target?: object, statement?: typed.Statement): void {
    if (this.#state && target) this.#jumps.push({ target, state: this.#state, statement });
    this.#state = undefined;
  }

  mergeJumpsTo(target: object): void {
    this.consumeSteps(this.#jumps.length);
    const arriving = this.#jumps.filter((jump) => jump.target === target);
    this.#jumps = this.#jumps.filter((jump) => jump.target !== target);
    for (const { state } of arriving) {
      if (this.#state) this.#mergeState(this.#state, state);
      else this.#state = state;
    }
    this.#state?.pendingReconvergence.delete(target);
    // A jump made before reconvergence at `target` is divergent too.
    for (const jump of this.#jumps) {
      const divergence = jump.state.pendingReconvergence.get(target);
      if (divergence) recordDivergentJump(this.#state, jump, divergence);
      jump.state.pendingReconvergence.delete(target);
    }
  }

  /** Calls `runIteration` until the state at the loop head reaches a fixed point. Only jumps exit the loop. */
  iterateToFixedPoint(runIteration: () => void): void {
    const head = this.#state && this.#copyState(this.#state);
    runIteration();
    while (head && this.#state && this.#mergeState(head, this.#state)) {
      this.#state = this.#copyState(head);
      runIteration();
    }
    this.#state = undefined;
  }

  #copyState({ variables, pendingReconvergence }: FlowState): FlowState {
    this.consumeSteps(variables.size);
    return { variables: new Map(variables), pendingReconvergence: new Map(pendingReconvergence) };
  }

  /** True if `into` changed. */
  #mergeState(into: FlowState, from: FlowState): boolean {
    this.consumeSteps(from.variables.size);
    let changed = false;
    for (const symbol of new Set([...into.variables.keys(), ...from.variables.keys()])) {
      const old = into.variables.get(symbol) ?? uniform;
      const joined = joinFacts(old, from.variables.get(symbol) ?? uniform);
      if (joined !== old) into.variables.set(symbol, joined);
      changed ||= joined !== old;
    }
    for (const [target, divergence] of from.pendingReconvergence) {
      changed ||= !into.pendingReconvergence.has(target);
      if (!into.pendingReconvergence.has(target)) into.pendingReconvergence.set(target, divergence);
    }
    return changed;
  }
}

/** Records in `state` that the work-items which took the jump are inactive until its `target`. */
function recordDivergentJump(state: FlowState | undefined, { target, statement }: Jump, divergence: Divergence): void {
  if (state && !state.pendingReconvergence.has(target))
    state.pendingReconvergence.set(target, { ...divergence, jump: statement });
}
