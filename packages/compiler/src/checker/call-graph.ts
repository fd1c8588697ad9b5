/** Checks of the linked program's calls. */
import { LIMITS } from "../limits.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import { rejectOversizedKernels } from "./inlining.ts";
import type { FunctionDefinition, FunctionSymbol, TypedUnit } from "./typed-tree.ts";

export function checkCallGraph(diagnostics: Diagnostics, { functions, kernels }: TypedUnit): void {
  rejectRecursion(diagnostics, functions);
  rejectUndefinedCallees(diagnostics, kernels);
  const byName = new Map<string, FunctionSymbol>();
  for (const { symbol } of kernels) {
    const { name, span } = symbol;
    const other = byName.get(name);
    if (other?.isOverloadable || (other && symbol.isOverloadable)) {
      const notes = [{ message: "previous definition is here", span: other.span }];
      diagnostics.error(span, `kernel '${name}' cannot be overloaded`, { notes });
    }
    byName.set(name, symbol);
  }
  if (!diagnostics.hasErrors) rejectOversizedKernels(kernels);
}

function rejectRecursion(diagnostics: Diagnostics, functions: readonly FunctionDefinition[]): void {
  const heights = new Map<FunctionSymbol, number>();
  const path: FunctionSymbol[] = [];

  /** The length of the longest call chain from `symbol`. */
  const computeHeight = (symbol: FunctionSymbol): number => {
    const cached = heights.get(symbol);
    if (cached !== undefined) return cached;
    let height = 1;
    path.push(symbol);
    for (const [callee, span] of symbol.definition?.callees ?? []) {
      if (path.includes(callee)) {
        const cycle = [...path.slice(path.indexOf(callee)), callee].map(({ name }) => name).join(" -> ");
        diagnostics.error(span, `recursion is not supported in OpenCL (${cycle})`);
        continue;
      }
      height = Math.max(height, 1 + (path.length < LIMITS.callDepth ? computeHeight(callee) : LIMITS.callDepth));
      if (height > LIMITS.callDepth)
        diagnostics.reportFatal(span, `calls nest deeper than the maximum of ${LIMITS.callDepth}`);
    }
    path.pop();
    heights.set(symbol, height);
    return height;
  };
  for (const { symbol } of functions) computeHeight(symbol);
}

/** As with a linker, only the calls that a kernel can reach matter. */
function rejectUndefinedCallees(diagnostics: Diagnostics, kernels: readonly FunctionDefinition[]): void {
  const reached = new Set(kernels.map(({ symbol }) => symbol));
  for (const symbol of reached) {
    for (const [callee, span] of symbol.definition?.callees ?? []) {
      if (!callee.definition && !reached.has(callee)) {
        const notes = [{ message: "declared here", span: callee.span }];
        diagnostics.error(span, `function '${callee.name}' is called but never defined`, { notes });
      }
      reached.add(callee);
    }
  }
}
