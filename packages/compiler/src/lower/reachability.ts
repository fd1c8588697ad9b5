/** Call-graph reachability, computed without lowering. */
import type { FunctionDefinition, TypedUnit } from "../checker/typed-tree.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import { isImplemented } from "./builtins/index.ts";

export function findReachableFunctions(roots: readonly FunctionDefinition[]): FunctionDefinition[] {
  const reachable = new Set(roots);
  for (const { callees } of reachable) {
    for (const { definition } of callees.keys()) if (definition) reachable.add(definition);
  }
  return [...reachable];
}

export function reportMissingBuiltins({ kernels }: TypedUnit, diagnostics: Diagnostics): void {
  for (const { builtins } of findReachableFunctions(kernels)) {
    for (const [name, span] of builtins) {
      if (!isImplemented(name)) diagnostics.error(span, `the built-in function '${name}' is not implemented`);
    }
  }
}
