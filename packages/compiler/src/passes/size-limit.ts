/** Refuses a kernel whose code would exhaust the process's memory before any device saw it. */
import { measureCallTree } from "../analysis/call-tree.ts";
import type { Procedure } from "../ir/nodes.ts";
import { LIMITS } from "../limits.ts";
import { LoweringError } from "../lower/error.ts";

export class KernelSizeError extends LoweringError {
  /** What the kernel exceeds, such as "the limit of 10 instructions". */
  readonly limit: string;

  constructor(kernelName: string, limit: string) {
    super(undefined, `kernel '${kernelName}' exceeds ${limit}`);
    this.limit = limit;
  }
}

/** Measures the call graph, so it takes no longer for a kernel far past the limit. */
export function checkInlinedSize(entry: Procedure): void {
  const { unspecializedSize } = measureCallTree(entry);
  if (unspecializedSize <= LIMITS.inlinedInstructions) return;
  const limit = `the limit of ${LIMITS.inlinedInstructions} instructions`;
  throw new KernelSizeError(entry.name, `${limit}: it has ${unspecializedSize} with its calls and built-ins inlined`);
}

export function checkSimplifiedSize(kernelName: string, instructionCount: number): void {
  if (instructionCount <= LIMITS.simplifiedInstructions) return;
  const limit = `the limit of ${LIMITS.simplifiedInstructions} instructions after inlining and unrolling`;
  throw new KernelSizeError(kernelName, limit);
}
