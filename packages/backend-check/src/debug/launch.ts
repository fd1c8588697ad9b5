import { type CompiledKernel, getImageModes } from "@ndrange/compiler";
import type { DebugInfo } from "@ndrange/compiler/debug";
import { contains, getAccess, type Procedure } from "@ndrange/compiler/ir";
import type { LaunchCommand } from "@ndrange/core";
import { type Program, translateProgram } from "../translate/program.ts";
import { UndoLog } from "./undo-log.ts";

/** What all executions of one launch share: the code, the arguments and global memory. */
export class DebugLaunch {
  readonly kernel: CompiledKernel;
  readonly debugInfo: DebugInfo;
  readonly command: LaunchCommand;
  readonly program: Program;
  /** False if groups may communicate, so that their order can change the results of a race-free kernel. */
  readonly hasIndependentGroups: boolean;
  /** These restore global memory to its state at the start of the launch, and of the group that started last. */
  readonly launchLog: UndoLog = new UndoLog();
  readonly groupLog: UndoLog = new UndoLog();

  /** `kernel` is the kernel of `command`, from a build with `debugInfo`. */
  constructor(kernel: CompiledKernel, debugInfo: DebugInfo, command: LaunchCommand) {
    const entry = kernel.getEntry(getImageModes(kernel.parameters, (offset) => command.argumentBuffer[offset / 4]));
    this.kernel = kernel;
    this.debugInfo = debugInfo;
    this.command = command;
    this.program = translateProgram(entry, kernel, { debugInfo });
    this.hasIndependentGroups = !mayCommunicate(entry, new Set());
  }
}

/** True if `procedure` has an atomic or a volatile access that may be to global memory. That of `printf` is ignored. */
function mayCommunicate(procedure: Procedure, visited: Set<Procedure>): boolean {
  if (visited.has(procedure) || procedure.name === "__print_reserve") return false;
  visited.add(procedure);
  return contains(procedure.body.instructions, (instruction) => {
    if (instruction.kind === "call") return mayCommunicate(instruction.callee, visited);
    const access = getAccess(instruction);
    const mayBeGlobal = access?.space === "global" || access?.space === "generic";
    return mayBeGlobal && (instruction.kind === "atomic" || access.volatile === true);
  });
}
