/** Maps sub-group operations to WGSL's `subgroups`, or else emulates them. */
import { at, getSubGroupSize } from "@ndrange/compiler";
import {
  axes,
  Builder,
  contains,
  createWorkItemId,
  hasBarrier,
  hasSubGroupOperation,
  i32,
  type Procedure,
  type SubGroupOperation,
  type Value,
} from "@ndrange/compiler/ir";
import {
  analyzeGroupUniformity,
  buildGroupVote,
  buildLinearId,
  hasFixedSubGroups,
  type SubGroupLayout,
  SubGroupPredicator,
  simplify,
} from "@ndrange/compiler/passes";
import { emulateSubGroupsPass, type GpuPassContext } from "@ndrange/gpu-common";

/**
 * An operation that remains applies to a whole subgroup of the device, which holds one or more sub-groups. WGSL does
 * not specify which invocations are active in divergent control flow, so each is in uniform control flow.
 */
export function lowerSubGroups(procedure: Procedure, context: GpuPassContext): Procedure {
  const { instructions } = procedure.body;
  if (!instructions.some(hasSubGroupOperation)) return procedure;
  const { kernel, facts, deviceSubGroups } = context;
  const { groupSize, hasRemainder } = facts;
  const subGroupSize = getSubGroupSize(kernel);
  const itemCount = groupSize[0] * groupSize[1] * groupSize[2];
  const { size = 0, maximumThreads = 0 } = deviceSubGroups ?? {};
  const isPadded = itemCount % size !== 0;
  const fits =
    subGroupSize <= size &&
    itemCount <= maximumThreads &&
    hasFixedSubGroups(groupSize, hasRemainder ? axes : []) &&
    !(isPadded && instructions.some(hasBarrier));
  if (!fits) return emulateSubGroupsPass.run(procedure, context);
  const guarded = isPadded ? guardPadding(procedure, groupSize[2]) : procedure;
  return simplify(new SubGroupMapper(guarded, { subGroupSize, groupSize, hasRemainder: false }, size).run(guarded));
}

/** The invocations that pad a group to whole subgroups lie beyond its last plane. */
function guardPadding(procedure: Procedure, depth: number): Procedure {
  const builder = new Builder();
  const body = builder.buildRegion(() => {
    builder.buildIf(builder.op("ult", createWorkItemId("local", 2), i32(depth)), () => {
      for (const instruction of procedure.body.instructions) builder.append(instruction);
    });
  });
  return { ...procedure, body };
}

class SubGroupMapper extends SubGroupPredicator {
  private readonly layout: SubGroupLayout;
  private readonly deviceSize: number;
  /** WGSL has no subgroup barrier, and a workgroup barrier needs the whole group to stay converged. */
  private readonly votesInGroup: boolean;

  constructor(procedure: Procedure, layout: SubGroupLayout, deviceSize: number) {
    super(analyzeGroupUniformity(procedure, false));
    this.layout = layout;
    this.deviceSize = deviceSize;
    this.votesInGroup = contains(
      procedure.body.instructions,
      (each) => each.kind === "subGroup" && each.opcode === "barrier",
    );
  }

  protected override buildVote(condition: Value): Value {
    const { builder } = this;
    if (this.votesInGroup) return buildGroupVote(builder, condition);
    return builder.op("ne", this.buildBallot(condition), i32(0));
  }

  protected override emitOperation(old: SubGroupOperation, active: Value): void {
    const { builder } = this;
    const { subGroupSize } = this.layout;
    if (old.fences) {
      builder.append({ kind: "barrier", fences: old.fences });
      return;
    }
    const operands = this.mapValues(old.operands);
    const firstLane = builder.op("and", buildLinearId(builder, this.layout), i32(this.deviceSize - subGroupSize));
    if (old.opcode === "shuffle") {
      const lane = builder.op("or", firstLane, builder.op("and", at(operands, 1), i32(subGroupSize - 1)));
      this.values.set(old, builder.append({ ...old, operands: [at(operands, 0), lane] }));
    } else {
      const votes = builder.op("ushr", this.buildBallot(builder.op("and", active, at(operands, 0))), firstLane);
      this.values.set(old, builder.op("and", votes, i32(2 ** subGroupSize - 1)));
    }
  }

  private buildBallot(predicate: Value): Value {
    return this.builder.append({ kind: "subGroup", type: "i32", opcode: "ballot", operands: [predicate] });
  }
}
