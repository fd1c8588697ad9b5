/**
 * Every call is inlined, so a small program can expand to a huge kernel. This computes its size from the call graph.
 */
import { LIMITS } from "../limits.ts";
import { FatalError } from "../source/diagnostics.ts";
import type { CodeMetrics, FunctionDefinition } from "./typed-tree.ts";

/** The call graph must be acyclic and within the call depth limit. */
export function rejectOversizedKernels(kernels: readonly FunctionDefinition[]): void {
  const metricsCache = new Map<FunctionDefinition, CodeMetrics>();

  const computeInlinedMetrics = (definition: FunctionDefinition): CodeMetrics => {
    const cached = metricsCache.get(definition);
    if (cached) return cached;
    const { symbol, extent, calls } = definition;
    let { size, depth } = extent;
    let errorSpan = symbol.span;
    for (const call of calls) {
      if (size > LIMITS.inlinedSize || depth > LIMITS.inlinedDepth) break;
      if (!call.callee.definition) continue;
      const inner = computeInlinedMetrics(call.callee.definition);
      size += inner.size;
      depth = Math.max(depth, call.depth + inner.depth);
      errorSpan = call.span;
    }
    const subject = `with its calls inlined, '${symbol.name}'`;
    if (size > LIMITS.inlinedSize) {
      throw new FatalError(
        errorSpan,
        `${subject} exceeds the limit of ${LIMITS.inlinedSize} expressions and statements`,
      );
    }
    if (depth > LIMITS.inlinedDepth) {
      throw new FatalError(errorSpan, `${subject} nests loops and branches more than ${LIMITS.inlinedDepth} deep`);
    }
    metricsCache.set(definition, { size, depth });
    return { size, depth };
  };
  for (const kernel of kernels) computeInlinedMetrics(kernel);
}
