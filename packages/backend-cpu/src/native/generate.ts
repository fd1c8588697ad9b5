/** The passes from legal vector IR to machine code. */
import { type Pass, type PassTable, runPasses } from "@ndrange/compiler/passes";
import type { VectorFunction } from "../vector-ir/nodes.ts";
import { allocateRegisters } from "./machine/allocation/index.ts";
import { StackFrame } from "./machine/allocation/spill-slots.ts";
import type { Frame, NativeBackend } from "./machine/backend.ts";
import { removeDeadInstructions } from "./machine/dead-code.ts";
import { type AllocatedFunction, encodeFunction } from "./machine/encode.ts";
import { layOutBlocks } from "./machine/layout.ts";
import type { AllocatedCode, MachineFunction } from "./machine/nodes.ts";
import { generalType, type Location, type RegisterType } from "./machine/operands.ts";
import { printAllocatedFunction, printMachineFunction } from "./machine/print.ts";
import { scheduleInstructions } from "./machine/scheduling/index.ts";
import { selectInstructions } from "./machine/select.ts";
import { sinkInstructions } from "./machine/sink.ts";
import { verifyMachineFunction } from "./machine/verify.ts";

export { NativeLimitError } from "./machine/errors.ts";

/**
 * `code` is position independent, must be placed at a 64-byte boundary, and starts with its entry point:
 *
 *     int32 run(uint8 *memory, uint32 argumentBuffer, uint32 constants, uint32 scratch, uint32 firstTile, uint32 endTile)
 *
 * It returns 0, or 1 after a trap. Throws a `NativeLimitError` if the function is too large.
 */
export function generateNativeCode(legal: VectorFunction, backend: NativeBackend): { code: Uint8Array } {
  const { allocated } = runPasses(nativePasses, legal, backend);
  if (!allocated) throw new Error("Internal error: the pass allocate-registers did not run");
  return { code: encodeFunction(allocated, backend) };
}

interface MachineIr {
  readonly backend: NativeBackend;
  readonly selected: MachineFunction<unknown>;
  readonly allocated?: AllocatedFunction<unknown>;
}

/** A pass that changes the machine IR in place. */
function createMachinePass(
  name: string,
  transform: (selected: MachineFunction<unknown>, backend: NativeBackend) => void,
): Pass<NativeBackend, MachineIr> {
  return {
    name,
    run(ir) {
      transform(ir.selected, ir.backend);
      return ir;
    },
  };
}

export const nativePasses: PassTable<NativeBackend, MachineIr, VectorFunction> = {
  name: "cpu-native",
  format: {
    print: ({ backend, selected, allocated }) =>
      allocated ? printAllocatedFunction(allocated, backend) : printMachineFunction(selected, backend),
    verify: ({ selected }) => verifyMachineFunction(selected),
  },
  passes: [
    {
      name: "select-instructions",
      run: (legal, backend) => ({ backend, selected: selectInstructions(legal, backend) }),
    },
    createMachinePass("remove-dead-instructions", removeDeadInstructions),
    createMachinePass("sink-instructions", sinkInstructions),
    createMachinePass("schedule-instructions", scheduleInstructions),
    { name: "allocate-registers", run: (ir) => ({ ...ir, allocated: allocateFunction(ir.selected, ir.backend) }) },
  ],
};

function allocateFunction<Opcode>(
  selected: MachineFunction<Opcode>,
  backend: NativeBackend<Opcode>,
): AllocatedFunction<Opcode> {
  const stack = new StackFrame();
  const code = allocateRegisters(selected, backend, stack);
  const writesFailure = selected.blocks.some(({ instructions }) =>
    instructions.some(({ trap }) => trap?.failure !== undefined),
  );
  const scratchSlot = writesFailure ? stack.allocateSlot(generalType.size) : undefined;
  const usedRegisters = findUsedRegisters(code, backend.parameterRegisters);
  const frame = { size: stack.size, alignment: stack.alignment, usedRegisters };
  return { code, layout: layOutBlocks(selected.blocks, code), frame, scratchSlot };
}

function findUsedRegisters(code: readonly AllocatedCode[], parameters: readonly number[]): Frame["usedRegisters"] {
  const used = { general: new Set(parameters), vector: new Set<number>(), mask: new Set<number>() };
  const add = ({ registerClass }: RegisterType, location: Location | undefined): void => {
    if (location?.kind === "register") used[registerClass].add(location.index);
  };
  for (const item of code.flat()) {
    if (item.kind === "move") add(item.type, item.destination);
    else for (const [index, { register }] of item.instruction.operands.entries()) add(register, item.locations[index]);
  }
  return used;
}
