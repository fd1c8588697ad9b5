import { at } from "@ndrange/compiler";
import {
  bool,
  countInstructions,
  createWorkItemId,
  getResults,
  type Instruction,
  i32,
  type Loop,
  type Operation,
  type Procedure,
  type Region,
  type Value,
} from "@ndrange/compiler/ir";
import {
  type BoundaryAnalysis,
  type BoundaryCondition,
  findBoundaryConditions,
  getGangUniformityOptions,
  Rewriter,
} from "@ndrange/compiler/passes";

const maximumCopySize = 2500;

/**
 * Versions code that clamps or wraps its indices: interior gangs run a copy without the boundary conditions, whose
 * accesses are contiguous. In `procedure`, `local.x` must be the lane index.
 */
export function versionInteriorGangs(procedure: Procedure, lanes: number): Procedure {
  const boundaries = findBoundaryConditions(procedure, getGangUniformityOptions(lanes));
  return boundaries.conditions.size === 0 ? procedure : new InteriorRewriter(boundaries, lanes).run(procedure);
}

class InteriorRewriter extends Rewriter {
  private readonly boundaries: BoundaryAnalysis;
  private readonly lanes: number;
  private readonly loopHeads = new Set<Region>();
  /** The boundary conditions that the current version omits; undefined in the general version. */
  private resolved: Set<Value> | undefined = new Set();

  constructor(boundaries: BoundaryAnalysis, lanes: number) {
    super();
    this.boundaries = boundaries;
    this.lanes = lanes;
  }

  protected override rewriteLoop(old: Loop): void {
    this.loopHeads.add(old.head);
    super.rewriteLoop(old);
  }

  protected override instruction(old: Instruction): void {
    if (old.kind !== "operation" || !this.resolved?.has(old)) super.instruction(old);
  }

  protected override inlineRegion(region: Region): Value[] {
    const { builder, resolved } = this;
    const start = region.instructions.findIndex(
      (each) => each.kind === "operation" && this.boundaries.conditions.has(each),
    );
    const rest = { instructions: region.instructions.slice(start), yields: region.yields };
    if (start < 0 || !resolved || this.loopHeads.has(region) || countInstructions(rest.instructions) > maximumCopySize)
      return super.inlineRegion(region);

    super.inlineRegion({ instructions: region.instructions.slice(0, start), yields: [] });
    // A loop's increment stays outside both versions, where later passes recognize it.
    const definitions = new Set(rest.instructions.flatMap(getResults));
    const isIncrement = (each: Instruction): boolean =>
      each.kind === "operation" &&
      each.opcode === "add" &&
      region.yields.includes(each) &&
      !each.operands.some((operand) => definitions.has(operand));
    super.inlineRegion({ instructions: rest.instructions.filter(isIncrement), yields: [] });
    rest.instructions = rest.instructions.filter((each) => !isIncrement(each));
    const emitGeneral = (): Value[] => {
      this.resolved = undefined;
      const yields = super.inlineRegion(rest);
      this.resolved = resolved;
      return yields;
    };
    return [
      ...builder.buildIf(
        this.resolveBoundaries(rest.instructions, resolved),
        () => super.inlineRegion(rest),
        emitGeneral,
      ),
    ];
  }

  /** Emits the interior values of the boundary conditions in `instructions`. Returns the test for an interior gang. */
  private resolveBoundaries(instructions: readonly Instruction[], resolved: Set<Value>): Value {
    const unavailable = new Set<Value>();
    const notYetEmitted = new Set<Value>();
    const emit = (value: Value): void => {
      if (value.kind !== "operation" || !notYetEmitted.delete(value)) return;
      value.operands.forEach(emit);
      super.instruction(value);
    };

    let isInterior: Value = bool(true);
    for (const old of instructions) {
      if (old.kind !== "operation" || old.operands.some((operand) => unavailable.has(operand))) {
        for (const value of getResults(old)) unavailable.add(value);
        continue;
      }
      const boundary = this.boundaries.conditions.get(old);
      if (!boundary) {
        notYetEmitted.add(old);
        continue;
      }
      ("result" in boundary ? [boundary.index, boundary.bound, boundary.result] : old.operands).forEach(emit);
      isInterior = this.builder.op("and", isInterior, this.resolve(old, boundary));
      resolved.add(old);
    }
    return isInterior;
  }

  private resolve(old: Operation, boundary: BoundaryCondition): Value {
    const { builder } = this;
    const stride = this.boundaries.shapes(boundary.index)?.stride ?? 0;
    const steps = builder.op("mul", createWorkItemId("local", 0), i32(stride));
    const span = i32(Math.abs(stride) * (this.lanes - 1));
    const first = builder.op("sub", this.value(boundary.index), steps);
    const low = stride > 0 ? first : builder.op("sub", first, span);
    const high = builder.op("add", low, span);

    if (!("result" in boundary)) {
      const operand = this.value(at(old.operands, 1));
      const start = builder.op(old.opcode, first, operand);
      const addLaneOffset = (distance: Value): Value =>
        boundary.kind === "wrap" ? builder.op("add", start, distance) : start;
      this.values.set(old, addLaneOffset(steps));
      // If the gang wrapped, its last lane would have a smaller remainder or another quotient.
      const isContiguous = builder.op("eq", builder.op(old.opcode, high, operand), addLaneOffset(span));
      return [builder.op("sle", i32(0), low), builder.op("slt", low, high)].reduce(
        (all, test) => builder.op("and", all, test),
        isContiguous,
      );
    }

    this.values.set(old, this.value(boundary.result));
    const bound = this.value(boundary.bound);
    if (boundary.kind === "apart") return builder.op("ult", span, builder.op("sub", bound, low));
    const order = `${boundary.signed ? "s" : "u"}l${boundary.strict ? "t" : "e"}` as const;
    const isWithinBound = boundary.kind === "below" ? builder.op(order, high, bound) : builder.op(order, bound, low);
    return builder.op("and", isWithinBound, builder.op(boundary.signed ? "slt" : "ult", low, high));
  }
}
