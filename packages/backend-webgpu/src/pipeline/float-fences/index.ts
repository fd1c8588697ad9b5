import { at, type FloatSemantics, type LaunchFacts } from "@ndrange/compiler";
import {
  contains,
  getOperands,
  type If,
  type Instruction,
  type Load,
  type Loop,
  type MemoryObject,
  type Operation,
  type Procedure,
  type Region,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import { mayShareBytes, Rewriter } from "@ndrange/compiler/passes";
import { FencingBuilder } from "./fencing-builder.ts";
import { Origin } from "./provenance.ts";
import { analyzeUses, UseKind, type Uses } from "./uses.ts";

/**
 * Preserves `semantics` under a driver that applies real-number algebra to floats, as WGSL allows. It fences only where
 * a rewrite could change a value by more than contraction does. It must follow every pass that folds or inlines.
 */
export function insertFloatFences(procedure: Procedure, semantics: FloatSemantics, facts: LaunchFacts): Procedure {
  const usesFloats = (instruction: Instruction): boolean => getOperands(instruction).some(({ type }) => type === "f32");
  const allowsEveryRewrite = semantics.allowsReassociation && semantics.allowsContraction;
  if (allowsEveryRewrite || !contains(procedure.body.instructions, usesFloats)) return procedure;

  const builder = new FencingBuilder(semantics);
  const fenced = new FenceInserter(builder, analyzeUses(procedure), facts.disjointBuffers ?? false).run(procedure);
  return { ...fenced, body: { ...fenced.body, instructions: [...builder.preamble, ...fenced.body.instructions] } };
}

/** The origins that a loop-carried value can have without a fence, since every rule treats it as a sum. */
const carriedOrigins = Origin.addition | Origin.accumulation | Origin.roundedProduct | Origin.carried;

/** Follows values through branches, loops and memory. `FencingBuilder` has the rules for operations. */
class FenceInserter extends Rewriter {
  private readonly fencing: FencingBuilder;
  private readonly getUses: (value: Value) => Uses;
  private readonly disjointBuffers: boolean;
  /** The objects with a store that a driver could forward to a load at the current instruction. */
  private storedObjects = new Set<MemoryObject | undefined>();
  private barrierCount = 0;
  /** The loops being rewritten, innermost last. */
  private readonly loops: Loop[] = [];

  constructor(builder: FencingBuilder, getUses: (value: Value) => Uses, disjointBuffers: boolean) {
    super(builder);
    this.fencing = builder;
    this.getUses = getUses;
    this.disjointBuffers = disjointBuffers;
  }

  protected override instruction(old: Instruction): void {
    if (old.kind === "operation") {
      this.values.set(old, this.rewriteOperation(old));
      return;
    }
    super.instruction(old);
    if (old.kind === "load") this.recordLoad(this.value(old) as Load);
    else if (old.kind === "store") this.storedObjects.add(old.access.object);
    else if (old.kind === "barrier" && old.fences.local) {
      this.barrierCount++;
      this.storedObjects = new Set([...this.storedObjects].filter((object) => object?.space !== "local"));
    }
  }

  private rewriteOperation(old: Operation): Value {
    const operands = this.mapValues(old.operands);
    const { kinds, count } = this.getUses(old);
    if (old.opcode === "fmul") {
      const isContractible = count === 1 && kinds === UseKind.term;
      if (!isContractible && kinds & ~(UseKind.madAddend | UseKind.opaque)) {
        return this.fencing.emitRoundedProduct(at(operands, 0), at(operands, 1));
      }
    }
    // Contraction already leaves open the sign of a zero that `mad` returns.
    if (old.opcode === "fneg" && kinds & ~(UseKind.madFactor | UseKind.madAddend)) {
      return this.fencing.emitExactNegation(at(operands, 0));
    }
    const result = this.fencing.buildOperation(old.opcode, old.type, operands);
    // A comparison that only ends a loop selects no value, and a fence on it would cost every iteration.
    const isComparison = old.type === "bool" && at(operands, 0).type === "f32";
    return isComparison && kinds !== UseKind.loopCondition ? this.fencing.fenceCondition(result) : result;
  }

  private recordLoad(load: Load): void {
    const { provenance } = this.fencing;
    const { object } = load.access;
    const mayBeForwarded =
      this.storedObjects.has(object) ||
      (object?.slot !== undefined &&
        [...this.storedObjects].some((stored) => mayShareBytes(stored, object, this.disjointBuffers)));
    provenance.set(load, provenance.describeLoad(load.access, mayBeForwarded, this.barrierCount));
  }

  protected override rewriteIf(old: If): void {
    const { fencing } = this;
    const yields: Value[][] = [];
    const rewriteArm = (region: Region) => (): Value[] => {
      const values = this.inlineRegion(region).map((value) => fencing.fenceZero(value));
      yields.push(values);
      return values;
    };
    const condition = this.value(old.condition);
    const results = fencing.buildIf(condition, rewriteArm(old.consequent), rewriteArm(old.alternate), old.location);
    this.bind(old.results, results);
    for (const [index, result] of results.entries()) {
      const sources = yields.map((values) => at(values, index));
      fencing.provenance.set(result, fencing.provenance.describeMerge(result, sources));
    }
  }

  protected override rewriteLoop(old: Loop): void {
    const { provenance } = this.fencing;
    // A store in one iteration precedes the loads of the next.
    walk([old], (each) => each.kind === "store" && this.storedObjects.add(each.access.object));
    const initial = this.mapValues(old.initial).map((value) => this.fenceCarried(value, true));
    this.loops.push({ ...old, initial });
    super.rewriteLoop(old, initial);
    this.loops.pop();
    for (const [index, result] of this.mapValues(old.results).entries()) {
      provenance.set(result, provenance.describeMerge(result, [this.value(at(old.head.yields, index))]));
    }
  }

  protected override inlineRegion(region: Region): Value[] {
    const { provenance, unfencedAddends } = this.fencing;
    const loop = this.loops.at(-1);
    if (region === loop?.head) this.recordCarried(loop);
    const yields = super.inlineRegion(region);
    if (region !== loop?.tail) return yields;
    const carried = this.mapValues(loop.carried);
    return yields.map((value, index) =>
      this.fenceCarried(value, unfencedAddends.has(provenance.get(at(carried, index)).valueNumber)),
    );
  }

  private recordCarried({ carried, initial }: Loop): void {
    const { provenance } = this.fencing;
    for (const [index, value] of this.mapValues(carried).entries()) {
      const merge = provenance.describeMerge(value, [at(initial, index)]);
      provenance.set(value, value.type === "f32" ? { ...merge, origins: Origin.carried } : merge);
    }
  }

  /** Fences a float that enters a loop iteration with an origin that the rules do not expect of a carried value. */
  private fenceCarried(value: Value, mayBeAddend: boolean): Value {
    if (value.type !== "f32") return value;
    return this.fencing.fenceOrigins(value, ~carriedOrigins | (mayBeAddend ? Origin.addition : 0));
  }
}
