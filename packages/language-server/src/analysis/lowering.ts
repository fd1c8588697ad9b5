/** The slow stage of the analysis. Its results are plain data, so it can run on another thread. */
import {
  type CompiledKernel,
  type CompileResult,
  findReachableFunctions,
  getOutermostSpan,
  hasUniformGroups,
  type Target,
} from "@ndrange/compiler";
import { getLocalMemoryUses, type LocalMemoryUse } from "@ndrange/core";
import { reachesGroupFunction } from "./group-functions.ts";

/** Compiler-generated local memory, by kernel name. */
export type Overheads = ReadonlyMap<string, readonly LocalMemoryUse[]>;

/** Only kernels with barriers, on a target that needs them uniform, can have compiler-generated local memory. */
export function getKernelsToLower({ kernels = [], unit }: CompileResult, target: Target): CompiledKernel[] {
  if (!target.needsUniformBarriers) return [];
  const names = new Set(unit.kernels.filter(reachesGroupFunction).map(({ symbol }) => symbol.name));
  return kernels.filter(({ name, usesSubGroups }) => names.has(name) && !usesSubGroups);
}

export function measureOverheads(result: CompileResult, target: Target): Overheads {
  const query = { target, uniformGroups: hasUniformGroups(result.buildOptions) };
  const kernels = getKernelsToLower(result, target);
  return new Map(kernels.map((kernel) => [kernel.name, getLocalMemoryUses(kernel, query).filter(isOverhead)]));
}

/** Cache key for the overheads: all tokens except the function bodies that no kernel with a group function reaches. */
export function computeLoweringKey({ unit, preprocessed, buildOptions }: CompileResult): string {
  const reached = new Set(findReachableFunctions(unit.kernels.filter(reachesGroupFunction)));
  const skipped = unit.functions
    .filter((each) => !reached.has(each) && !each.body.span.expansion)
    .map(({ body }) => body.span);
  const parts = [String(buildOptions.version), ...buildOptions.flags];
  let next = 0;
  for (const token of preprocessed.tokens) {
    const { file, start, end } = getOutermostSpan(token);
    const body = skipped[next];
    if (file !== body?.file || start < body.start || end > body.end) parts.push(token.text);
    else if (end === body.end) next++;
  }
  return parts.join(" ");
}

export function isOverhead({ kind }: LocalMemoryUse): boolean {
  return kind === "overhead";
}
