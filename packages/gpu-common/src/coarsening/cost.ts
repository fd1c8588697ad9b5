/** The GPU cost model for one work-item. The unit is the memory pipeline's time for a coalesced load of one word. */
import { contains, type Instruction, isSlowDriverOpcode } from "@ndrange/compiler/ir";
import { estimateCost } from "@ndrange/compiler/passes";
import { analyzeMemoryUsage, getAccessedObject, usesVec4Elements } from "../analysis/usage.ts";
import { warpSize } from "../hardware.ts";
import type { CoarsenedKernel } from "./builder.ts";
import { analyzeWarpShapes } from "./warp.ts";

const perThread = 6;
const perOperation = 0.2;
/** Outside loops, most arithmetic overlaps with other threads' memory latency. */
const perStreamingOperation = 0.05;
const operationsPerDriverCall = 20;
const perBarrier = 3;
/** The number of cache lines that a warp is assumed to touch when its addresses have no known stride. */
const scatteredLineCount = 8;
/** One vector access replaces four scalar ones, with fewer instructions and more bytes in flight. */
const perVec4Access = 3;
/** A narrow store is two atomics. */
const perNarrowStore = 8;

export function estimateWorkItemCost({ procedure, factors: [x, y] }: CoarsenedKernel): number {
  const { instructions } = procedure.body;
  const { vec4Accesses, usage } = analyzeMemoryUsage(procedure);
  const getWarpShape = analyzeWarpShapes(procedure);
  const arithmetic = contains(instructions, ({ kind }) => kind === "loop") ? perOperation : perStreamingOperation;

  const getInstructionCost = (instruction: Instruction): number => {
    if (instruction.kind === "barrier") return perBarrier;
    if (instruction.kind === "operation" && isSlowDriverOpcode(instruction.opcode))
      return arithmetic * operationsPerDriverCall;
    if (!("access" in instruction) || instruction.access.space === "private") return arithmetic;
    const { address, bytes } = instruction.access;
    if (instruction.kind === "store" && bytes < 4) return perNarrowStore;
    const stride = getWarpShape(address)?.stride;
    // Coarsening along x spreads a warp's addresses, even if they are only nearly adjacent.
    const lines = Math.min(warpSize, stride === undefined ? scatteredLineCount * x : Math.max(1, Math.abs(stride) / 4));
    const isVector = instruction.kind !== "atomic" && usesVec4Elements(usage.get(getAccessedObject(instruction)) ?? 0);
    const members = (isVector && vec4Accesses.get(instruction)?.members.length) || 1;
    return members > 1 ? (lines * perVec4Access) / 4 / members : lines;
  };
  // If both sides have a cost, assume that the cheaper one runs, as it does when the merged work-items do not diverge.
  const combineBranchCosts = (_: unknown, a: number, b: number): number =>
    a === 0 || b === 0 ? a + b : Math.min(a, b);
  return (perThread + estimateCost(instructions, { getInstructionCost, combineBranchCosts })) / (x * y);
}
