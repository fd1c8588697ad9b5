/**
 * The constraints that a launch's buffers put on the code that accesses them. Launches with equal constraints share a
 * shader.
 */

import {
  at,
  type CompiledKernel,
  geometryOffsets,
  getImageModes,
  type PointerParameter,
  slotOffsets,
} from "@ndrange/compiler";
import type { Procedure, Triple } from "@ndrange/compiler/ir";
import { alignAccesses } from "@ndrange/compiler/passes";
import type { PointerBinding } from "@ndrange/core";
import { createStoreProver } from "./check-prover.ts";

export interface AccessConstraints {
  /** The failure messages of the checks that the host could not prove, and that the shader must therefore run. */
  readonly unprovedChecks: readonly string[];
  /** By slot, the alignment of each sub-buffer argument that is not aligned for the backend's widest scalar access. */
  readonly alignments: ReadonlyMap<number, number>;
}

const noAlignments: ReadonlyMap<number, number> = new Map();
const maximumBufferSize = 2 ** 31 - 1;

export function getAlignments(
  parameters: readonly PointerParameter[],
  bindings: readonly PointerBinding[],
  widestAccess: number,
): ReadonlyMap<number, number> {
  let alignments: Map<number, number> | undefined;
  for (const [index, binding] of bindings.entries()) {
    if (binding.kind !== "buffer" || binding.offset % widestAccess === 0) continue;
    alignments ??= new Map();
    alignments.set(at(parameters, index).offset, binding.offset & -binding.offset);
  }
  return alignments ?? noAlignments;
}

/** Predicts the constraints before any launch, assuming one group, large buffers and scalars equal to 1. */
export function predictConstraints(kernel: CompiledKernel, groupSize: Triple): AccessConstraints {
  const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4).fill(1);
  argumentBuffer.set(groupSize, geometryOffsets.globalSize / 4);
  argumentBuffer.set(groupSize, geometryOffsets.localSize / 4);
  argumentBuffer.set([0, 0, 0], geometryOffsets.globalOffset / 4);
  argumentBuffer[geometryOffsets.hasRemainder / 4] = 0;
  for (const { kind, offset } of kernel.parameters)
    if (kind === "pointer") argumentBuffer[(offset + slotOffsets.size) / 4] = maximumBufferSize;
  for (const [offset, word] of getImageModes(kernel.parameters)) argumentBuffer[offset / 4] = word;
  return { unprovedChecks: createStoreProver(kernel).findUnprovedChecks(argumentBuffer), alignments: noAlignments };
}

export function getConstraintsKey({ unprovedChecks, alignments }: AccessConstraints): string {
  return unprovedChecks.length + alignments.size === 0 ? "" : JSON.stringify([unprovedChecks, [...alignments]]);
}

/**
 * A GPU needs aligned addresses, so this splits each access that is wider than its sub-buffer's alignment.
 * Volatile accesses and atomics must stay whole; `guardStores` checks their alignment instead.
 */
export function splitUnalignedAccesses(procedure: Procedure, { alignments }: AccessConstraints): Procedure {
  if (alignments.size === 0) return procedure;
  return alignAccesses(procedure, ({ object, bytes, volatile }) =>
    volatile ? bytes : (alignments.get(object?.slot ?? -1) ?? bytes),
  );
}
