import { at } from "../../arrays.ts";
import type { If, Instruction, Loop, Region, SubGroupOperation, Value, Variable } from "../../ir/nodes.ts";
import { bool, createUndefined } from "../../ir/values.ts";
import { getResults, hasSubGroupOperation } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";

/**
 * Moves every sub-group operation into uniform control flow, by predication. All work-items run through a divergent
 * construct that contains one, and a flag says which of them are active. The construct's other instructions run under
 * that flag. Its barriers must already be uniform, so that there are none in it.
 */
export abstract class SubGroupPredicator extends Rewriter {
  private readonly isUniform: (value: Value) => boolean;

  constructor(isUniform: (value: Value) => boolean) {
    super();
    this.isUniform = isUniform;
  }

  /** Emits `old` in uniform control flow, for the work-items in which `active` holds. */
  protected abstract emitOperation(old: SubGroupOperation, active: Value): void;

  /** Whether `condition` holds for any of the work-items that must stay converged. */
  protected abstract buildVote(condition: Value): Value;

  protected override instruction(old: Instruction): void {
    const isDivergent = "condition" in old && !this.isUniform(old.condition);
    if (old.kind === "subGroup" || (isDivergent && hasSubGroupOperation(old))) this.predicate(old, bool(true));
    else super.instruction(old);
  }

  private predicate(old: Instruction, active: Value): void {
    if (old.kind === "if") this.predicateIf(old, active);
    else if (old.kind === "loop") this.predicateLoop(old, active);
    else if (old.kind === "subGroup") this.emitOperation(old, active);
  }

  private predicateIf({ condition, consequent, alternate, results }: If, active: Value): void {
    const { builder } = this;
    const test = this.value(condition);
    const whenTrue = this.predicateRegion(consequent, builder.op("and", active, test));
    const whenFalse = this.predicateRegion(alternate, builder.op("and", active, builder.op("not", test)));
    this.bind(
      results,
      whenTrue.map((value, k) => builder.op("select", test, value, at(whenFalse, k))),
    );
  }

  private predicateLoop({ carried, initial, head, condition, tail, results, location }: Loop, active: Value): void {
    const { builder } = this;
    const createVariable = ({ type }: Value): Variable => ({ name: "predicated", type });
    const load = (variables: readonly Variable[]): Value[] => variables.map((variable) => builder.get(variable));
    const store = (variables: readonly Variable[], values: readonly Value[]): void => {
      for (const [k, variable] of variables.entries()) builder.set(variable, at(values, k));
    };
    const [state, exitValues] = [carried.map(createVariable), results.map(createVariable)];
    const isIterating = createVariable(active);
    store([isIterating, ...state], [active, ...this.mapValues(initial)]);
    builder.buildLoop(
      () => {
        const runsHead = builder.get(isIterating);
        this.bind(carried, load(state));
        const yields = this.predicateRegion(head, runsHead);
        store(
          exitValues,
          load(exitValues).map((previous, k) => builder.op("select", runsHead, at(yields, k), previous)),
        );
        builder.set(isIterating, builder.op("and", runsHead, this.value(condition)));
        return this.buildVote(builder.get(isIterating));
      },
      () => store(state, this.predicateRegion(tail, builder.get(isIterating))),
      location,
    );
    this.bind(results, load(exitValues));
  }

  /** The yields are undefined in an inactive work-item. */
  private predicateRegion({ instructions, yields }: Region, active: Value): Value[] {
    const guarded: Instruction[] = [];
    const guardedValues = new Set<Value>();
    for (const instruction of instructions) {
      if (hasSubGroupOperation(instruction)) {
        this.emitGuarded(guarded.splice(0), active);
        guardedValues.clear();
        this.predicate(instruction, active);
      } else if (instruction.kind === "operation" && !instruction.operands.some((each) => guardedValues.has(each))) {
        // Outside a branch, the value keeps its shape and its range.
        super.instruction(instruction);
      } else {
        guarded.push(instruction);
        for (const value of getResults(instruction)) guardedValues.add(value);
      }
    }
    this.emitGuarded(guarded, active);
    return this.mapValues(yields);
  }

  private emitGuarded(instructions: readonly Instruction[], active: Value): void {
    if (instructions.length === 0) return;
    const yields = instructions.flatMap(getResults);
    const results = this.builder.buildIf(
      active,
      () => this.inlineRegion({ instructions, yields }),
      () => yields.map(({ type }) => createUndefined(type)),
    );
    this.bind(yields, results);
  }
}
