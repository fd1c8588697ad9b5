/** Chooses the gang that one thread runs in lock step: SIMD lanes along x, and coarsened rows along y. */

import { at } from "@ndrange/compiler";
import {
  contains,
  countInstructions,
  getAccess,
  getInt32Constant,
  getTypeSize,
  hasBarrier,
  type If,
  type Instruction,
  type Loop,
  type Procedure,
  type Triple,
  walk,
} from "@ndrange/compiler/ir";
import {
  analyzeSharing,
  analyzeUniformity,
  assumedTripCount,
  type CoarseningDirection,
  canCoarsen,
  computeLinearForm,
  estimateCost,
  findBoundaryConditions,
  findInduction,
  getGangUniformityOptions,
  type VectorShapes,
} from "@ndrange/compiler/passes";
import type { SimdTarget } from "../simd-target.ts";
import { maximumMaskLanes } from "../vectorize/gang.ts";
import { type AccessForm, planMemory } from "../vectorize/memory-plan.ts";
import { findChasingLoads } from "./pointer-chasing.ts";

/** What the choice of a gang depends on. */
export type RegisterFile = Pick<SimdTarget, "registerSize" | "registerCount">;

/** The vector registers that an engine has for WebAssembly on x86-64. */
export const wasmRegisters: RegisterFile = { registerSize: 16, registerCount: 16 };

/** Four registers for each value are enough independent operations to hide the latency of each. */
export const getMaximumGangWidth = ({ registerSize }: RegisterFile): number => Math.min(maximumMaskLanes, registerSize);

export const alongRows: CoarseningDirection = { scope: "local", axis: 1 };

export interface Gang {
  readonly lanes: number;
  readonly rows: number;
}

/** `registers` are those of the fastest tier that will run the gang. A vector gang has `requiredLanes`, if given. */
export function chooseGang(
  procedure: Procedure,
  [width, height]: Triple,
  registers: RegisterFile = wasmRegisters,
  requiredLanes?: number,
): Gang {
  const { instructions } = procedure.body;
  if (width <= 2 || requiredLanes === 1 || contains(instructions, isSpinLoop)) return { lanes: 1, rows: 1 };
  const { registerCount } = registers;
  const lanesPerRegister = registers.registerSize / 4;
  const size = countInstructions(instructions);
  let lanes = chooseLaneCount(procedure, size, registers);
  while (lanes > 4 && (Math.ceil(width / lanes) * lanes) / width > 1.2) lanes /= 2;
  while (width <= 2 * lanes && splitsGang(instructions, lanes, lanesPerRegister)) lanes /= 2;
  lanes = requiredLanes ?? lanes;

  const { cost, shapes } = estimateGangCost(procedure, {
    lanes,
    lanesPerInstruction: Math.min(lanes, lanesPerRegister),
  });
  if (isScalarCodeFaster(instructions, cost)) return { lanes: 1, rows: 1 };
  // Half of the registers can hold accumulators.
  let rows = Math.min(registerCount / 4, registerCount / 2 / Math.ceil(lanes / lanesPerRegister));
  while (rows > 1 && (height % rows !== 0 || rows * size > 4000)) rows /= 2;
  return { lanes, rows: rows > 1 && size < 1000 && doRowsShareLoads(procedure, shapes) ? rows : 1 };
}

/** Lanes this many bytes apart each follow their own stream, through their own pages and often the same cache sets. */
const minimumRowPitch = 2048;
/** The ways of a first-level cache. */
const maximumRowCount = 8;
/** A loop with more instructions for each access to a row is limited by its arithmetic. */
const maximumRowIntensity = 16;
/** A few 64-bit operations, as in a high product, do not raise the register pressure. */
const maximumWideShare = 0.06;
/** The size of the largest kernel that gets a gang beyond `maximumMaskLanes`. */
const maximumWideGangSize = 400;

/** As many lanes as hide the latency of each operation, without spilling a loop's state or thrashing the cache. */
function chooseLaneCount(procedure: Procedure, size: number, { registerSize, registerCount }: RegisterFile): number {
  const { instructions } = procedure.body;
  const shapes = analyzeUniformity(procedure, getGangUniformityOptions(4));
  const { getForm } = planMemory(procedure, shapes, 4);
  const loops: Loop[] = [];
  walk(instructions, (each) => {
    if (each.kind === "loop" && !hasBarrier(each)) loops.push(each);
  });
  const countCarriedWords = ({ carried }: Loop): number =>
    carried.reduce((count, value) => count + (shapes(value) ? 0 : Math.ceil(getTypeSize(value.type) / 4)), 0);
  const isRowAccess = (each: Instruction): boolean => {
    const access = getAccess(each);
    return access !== undefined && Math.abs(shapes(access.address)?.stride ?? 0) >= minimumRowPitch;
  };
  const streamsRows = (loop: Loop): boolean =>
    loop.tail.instructions.filter(isRowAccess).length * maximumRowIntensity >= countInstructions([loop]);
  const isIrregular = (each: Instruction): boolean =>
    each.kind === "loop" ? !shapes(each.condition) : (getForm(each) ?? "whole") !== "whole";
  const needsMaskBits = (each: Instruction): boolean =>
    each.kind === "atomic" || each.kind === "subGroup" || (getAccess(each)?.bytes ?? 4) < 4;

  let wideCount = 0;
  walk(instructions, (each) => {
    if (each.kind === "operation" && getTypeSize(each.type) === 8) wideCount++;
  });
  const isWide = wideCount > size * maximumWideShare;
  // Large kernels keep more values live, so each value gets fewer registers.
  let registersPerValue = size > 3000 ? 1 : size > 1000 || isWide ? registerCount / 8 : registerCount / 4;
  const carriedWordCount = Math.max(0, ...loops.map(countCarriedWords));
  while (registersPerValue > 1 && registersPerValue * carriedWordCount >= registerCount) registersPerValue /= 2;
  const mayExceedMask =
    loops.length > 0 &&
    size <= maximumWideGangSize &&
    !isWide &&
    !contains(loops, isIrregular) &&
    !contains(instructions, needsMaskBits);
  const limit = loops.some(streamsRows) ? maximumRowCount : mayExceedMask ? Infinity : maximumMaskLanes;
  return Math.min(limit, registerSize, (registersPerValue * registerSize) / 4);
}

/**
 * Whether most of the work is under tests such as `id < 16` that divide a gang of `lanes` between two registers.
 * A narrower gang takes one side, without a mask.
 */
function splitsGang(instructions: readonly Instruction[], lanes: number, lanesPerRegister: number): boolean {
  const isSplit = ({ condition }: If): boolean => {
    if (condition.kind !== "operation" || !/^[su]lt$/.test(condition.opcode)) return false;
    const [id, bound] = [at(condition.operands, 0), getInt32Constant(at(condition.operands, 1)) ?? 0];
    const isLaneId = id.kind === "id" && id.scope === "local" && id.axis === 0;
    return isLaneId && bound % lanes !== 0 && bound % lanesPerRegister === 0;
  };
  if (!contains(instructions, (each) => each.kind === "if" && isSplit(each))) return false;
  const getInstructionCost = (): number => 1;
  const otherCost = estimateCost(instructions, {
    getInstructionCost,
    combineBranchCosts: (branch, consequent, alternate) => (isSplit(branch) ? 0 : consequent + alternate),
  });
  return 2 * otherCost < estimateCost(instructions, { getInstructionCost });
}

/** Cost multiplier for a loop with a varying exit condition. */
const divergenceMultiplier = 1.7;
/** The same for one whose bounds come from memory, as in a sparse row, or that has a divergent loop inside. */
const irregularLoopMultiplier = 3;

export interface GangCostOptions {
  readonly lanes: number;
  readonly lanesPerInstruction: number;
  /** Replaces the default cost of a strided access. */
  readonly stridedCost?: number;
  readonly getTripCount?: (loop: Loop) => number;
}

/** The cost of one work-item in a gang, and the shapes of its values in an interior gang. */
export function estimateGangCost(
  procedure: Procedure,
  options: GangCostOptions,
): { cost: number; shapes: VectorShapes } {
  const {
    lanes,
    lanesPerInstruction,
    stridedCost = accessCosts.strided,
    getTripCount = () => assumedTripCount,
  } = options;
  const { shapes } = findBoundaryConditions(procedure, getGangUniformityOptions(lanes));
  const { getForm } = planMemory(procedure, shapes, lanes);
  const cost = estimateCost(procedure.body.instructions, {
    getInstructionCost(each) {
      const form = getForm(each);
      return form === "strided" && each.kind !== "atomic"
        ? stridedCost
        : getVectorCost(each, shapes, lanes, lanesPerInstruction, form);
    },
    getLoopMultiplier: (loop) => (estimateDivergence(loop, shapes) * getTripCount(loop)) / assumedTripCount,
  });
  return { cost, shapes };
}

/** The iterations of a gang for each iteration of an average lane. */
function estimateDivergence(loop: Loop, shapes: VectorShapes): number {
  const isDivergentLoop = (each: Instruction): boolean => each.kind === "loop" && !shapes(each.condition);
  if (!isDivergentLoop(loop)) return 1;
  const bound = findInduction(loop)?.bound;
  const boundTerms = bound ? [...computeLinearForm(bound).terms.keys()] : [];
  const isIrregular =
    boundTerms.some((term) => term.kind === "load" && !shapes(term)) ||
    contains(loop.tail.instructions, isDivergentLoop);
  return isIrregular ? irregularLoopMultiplier : divergenceMultiplier;
}

/** An exchange through local memory ends a work-item loop twice, and spills the live values. */
const emulatedSubGroupCost = 16;

/** Costs are in simple instructions for each work-item. A float operation counts double, for its latency. */
export function getScalarCost(instruction: Instruction): number {
  if (instruction.kind === "subGroup") return emulatedSubGroupCost;
  return instruction.kind === "operation" && instruction.type[0] === "f" ? 2 : 1;
}

/** One work-item waits for each load of a pointer chase, and for the mispredicted branch after it. A gang's overlap. */
const chasingLoadCost = 6;

function isScalarCodeFaster(instructions: readonly Instruction[], vectorCost: number): boolean {
  if (vectorCost <= estimateCost(instructions, { getInstructionCost: getScalarCost })) return false;
  const chasingLoads = findChasingLoads(instructions);
  const getInstructionCost = (each: Instruction): number =>
    chasingLoads.has(each) ? chasingLoadCost : getScalarCost(each);
  return vectorCost > estimateCost(instructions, { getInstructionCost });
}

export const accessCosts: Record<Exclude<AccessForm, "whole">, number> = { shuffled: 0.6, strided: 1, scattered: 2.5 };

function getVectorCost(
  instruction: Instruction,
  shapes: VectorShapes,
  lanes: number,
  lanesPerInstruction: number,
  form: AccessForm | undefined,
): number {
  if (instruction.kind === "atomic") return 2;
  if (form) return form === "whole" ? 1 / lanesPerInstruction : accessCosts[form];
  return instruction.kind === "operation" && !shapes(instruction) ? 1 / lanesPerInstruction : 1 / lanes;
}

/** Whether more than a third of the kernel's vector loads are the same for adjacent rows. */
function doRowsShareLoads(procedure: Procedure, alongX: VectorShapes): boolean {
  const sharing = analyzeSharing(procedure, alongRows);
  const { instructions } = procedure.body;
  const vectorLoads = estimateCost(instructions, {
    getInstructionCost: (each) => Number(each.kind === "load" && !alongX(each)),
  });
  const shared = estimateCost(instructions, {
    getInstructionCost: (each) => Number(each.kind === "load" && !alongX(each) && sharing.shapes(each) !== undefined),
  });
  return shared >= assumedTripCount / 2 && shared > vectorLoads / 3 && canCoarsen(procedure, sharing);
}

/** True if `instruction` is a spin loop on an atomic. Vectorizing it would deadlock. */
function isSpinLoop(instruction: Instruction): boolean {
  if (instruction.kind !== "loop") return false;
  const { head, tail } = instruction;
  return contains([...head.instructions, ...tail.instructions], (each) => {
    if (each.kind !== "atomic" || !["exchange", "compareExchange"].includes(each.opcode)) return false;
    return at(each.operands, 0).kind === "constant";
  });
}
