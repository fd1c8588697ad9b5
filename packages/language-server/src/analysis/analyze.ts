import { type CompileOptions, type CompileResult, compile, type Diagnostic, Diagnostics } from "@ndrange/compiler";
import type { AnalysisTarget } from "ndrange/targets";
import { type KernelMemory, measureKernels } from "./local-memory.ts";
import { measureOverheads, type Overheads } from "./lowering.ts";
import { addSpellingSuggestions } from "./suggestions.ts";
import { warnOfDivergentBarriers } from "./warnings/barriers.ts";
import { warnOfPastEndIndices } from "./warnings/indices.ts";
import { warnOfLimits, warnOfOversizedKernels } from "./warnings/limits.ts";

export interface AnalyzeOptions extends Omit<CompileOptions, "target"> {
  /** From `resolveTarget`. */
  readonly target: AnalysisTarget;
}

/** The results that need no lowering, which are fast enough to compute on every keystroke. */
export interface CheckedSource {
  readonly result: CompileResult;
  readonly target: AnalysisTarget;
  readonly diagnostics: readonly Diagnostic[];
}

export interface SourceAnalysis extends CheckedSource {
  /** Empty when the source does not compile. */
  readonly memory: readonly KernelMemory[];
}

/**
 * Returns the compiler's diagnostics, followed by lint warnings. Those never fail a build, so `-Werror` does not
 * promote them. Throws `BuildOptionsError` for malformed `options`.
 */
export function analyse(source: string, options: AnalyzeOptions): SourceAnalysis {
  const checked = checkSource(source, options);
  const warnings = new Diagnostics(checked.result.buildOptions);
  warnOfOversizedKernels(checked.result, warnings);
  const diagnostics = [...checked.diagnostics, ...warnings.list];
  return completeAnalysis({ ...checked, diagnostics }, measureOverheads(checked.result, options.target.target));
}

export function checkSource(source: string, options: AnalyzeOptions): CheckedSource {
  const { target } = options;
  const result = compile(source, { ...options, target: target.target });
  const warnings = new Diagnostics(result.buildOptions);
  warnOfDivergentBarriers(result, warnings);
  warnOfPastEndIndices(result.unit, warnings);
  return { result, target, diagnostics: [...addSpellingSuggestions(result, target.target), ...warnings.list] };
}

/** Adds the local memory report and limit warnings. A kernel missing from `overheads` is measured without lowering. */
export function completeAnalysis(checked: CheckedSource, overheads: Overheads): SourceAnalysis {
  const { result, target } = checked;
  const memory = measureKernels(result, target, overheads);
  const limitWarnings = new Diagnostics(result.buildOptions);
  warnOfLimits(result.unit, memory, target, limitWarnings);
  return { result, target, memory, diagnostics: [...checked.diagnostics, ...limitWarnings.list] };
}
