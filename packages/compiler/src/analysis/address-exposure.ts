import type { Instruction, Procedure, Value } from "../ir/nodes.ts";
import { getAccess, getOperands, walk } from "../ir/walk.ts";

/**
 * Whether a pointer's value may pass from one launch to another. It is `indirect` if pointers lie only in private or
 * local memory, which they can leave or enter only by type punning.
 */
export type AddressExposure = "none" | "indirect" | "direct";

const isAddress = (value: Value): boolean => value.kind === "operation" && value.opcode === "ptrtoint";

/** Analyzes the unoptimized IR, with its calls. */
export function analyzeAddressExposure(entry: Procedure): AddressExposure {
  const exposures = new Set<AddressExposure>();
  const procedures = new Set([entry]);
  for (const { body } of procedures) {
    if (body.yields.some(isAddress)) return "direct";
    walk(body.instructions, (instruction) => {
      if (instruction.kind === "call") procedures.add(instruction.callee);
      exposures.add(getExposure(instruction));
    });
  }
  return exposures.has("direct") ? "direct" : exposures.has("indirect") ? "indirect" : "none";
}

function getExposure(instruction: Instruction): AddressExposure {
  const operands = getOperands(instruction);
  if (instruction.kind === "operation") {
    const { opcode, type } = instruction;
    if (opcode === "inttoptr") return operands[0]?.kind === "constant" ? "none" : "direct";
    // A comparison or a difference of pointers does not depend on where their buffer lies.
    if (type === "bool" || (opcode === "sub" && operands.every(isAddress))) return "none";
  }
  if (operands.some(isAddress)) return "direct";
  const moved =
    instruction.kind === "store" ? instruction.value : instruction.kind === "load" ? instruction : undefined;
  if (moved?.type !== "ptr") return "none";
  const space = getAccess(instruction)?.space;
  return space === "private" || space === "local" ? "indirect" : "direct";
}
