import { findInduction } from "../../analysis/induction.ts";
import { anyInteger } from "../../analysis/ranges.ts";
import { computeTripCount } from "../../analysis/trip-count.ts";
import { argumentBufferObject, type LaunchFacts } from "../../argument-buffer.ts";
import { at } from "../../arrays.ts";
import type {
  Access,
  Call,
  If,
  Instruction,
  Leaf,
  Load,
  Location,
  Loop,
  Procedure,
  Region,
  Value,
  Variable,
} from "../../ir/nodes.ts";
import { createBinding, createConstant, getInt32Constant, i32 } from "../../ir/values.ts";
import { getRegions } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";
import { checkSimplifiedSize } from "../size-limit.ts";
import { FoldingBuilder } from "./folding-builder.ts";
import { reassociate } from "./offsets.ts";
import { defaultUnrolledLoads, getFullUnrollCount, shouldSpeculate } from "./profitability.ts";
import { splitPointer } from "./rules.ts";
import { VariableState } from "./variables.ts";

export interface SimplifyOptions extends LaunchFacts {
  /** The body to inline for a call. */
  readonly getCalleeBody?: (procedure: Procedure, operands: readonly Value[]) => Procedure;
  /** For each parameter, the constant that it is known to be, or else the parameter itself. */
  readonly operands?: readonly Value[];
  readonly unroll?: boolean;
  /** The maximum number of loads in a fully unrolled loop. */
  readonly maximumUnrolledLoads?: number;
}

/** One side of a branch, rewritten. */
interface Arm {
  readonly region: Region;
  readonly assigned: ReadonlyMap<Variable, Value>;
}

/** One pass of inlining, SSA construction, constant folding, if-conversion and full unrolling. */
export class Simplifier extends Rewriter {
  /** Set when the pass changed the control flow, so that another pass may simplify further. */
  restructured = false;
  declare protected readonly builder: FoldingBuilder;
  private variables = new VariableState();
  private readonly name: string;
  private readonly softwareFloats: boolean;
  private readonly options: SimplifyOptions;
  private callSite: Location | undefined;

  constructor({ name, softwareFloats = false }: Procedure, options: SimplifyOptions) {
    super(new FoldingBuilder(options));
    this.name = name;
    this.softwareFloats = softwareFloats;
    this.options = options;
  }

  protected override value(old: Value): Value {
    return this.builder.canonicalize(super.value(old));
  }

  protected override rewriteLeaf(old: Leaf): Value {
    return old.kind === "id" && old.scope === "local" && this.options.groupSize?.[old.axis] === 1 ? i32(0) : old;
  }

  protected override rewriteAccess(old: Access): Access {
    let { object } = old;
    let address = this.value(old.address);
    if (!object) {
      const { base, offset } = splitPointer(address);
      if (base.kind === "address") [object, address] = [base.object, offset];
    }
    if (object) address = this.builder.canonicalize(reassociate(this.builder, address));
    return { ...old, object, address, space: object?.space ?? old.space, location: old.location ?? this.callSite };
  }

  protected override instruction(old: Instruction): void {
    checkSimplifiedSize(this.name, this.builder.instructionCount);
    if (old.kind === "get") this.values.set(old, this.variables.get(old.variable));
    else if (old.kind === "set") this.variables.set(old.variable, this.value(old.value));
    else if (old.kind === "load") this.values.set(old, this.load({ ...old, access: this.rewriteAccess(old.access) }));
    else if (old.kind === "call" && !old.callee.isOutlined) this.call(old);
    else if (old.kind !== "check") super.instruction(old);
    else {
      const value = reassociate(this.builder, this.value(old.value));
      const limit = this.value(old.limit);
      const inside = this.builder.op("ult", value, limit);
      if (inside.kind !== "constant" || !inside.value) this.builder.append({ ...old, value, limit });
    }
  }

  private load(load: Load): Value {
    const { object, address, bytes } = load.access;
    const offset = getInt32Constant(address);
    const known = offset === undefined || load.type === "ptr" ? undefined : this.getKnownBits(load.access, offset);
    if (known) return this.builder.buildOperation("bitcast", load.type, [known]);
    if (object === argumentBufferObject && offset !== undefined)
      return this.builder.emitPure(load, `launch${bytes}`, [address]);
    return this.builder.append(load);
  }

  private getKnownBits({ object, bytes }: Access, offset: number): Value | undefined {
    const words = object === argumentBufferObject ? this.options.specializationConstants : undefined;
    const [low, high] = [words?.get(offset), words?.get(offset + 4)];
    if (low !== undefined && bytes === 4) return i32(low);
    if (low !== undefined && high !== undefined && bytes === 8)
      return createConstant("i64", (BigInt(high) << 32n) | BigInt(low >>> 0));
    if (!object?.contents || offset < 0 || offset + bytes > object.contents.length) return undefined;
    const bits = object.contents
      .subarray(offset, offset + bytes)
      .reduceRight((all, byte) => (all << 8n) | BigInt(byte), 0n);
    return createConstant(bytes === 8 ? "i64" : "i32", bits);
  }

  private call(old: Call): void {
    const operands = this.mapValues(old.operands);
    const { parameters, body } = this.options.getCalleeBody?.(old.callee, operands) ?? old.callee;
    const { callSite, variables } = this;
    this.callSite = old.location ?? callSite;
    // The callee's variables end with the call, so the branches around it do not merge them.
    this.variables = new VariableState();
    this.bind(parameters, operands);
    this.bind(old.results, this.inlineRegion(body));
    this.callSite = callSite;
    this.variables = variables;
    this.restructured = true;
  }

  protected override rewriteIf(old: If): void {
    const { builder, variables } = this;
    const condition = this.value(old.condition);
    if (condition.kind === "constant" || condition.kind === "undefined") {
      const taken = condition.kind === "constant" && condition.value ? old.consequent : old.alternate;
      this.bind(old.results, this.inlineRegion(taken));
      this.restructured = true;
      return;
    }

    const speculates = shouldSpeculate(old);
    const consequent = this.rewriteArm(old.consequent, speculates ? undefined : () => builder.assume(condition, true));
    const alternate = this.rewriteArm(old.alternate, speculates ? undefined : () => builder.assume(condition, false));
    const assigned = [...new Set([...consequent.assigned.keys(), ...alternate.assigned.keys()])];
    const getOutcomes = (arm: Arm): Value[] => [
      ...arm.region.yields,
      ...assigned.map((variable) => arm.assigned.get(variable) ?? variables.get(variable)),
    ];
    const [whenTrue, whenFalse] = [getOutcomes(consequent), getOutcomes(alternate)];

    // Only values that a side defines become results; a choice between outer values becomes a `select`.
    const inner = [...whenTrue.keys()].filter(
      (k) => !builder.isVisible(at(whenTrue, k)) || !builder.isVisible(at(whenFalse, k)),
    );
    const results = new Map(inner.map((k) => [k, createBinding(at(whenTrue, k).type)]));
    if (!speculates) {
      builder.append({
        kind: "if",
        condition,
        consequent: { instructions: consequent.region.instructions, yields: inner.map((k) => at(whenTrue, k)) },
        alternate: { instructions: alternate.region.instructions, yields: inner.map((k) => at(whenFalse, k)) },
        results: [...results.values()],
        location: old.location ?? this.callSite,
      });
    }
    const merged = whenTrue.map(
      (value, k) => results.get(k) ?? builder.op("select", condition, value, at(whenFalse, k)),
    );
    this.bind(old.results, merged);
    this.assign(assigned, merged.slice(old.results.length));
    this.restructured ||= speculates || assigned.length > 0;
  }

  /** With `enter`, the side gets its own region; without it, the side is emitted inline. */
  private rewriteArm(old: Region, enter: (() => void) | undefined): Arm {
    let region = old;
    const assigned = this.variables.captureAssignments(() => {
      const fill = (): Value[] => {
        enter?.();
        return this.inlineRegion(old);
      };
      region = enter ? this.builder.buildRegion(fill) : { instructions: [], yields: fill() };
    });
    return { region, assigned };
  }

  private assign(variables: readonly Variable[], values: readonly Value[]): void {
    for (const [index, variable] of variables.entries()) this.variables.set(variable, at(values, index));
  }

  protected override rewriteLoop(old: Loop): void {
    const assigned = findAssignedVariables(old);
    const getInvariantConstant = (value: Value): Extract<Value, { kind: "constant" }> | undefined => {
      const mapped = this.value(value);
      return mapped.kind === "constant" ? mapped : undefined;
    };
    const tripCount =
      this.options.unroll && assigned.length === 0
        ? getFullUnrollCount(
            old,
            getInvariantConstant,
            this.options.maximumUnrolledLoads ?? defaultUnrolledLoads,
            this.softwareFloats,
          )
        : computeTripCount(old, getInvariantConstant, 1);
    if (tripCount === undefined) {
      this.keepLoop(old, assigned);
      return;
    }
    this.bind(old.carried, this.mapValues(old.initial));
    for (let iteration = 0; iteration < tripCount; iteration++) {
      this.inlineRegion(old.head);
      this.bind(old.carried, this.inlineRegion(old.tail));
    }
    this.bind(old.results, this.inlineRegion(old.head));
    this.restructured = true;
  }

  private keepLoop(old: Loop, assigned: readonly Variable[]): void {
    const { builder } = this;
    const getState = (): Value[] => assigned.map((variable) => this.variables.get(variable));
    const changing = [...old.carried.keys()].filter(
      (k) => ![old.carried[k], old.initial[k]].includes(old.tail.yields[k]),
    );
    const pick = (values: readonly Value[]): Value[] => changing.map((k) => at(values, k));
    const initial = [...this.mapValues(pick(old.initial)), ...getState()];
    const carried = initial.map(({ type }) => createBinding(type));
    this.bind(old.carried, this.mapValues(old.initial));
    this.bind(pick(old.carried), carried);
    this.assign(assigned, carried.slice(changing.length));

    let condition = old.condition;
    let tail = old.tail;
    const head = builder.buildRegion(() => {
      builder.define(carried);
      this.assumeInduction(old);
      const exits = [...this.inlineRegion(old.head), ...getState()];
      condition = this.value(old.condition);
      tail = builder.buildRegion(() => {
        builder.assume(condition, true);
        return [...pick(this.inlineRegion(old.tail)), ...getState()];
      });
      return exits;
    }, true);

    const results = head.yields.map(({ type }) => createBinding(type));
    builder.append({
      kind: "loop",
      carried,
      initial,
      head,
      condition,
      tail,
      results,
      unrollHint: old.unrollHint,
      location: old.location ?? this.callSite,
    });
    const outcomes = head.yields.map((value, k) => (builder.isVisible(value) ? value : at(results, k)));
    this.bind(old.results, outcomes);
    this.assign(assigned, outcomes.slice(old.results.length));
    this.restructured ||= assigned.length > 0 || changing.length < old.carried.length;
  }

  /** A counter that cannot wrap before its bound is monotonic, so its initial value bounds it on one side. */
  private assumeInduction(old: Loop): void {
    const induction = findInduction(old);
    if (!induction) return;
    const { counter, step, signed, inclusive } = induction;
    const start = this.builder.getRange(this.value(induction.initial));
    const bound = this.builder.getRange(this.value(induction.bound));
    if (!signed && (start.min < 0 || bound.min < 0)) return;
    const overshoot = inclusive ? step : step - Math.sign(step);
    if (step > 0 && bound.max + overshoot <= anyInteger.max)
      this.builder.assumeRange(this.value(counter), { min: start.min });
    if (step < 0 && bound.min + overshoot >= (signed ? anyInteger.min : 0)) {
      this.builder.assumeRange(this.value(counter), { max: start.max });
    }
  }
}

const assignedVariables = new WeakMap<Loop, readonly Variable[]>();

/** It is cached, so that nested loops do not walk the innermost body once for each level. */
function findAssignedVariables(loop: Loop): readonly Variable[] {
  const known = assignedVariables.get(loop);
  if (known) return known;
  const variables = new Set<Variable>();
  const visit = ({ instructions }: Region): void => {
    for (const instruction of instructions) {
      if (instruction.kind === "set") variables.add(instruction.variable);
      else if (instruction.kind !== "loop") getRegions(instruction).forEach(visit);
      else for (const variable of findAssignedVariables(instruction)) variables.add(variable);
    }
  };
  getRegions(loop).forEach(visit);
  const assigned = [...variables];
  assignedVariables.set(loop, assigned);
  return assigned;
}
