/** Decides how a gang makes each access. The vectorizer, the cost model and `--explain` all read this plan. */

import {
  type Access,
  getAccess,
  getRegions,
  type Instruction,
  type Procedure,
  type Region,
  type Store,
} from "@ndrange/compiler/ir";
import {
  coversWords,
  findVec4Accesses,
  splitOffset,
  type Vec4Access,
  type Vec4Accesses,
  type Vec4StartFinder,
  type VectorShapes,
} from "@ndrange/compiler/passes";
import { isByteChannel, isConsecutive } from "../legalize/accesses.ts";
import { areNarrowLanesClose, findRunLength, findWindows, getMaximumWindowCount } from "../legalize/windows.ts";
import type { Cluster } from "../vector-ir/nodes.ts";
import { createClusterPredictor } from "./clusters.ts";
import { analyzeLaneOffsets, getLaneDistances, type LaneOffsetAnalysis } from "./lane-offsets.ts";

/** As whole vectors, by shuffling a few vectors, or one lane at a time. */
export type AccessForm = "whole" | "shuffled" | "strided" | "scattered";

export interface MemoryPlan {
  /** Adjacent fields of each lane, such as a `float4` or a pixel, that move together and are transposed. */
  readonly interleavedAccesses: Vec4Accesses;
  readonly getOffsets: LaneOffsetAnalysis;
  predictCluster(access: Access): Cluster | undefined;
  getForm(instruction: Instruction): AccessForm | undefined;
}

export function planMemory(procedure: Procedure, shapes: VectorShapes, lanes: number): MemoryPlan {
  const getOffsets = analyzeLaneOffsets(procedure, shapes, lanes);
  const predictCluster = createClusterPredictor(procedure, getOffsets, (value) => shapes(value)?.stride === 0);
  const interleavedAccesses = findInterleavedAccesses(procedure, shapes, getOffsets);
  const getForm = (instruction: Instruction): AccessForm | undefined => {
    const access = getAccess(instruction);
    if (!access) return undefined;
    const stride = shapes(access.address)?.stride;
    if (stride === 0 || isConsecutive(stride, access.bytes)) return "whole";
    const isChannel = instruction.kind === "load" && isByteChannel(stride, access.bytes);
    if (isChannel || stride === -access.bytes || interleavedAccesses.has(instruction as Store)) return "shuffled";
    const offsets = instruction.kind === "atomic" ? undefined : getOffsets(access.address);
    if (!offsets) return stride === undefined ? "scattered" : "strided";
    const distances = getLaneDistances(offsets);
    if (access.bytes >= 4) return classifyOffsets(distances, access.bytes);
    return instruction.kind === "load" && areNarrowLanesClose(distances, access.bytes) ? "shuffled" : "strided";
  };
  return { interleavedAccesses, getOffsets, predictCluster, getForm };
}

function classifyOffsets(offsets: readonly number[], bytes: number): AccessForm {
  if (findRunLength(offsets, bytes) >= 8 || new Set(offsets).size === 1) return "whole";
  // The ratio of windows to lanes barely depends on the register size.
  const windowCount = findWindows(offsets, offsets.length * bytes, bytes).length;
  return windowCount <= getMaximumWindowCount(Math.min(8, offsets.length)) ? "shuffled" : "strided";
}

/** The groups of loads or stores that would otherwise each be a gather or a scatter. */
function findInterleavedAccesses(
  procedure: Procedure,
  shapes: VectorShapes,
  getOffsets: LaneOffsetAnalysis,
): Vec4Accesses {
  const { body } = procedure;
  const words = findVec4Accesses(body, ({ address }, _, displacement) =>
    Math.abs(shapes(address)?.stride ?? 8) >= 8 ? displacement : undefined,
  );
  // Irregular constant offsets are usually close together, which suits windows better than rows.
  const findPairStart: Vec4StartFinder = ({ address }, _, displacement) =>
    Math.abs(shapes(address)?.stride ?? (getOffsets(address) ? 0 : 16)) >= 16 ? displacement : undefined;
  const candidates = [...words, ...findVec4Accesses(body, findPairStart, 8)];
  const isProfitable = (kind: string, group: Vec4Access): boolean =>
    kind === "load" ? group.members.length > 1 : coversWords(group, 2) || coversWords(group, 4);
  return new Map([
    ...candidates.filter(([{ kind }, group]) => isProfitable(kind, group)),
    ...findPixels(procedure, shapes),
  ]);
}

/** The runs of stores that write each byte of a pixel once, in order. */
function findPixels({ body }: Procedure, shapes: VectorShapes): Map<Store, Vec4Access> {
  const pixels = new Map<Store, Vec4Access>();
  const scan = ({ instructions }: Region): void => {
    let run: Vec4Access | undefined;
    for (const each of instructions) {
      if (each.kind === "operation" || each.kind === "check") continue;
      getRegions(each).forEach(scan);
      const stride = each.kind === "store" && !each.access.volatile ? shapes(each.access.address)?.stride : undefined;
      if (each.kind !== "store" || !isByteChannel(stride, each.access.bytes)) {
        run = undefined;
        continue;
      }
      const { base = each.access.address, displacement } = splitOffset(each.access.address);
      if (run?.base !== base || displacement !== run.offset + run.members.length)
        run = { base, offset: displacement, members: [] };
      run.members.push({ instruction: each, lane: run.members.length });
      if (run.members.length !== stride) continue;
      for (const { instruction } of run.members) pixels.set(instruction as Store, run);
      run = undefined;
    }
  };
  scan(body);
  return pixels;
}
