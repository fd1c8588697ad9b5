/** The analysis shared by the editor and `ndrange check`. It does no I/O and does not depend on the protocol. */

export { type AnalysisTarget, loadTargets, resolveTarget } from "ndrange/targets";
export { type AnalyzeOptions, analyse, type SourceAnalysis } from "./analyze.ts";
export { formatSize, renderLocalMemory, summarizeLocalMemory } from "./describe-memory.ts";
export { explainSource, type KernelExplanation, renderExplanations } from "./explain.ts";
export { type KernelMemory, localMemoryReport } from "./local-memory.ts";
