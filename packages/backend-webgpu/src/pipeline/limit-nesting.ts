/**
 * WGSL limits the nesting depth of statements, and a long `switch` or `else if` chain exceeds it. The outer branches of
 * such code become a flat sequence, in which each instruction is guarded by its enclosing conditions.
 */
import { at } from "@ndrange/compiler";
import {
  createUndefined,
  getRegions,
  getResults,
  type If,
  type Instruction,
  type Procedure,
  type Region,
  type Value,
} from "@ndrange/compiler/ir";
import { Rewriter } from "@ndrange/compiler/passes";
import { NDRangeError } from "@ndrange/core";

/** A construct takes two of WGSL's 127 levels, and the emitter adds a few of its own. */
const maxDepth = 56;
/** Branches up to this height are kept, which leaves the rest of the depth for the enclosing loops. */
const maxBranchHeight = 24;

export function limitNesting(procedure: Procedure): Procedure {
  const heights = new Map<Instruction, number>();
  if (measureHeight(procedure.body, heights) <= maxDepth) return procedure;
  const flat = new Flattener(heights).run(procedure);
  if (measureHeight(flat.body, new Map()) <= maxDepth) return flat;
  throw new NDRangeError("BUILD_PROGRAM_FAILURE", 'its loops nest too deeply for WGSL; use the "cpu" device');
}

function measureHeight({ instructions }: Region, heights: Map<Instruction, number>): number {
  let maximumHeight = 0;
  for (const instruction of instructions) {
    const regions = getRegions(instruction);
    if (regions.length === 0) continue;
    const height = 1 + Math.max(...regions.map((region) => measureHeight(region, heights)));
    heights.set(instruction, height);
    maximumHeight = Math.max(maximumHeight, height);
  }
  return maximumHeight;
}

class Flattener extends Rewriter {
  private readonly heights: ReadonlyMap<Instruction, number>;
  /** True for the work-items that would be inside the branches that are being flattened. */
  private guard: Value | undefined;

  constructor(heights: ReadonlyMap<Instruction, number>) {
    super();
    this.heights = heights;
  }

  protected override instruction(old: Instruction): void {
    const { guard } = this;
    if (old.kind === "if" && (this.heights.get(old) ?? 0) > maxBranchHeight) {
      this.flattenBranch(old);
    } else if (guard && old.kind !== "operation") {
      const defined = getResults(old);
      const emitInstruction = (): Value[] => {
        super.instruction(old);
        return this.mapValues(defined);
      };
      const createUndefinedResults = (): Value[] => defined.map(({ type }) => createUndefined(type));
      this.guard = undefined;
      this.bind(defined, this.builder.buildIf(guard, emitInstruction, createUndefinedResults));
      this.guard = guard;
    } else {
      super.instruction(old);
    }
  }

  private flattenBranch(old: If): void {
    const { builder, guard } = this;
    const condition = this.value(old.condition);
    const flattenSide = (taken: Value, region: Region): Value[] => {
      this.guard = guard ? builder.op("and", guard, taken) : taken;
      return this.inlineRegion(region);
    };
    const whenTrue = flattenSide(condition, old.consequent);
    const whenFalse = flattenSide(builder.op("not", condition), old.alternate);
    this.guard = guard;
    const results = whenTrue.map((value, i) => builder.op("select", condition, value, at(whenFalse, i)));
    this.bind(old.results, results);
  }
}
