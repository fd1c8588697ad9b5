/**
 * Register allocation in one pass over the blocks. It splits a live range wherever it evicts the value, and evicts by
 * next-use distance (Braun and Hack, "Register Spilling and Live-Range Splitting for SSA-Form Programs"). A block with
 * several predecessors chooses its own register state, and each edge gets the moves that establish it.
 */
import { at } from "@ndrange/compiler";
import type { NativeBackend } from "../backend.ts";
import { Liveness } from "../liveness.ts";
import { type AllocatedCode, type Block, getInstructions, isLoopHeader, type MachineFunction } from "../nodes.ts";
import { Affinities } from "./affinity.ts";
import { type BlockEntryContext, chooseJoinState, chooseLoopState } from "./block-entry.ts";
import { allocateInstruction } from "./instructions.ts";
import { PressureAnalysis } from "./pressure.ts";
import { type AllocationContext, RegisterFile, type RegisterState } from "./register-file.ts";
import { applySpillPlan } from "./rewrite.ts";
import { inMemory, SpillPlan, type Transfer } from "./spill-plan.ts";
import type { StackFrame } from "./spill-slots.ts";

export type RegisterConvention = Pick<NativeBackend, "allocatableRegisters" | "parameterRegisters">;

/** Returns the code of each block, and adds its spill slots to `frame`. */
export function allocateRegisters<Opcode>(
  input: MachineFunction<Opcode>,
  { allocatableRegisters, parameterRegisters }: RegisterConvention,
  frame: StackFrame,
): AllocatedCode<Opcode>[] {
  const { blocks } = input;
  const liveness = new Liveness(input);
  const plan = new SpillPlan(blocks.length);
  const affinities = new Affinities(input, liveness);
  const shared: AllocationContext = { liveness, plan, affinities, evictionWeights: new Map() };
  const files = {
    general: new RegisterFile(allocatableRegisters.general, shared),
    vector: new RegisterFile(allocatableRegisters.vector, shared),
    mask: new RegisterFile(allocatableRegisters.mask, shared),
  };
  const entryStates: RegisterState[] = [];
  const exitStates: RegisterState[] = [];
  const context = { ...shared, files, pressure: new PressureAnalysis(input, liveness), entryStates, exitStates };
  for (const block of blocks) {
    const state = chooseEntryState(context, block, parameterRegisters);
    entryStates.push(state);
    exitStates.push(allocateBlock(context, block, state));
  }
  for (const block of blocks) resolveEdge(context, block);
  return applySpillPlan(input, liveness, plan, allocatableRegisters, frame) as AllocatedCode<Opcode>[];
}

function chooseEntryState(
  context: BlockEntryContext,
  block: Block,
  parameterRegisters: readonly number[],
): RegisterState {
  const { parameters, predecessors } = block;
  if (predecessors.length === 0)
    return new Map(parameters.map((value, rank) => [value, { index: at(parameterRegisters, rank), isStored: false }]));
  if (predecessors.length === 1) return at(context.exitStates, at(predecessors, 0).index);
  return isLoopHeader(block) ? chooseLoopState(context, block) : chooseJoinState(context, block);
}

/** Returns the state at the end of `block`. */
function allocateBlock(context: BlockEntryContext, block: Block, entryState: RegisterState): RegisterState {
  const { liveness, plan, affinities, files } = context;
  let position = liveness.getBlockStart(block.index);
  plan.setBlock(block);
  for (const file of Object.values(files)) file.clear();
  for (const [value, { index, isStored }] of entryState)
    files[value.registerClass].assign(index, value, isStored, position);
  for (const value of block.parameters) {
    const residence = entryState.get(value);
    if (residence) {
      affinities.setHome(value, residence.index);
      plan.add({ kind: "parameter", value, from: residence.index });
    } else if (liveness.isLiveAfter(value, position)) {
      plan.addMemoryParameter(value);
    }
  }
  for (const instruction of getInstructions(block)) allocateInstruction(context, files, instruction, ++position);
  const exitState: RegisterState = new Map();
  for (const file of Object.values(files)) file.saveTo(exitState);
  return exitState;
}

/** Appends what turns the state at the end of `block` into the state at the target of its jump. */
function resolveEdge({ liveness, plan, entryStates, exitStates }: BlockEntryContext, block: Block): void {
  if (block.terminator.kind !== "jump") return;
  const { target, arguments: values } = block.terminator;
  const [before, after] = [at(exitStates, block.index), at(entryStates, target.index)];
  const start = liveness.getBlockStart(target.index);
  const isDefinedBefore = (value: Transfer["source"]): boolean => liveness.getDefinition(value) < start;
  plan.setBlock(block);
  for (const [value, { index, isStored }] of before) {
    if (!isStored && !after.has(value) && isDefinedBefore(value) && liveness.isLiveAfter(value, start))
      plan.addEviction(value, index);
  }
  const transfers: Transfer[] = [];
  const addTransfer = (destination: Transfer["destination"], source: Transfer["source"]): void => {
    const [to, from] = [after.get(destination)?.index ?? inMemory, before.get(source)?.index ?? inMemory];
    transfers.push({ destination, to, source, from });
  };
  for (const value of after.keys()) if (isDefinedBefore(value)) addTransfer(value, value);
  for (const [index, parameter] of target.parameters.entries())
    if (!at(values, index).isUndefined && liveness.isLiveAfter(parameter, start))
      addTransfer(parameter, at(values, index));
  plan.add({ kind: "edge", transfers });
}
