/**
 * Rerolling: turns each component of a kernel on vectors into a work-item of its own. Its accesses are then contiguous,
 * where they would need a transposition, and its code is as many times smaller.
 */
import {
  type Axis,
  createWorkItemId,
  type Instruction,
  i32,
  type Leaf,
  type Procedure,
  type Value,
  type WorkItemId,
} from "@ndrange/compiler/ir";
import { analyzeUniformity, observesGroups, Rewriter, readsSharedMemory, uniform } from "@ndrange/compiler/passes";
import { type Components, findComponents } from "./find-components.ts";

/** The most work-items on an axis whose components still have 32-bit ids. */
export const maximumRerolledSize: number = 2 ** 28;

/** Returns the kernel for `factor` times as many work-items along `axis`, if there is one. */
export function rerollComponents(
  procedure: Procedure,
  axis: Axis,
  disjointBuffers: boolean,
): { procedure: Procedure; factor: number } | undefined {
  if (observesGroups(procedure)) return undefined;
  const shapes = analyzeUniformity(procedure, {
    getIdShape: (id) => (id.axis === axis ? { stride: 1, trailingZeros: 0 } : uniform),
    isShared: readsSharedMemory,
  });
  const components = findComponents(procedure, shapes, disjointBuffers);
  return components && { procedure: new Reroller(components, axis).run(procedure), factor: components.count };
}

class Reroller extends Rewriter {
  private readonly components: Components;
  private readonly id: WorkItemId;

  constructor(components: Components, axis: Axis) {
    super();
    this.components = components;
    this.id = createWorkItemId("global", axis);
  }

  protected override rewriteLeaf(old: Leaf): Value {
    const isLaneId = old.kind === "id" && old.axis === this.id.axis;
    return isLaneId ? this.builder.op("udiv", old, i32(this.components.count)) : old;
  }

  protected override instruction(old: Instruction): void {
    const { builder, components, id } = this;
    if ((old.kind !== "load" && old.kind !== "store") || !components.accesses.has(old)) {
      if (old.kind !== "store") super.instruction(old);
      return;
    }
    const { bytes } = old.access;
    // Reassociation cancels the old id, and leaves an affine address.
    const rowStart = builder.op(
      "sub",
      this.value(old.access.address),
      builder.op("mul", this.value(id), i32(components.count * bytes)),
    );
    const address = builder.op("add", rowStart, builder.op("mul", id, i32(bytes)));
    const access = { ...old.access, address, align: bytes, vector: undefined };
    if (old.kind === "load") this.values.set(old, builder.load(old.type, access));
    else builder.store(access, this.value(old.value));
  }
}
