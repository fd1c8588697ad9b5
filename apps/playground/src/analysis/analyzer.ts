/** Runs in a worker: the analyses that lower kernels, which can be slow. */
import { compile } from "@ndrange/compiler";
import {
  analyse,
  type ExplanationJob,
  explainSource,
  type KernelExplanation,
  type KernelMemory,
  type LoweringJob,
  measureOverheads,
  type Overheads,
  resolveTarget,
} from "@ndrange/language-server";

export interface AnalyzerApi {
  /** Undefined if the source has errors. */
  reportLocalMemory(source: string, target: string, options: string): Promise<readonly KernelMemory[] | undefined>;
  lower(job: LoweringJob): Overheads;
  explain(job: ExplanationJob): Promise<KernelExplanation | undefined>;
}

export function start(): AnalyzerApi {
  return {
    async reportLocalMemory(source, target, options) {
      const { result, memory } = analyse(source, { target: await resolveTarget(target), options });
      return result.kernels && memory;
    },
    lower: (job) => measureOverheads(compile(job.source, job), job.target),
    explain: async (job) => (await explainSource(job.source, job, job.kernel))[0],
  };
}
