import type { OutlinePolicy } from "@ndrange/compiler/passes";
import type { Instruction } from "../vector-ir/nodes.ts";
import type { VectorOpcode } from "../vector-ir/opcodes.ts";
import { getRegions } from "../vector-ir/walk.ts";

/** Each basic block costs the engine's optimizer a merge of all live values. */
const controlFlowCost = 8;

/** These usually need no instruction, or fold into a load or a store. */
const freeOpcodes = new Set<VectorOpcode>(["bitcast", "slice", "insertLane", "extractLane"]);

/** Costs are in WebAssembly instructions, without the accesses to variables. */
function estimateCost(instruction: Instruction): number {
  if (instruction.kind === "operation") return freeOpcodes.has(instruction.opcode) ? 0.25 : 1;
  if (instruction.kind !== "if" && instruction.kind !== "loop") return 1;
  return controlFlowCost + instruction.results.length + (instruction.kind === "loop" ? instruction.carried.length : 0);
}

export const outlinePolicy: OutlinePolicy<Instruction> = {
  procedureCost: 8000,
  regionCost: 1000,
  estimateCost,
  getRegions,
};
