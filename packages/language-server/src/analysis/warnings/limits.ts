import {
  at,
  type CompileResult,
  computeProduct,
  type Diagnostics,
  findReachableFunctions,
  getCTypeSize,
  LoweringError,
  type Note,
  type typed,
} from "@ndrange/compiler";
import { checkInlinedSize, KernelSizeError } from "@ndrange/compiler/passes";
import type { AnalysisTarget } from "ndrange/targets";
import { formatExactSize } from "../describe-memory.ts";
import type { KernelMemory } from "../local-memory.ts";

const maxVariableNotes = 5;

/** Warns of kernels that build but exceed the launch limits of `target`. */
export function warnOfLimits(
  unit: typed.TypedUnit,
  memory: readonly KernelMemory[],
  target: AnalysisTarget,
  diagnostics: Diagnostics,
): void {
  for (const [index, kernel] of unit.kernels.entries()) {
    const { name, span } = kernel.symbol;
    const memoryExcess = describeMemoryExcess(memory[index]);
    if (memoryExcess) diagnostics.reportAdvisory(span, memoryExcess, { notes: noteLargestVariables(kernel) });
    const excess = describeGroupSizeExcess(kernel.symbol, target);
    if (excess) diagnostics.reportAdvisory(span, `kernel '${name}' requires ${excess}`);
  }
}

/** Undefined unless `memory` exceeds its limit. */
export function describeMemoryExcess(memory: KernelMemory | undefined): string | undefined {
  if (!memory || memory.size <= memory.limit) return undefined;
  const need = `kernel '${memory.kernel}' needs ${formatExactSize(memory.size)} of local memory`;
  return `${need}, but the ${memory.target} target has ${formatExactSize(memory.limit)}`;
}

/** It lowers every kernel, which is too slow to follow each keystroke. */
export function warnOfOversizedKernels({ kernels = [], unit }: CompileResult, diagnostics: Diagnostics): void {
  for (const [index, kernel] of kernels.entries()) {
    try {
      checkInlinedSize(kernel.getEntry());
    } catch (error) {
      if (!(error instanceof LoweringError)) throw error;
      if (error instanceof KernelSizeError)
        diagnostics.reportAdvisory(at(unit.kernels, index).symbol.span, error.message);
    }
  }
}

function noteLargestVariables(kernel: typed.FunctionDefinition): Note[] {
  return findReachableFunctions([kernel])
    .flatMap(({ localVariables }) => localVariables)
    .sort((a, b) => getCTypeSize(b.type) - getCTypeSize(a.type))
    .slice(0, maxVariableNotes)
    .map(({ name, type, span }) => ({ message: `'${name}' takes ${formatExactSize(getCTypeSize(type))}`, span }));
}

function describeGroupSizeExcess(
  { requiredGroupSize }: typed.FunctionSymbol,
  { label, limits }: AnalysisTarget,
): string {
  if (!requiredGroupSize) return "";
  const allows = `but the ${label} target allows`;
  const itemCount = computeProduct(requiredGroupSize);
  if (itemCount > limits.maxWorkGroupSize)
    return `groups of ${itemCount} work-items, ${allows} ${limits.maxWorkGroupSize}`;
  const axis = requiredGroupSize.findIndex((size, index) => size > (limits.maxWorkItemSizes[index] ?? Infinity));
  if (axis < 0) return "";
  return `${requiredGroupSize[axis]} work-items along axis ${axis}, ${allows} ${limits.maxWorkItemSizes[axis]}`;
}
