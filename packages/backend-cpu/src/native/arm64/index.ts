/** The backend for AArch64 with NEON. It needs nothing beyond ARMv8.0-A. */
import type { NativeBackend } from "../machine/backend.ts";
import { assemble } from "./encode/assemble.ts";
import { encodeEpilogue, encodePrologue } from "./encode/frame.ts";
import { encodeBranch, encodeJump, encodePadding, encodeSteps } from "./encode/instructions.ts";
import { encodeMove } from "./encode/moves.ts";
import { type Arm64Opcode, formatOpcode } from "./opcode.ts";
import { allocatableRegisters, memoryRegister, parameterRegisters } from "./registers.ts";
import { selectAtomic, selectFence } from "./select/atomics.ts";
import { selectBranch } from "./select/conditions.ts";
import { selectLoad, selectStore } from "./select/memory.ts";
import { selectOperation } from "./select/operations.ts";
import { neonTarget } from "./target.ts";

export const neonBackend: NativeBackend<Arm64Opcode> = {
  target: neonTarget,
  allocatableRegisters,
  parameterRegisters,
  loopAlignment: 16,

  selectOperation,
  selectLoad,
  selectStore,
  selectAtomic,
  selectFence,
  selectBranch,

  encodeInstruction: encodeSteps,
  encodeBranch,
  encodeJump,
  encodeMove,
  encodePrologue,
  encodeEpilogue,
  encodeWordStore: (buffer, address, value) => assemble(buffer, "strIndexed", "w", value, memoryRegister, address),
  encodePadding,

  formatOpcode,
  formatRegister: (registerClass, index) => `${registerClass === "general" ? "x" : "v"}${index}`,
};
