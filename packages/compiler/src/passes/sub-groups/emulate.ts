import { analyzeGroupUniformity } from "../../analysis/uniformity.ts";
import { geometryOffsets, loadArgumentWord } from "../../argument-buffer.ts";
import { at } from "../../arrays.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Access, Axis, MemoryObject, Procedure, SubGroupOperation, Triple, Value } from "../../ir/nodes.ts";
import { createWorkItemId, i32 } from "../../ir/values.ts";
import { hasSubGroupOperation } from "../../ir/walk.ts";
import { alignUp } from "../../sizes.ts";
import { simplify } from "../simplify/index.ts";
import { buildGroupVote } from "../uniform-barriers.ts";
import { SubGroupPredicator } from "./predicate.ts";

export interface SubGroupLayout {
  readonly subGroupSize: number;
  readonly groupSize: Triple;
  /** Whether a last group may be smaller than `groupSize`. */
  readonly hasRemainder: boolean;
}

/** The local memory through which a group of `itemCount` work-items exchanges values: one word for each. */
export function createExchangeMemory(itemCount: number, subGroupSize: number): MemoryObject {
  return { name: "sub_group_functions", space: "local", size: 4 * alignUp(itemCount, subGroupSize), align: 16 };
}

/**
 * Implements sub-group operations with local memory and work-group barriers, for a target that has none. It runs after
 * `makeBarriersUniform`, with the same `uniformLoads`, and keeps every barrier uniform. Axis 0 must be the lane axis.
 */
export function emulateSubGroups(
  procedure: Procedure,
  options: SubGroupLayout & { readonly uniformLoads: boolean },
): Procedure {
  if (!procedure.body.instructions.some(hasSubGroupOperation)) return procedure;
  const emulator = new SubGroupEmulator(analyzeGroupUniformity(procedure, options.uniformLoads), options);
  return simplify(emulator.run(procedure), { groupSize: options.groupSize });
}

/** The value of `get_local_linear_id`. */
export function buildLinearId(builder: Builder, { groupSize, hasRemainder }: SubGroupLayout): Value {
  const buildLocalSize = (axis: Axis): Value => {
    const size = i32(groupSize[axis]);
    if (!hasRemainder) return size;
    const start = builder.op("mul", createWorkItemId("group", axis), size);
    const globalSize = loadArgumentWord(builder, geometryOffsets.globalSize + 4 * axis);
    return builder.op("umin", size, builder.op("sub", globalSize, start));
  };
  const appendAxis = (outer: Value, axis: Axis): Value =>
    builder.op("add", builder.op("mul", outer, buildLocalSize(axis)), createWorkItemId("local", axis));
  return appendAxis(appendAxis(createWorkItemId("local", 2), 1), 0);
}

class SubGroupEmulator extends SubGroupPredicator {
  private readonly layout: SubGroupLayout;
  private readonly memory: MemoryObject;

  constructor(isUniform: (value: Value) => boolean, layout: SubGroupLayout) {
    super(isUniform);
    const [width, height, depth] = layout.groupSize;
    this.layout = layout;
    this.memory = createExchangeMemory(width * height * depth, layout.subGroupSize);
  }

  protected override buildVote(condition: Value): Value {
    return buildGroupVote(this.builder, condition);
  }

  /** Only active work-items store: one beyond the end of a smaller group may have another's linear id. */
  protected override emitOperation(old: SubGroupOperation, active: Value): void {
    const { builder } = this;
    if (old.opcode === "barrier") {
      this.emitBarrier(old.fences?.global);
      return;
    }
    const operand = this.value(at(old.operands, 0));
    if (old.opcode === "shuffle") {
      builder.buildIf(active, () => builder.store(this.buildAccess(), operand));
    } else {
      const bit = builder.op("shl", i32(1), this.wrapIndex(buildLinearId(builder, this.layout)));
      const mask = this.buildAccess(i32(0));
      builder.buildIf(active, () => builder.store(mask, i32(0)));
      this.emitBarrier();
      builder.buildIf(builder.op("and", active, operand), () => void builder.buildAtomic("or", "i32", mask, [bit]));
    }
    this.emitBarrier();
    const source = old.opcode === "shuffle" ? this.value(at(old.operands, 1)) : i32(0);
    this.values.set(old, builder.load("i32", this.buildAccess(source)));
    this.emitBarrier();
  }

  private wrapIndex(index: Value): Value {
    return this.builder.op("and", index, i32(this.layout.subGroupSize - 1));
  }

  /** The word of work-item `index` of this sub-group, or by default that of this work-item. */
  private buildAccess(index?: Value): Access {
    const { builder, layout, memory } = this;
    let word = buildLinearId(builder, layout);
    if (index) word = builder.op("add", builder.op("and", word, i32(-layout.subGroupSize)), this.wrapIndex(index));
    return { object: memory, address: builder.op("shl", word, i32(2)), space: "local", bytes: 4, align: 4 };
  }

  private emitBarrier(global = false): void {
    this.builder.append({ kind: "barrier", fences: { local: true, global } });
  }
}
