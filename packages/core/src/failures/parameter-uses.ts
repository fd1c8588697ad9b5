import { type CompiledKernel, getBoundParameters, type PointerParameter } from "@ndrange/compiler";
import { walk } from "@ndrange/compiler/ir";
import { generalKernel } from "@ndrange/compiler/passes";

export interface ParameterUse {
  readonly parameter: PointerParameter;
  isRead: boolean;
  isWritten: boolean;
}

const usesByKernel = new WeakMap<CompiledKernel, readonly ParameterUse[]>();

/** For each pointer parameter, in order: whether the kernel has a load from it, and a store to it. */
export function getParameterUses(kernel: CompiledKernel): readonly ParameterUse[] {
  return usesByKernel.getOrInsertComputed(kernel, () => analyzeParameterUses(kernel));
}

function analyzeParameterUses(kernel: CompiledKernel): ParameterUse[] {
  const pointers = getBoundParameters(kernel).filter((parameter) => parameter.kind === "pointer");
  const uses = pointers.map((parameter) => ({ parameter, isRead: false, isWritten: false }));
  const usesBySlot = new Map<number | undefined, ParameterUse>(uses.map((use) => [use.parameter.offset, use]));
  try {
    walk(generalKernel(kernel).body.instructions, (instruction) => {
      const use = "access" in instruction && usesBySlot.get(instruction.access.object?.slot);
      if (!use) return;
      const isAtomicLoad = instruction.kind === "atomic" && instruction.opcode === "load";
      use.isRead ||= instruction.kind !== "store";
      use.isWritten ||= instruction.kind !== "load" && !isAtomicLoad;
    });
    return uses;
  } catch {
    // The launch may have failed because the kernel can't be lowered. Fall back to its parameter declarations.
    return pointers.map((parameter) => ({
      parameter,
      isRead: true,
      isWritten: parameter.image ? parameter.image.access !== "read_only" : !parameter.isConst,
    }));
  }
}
