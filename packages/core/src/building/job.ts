import type { CompiledKernel } from "@ndrange/compiler";

/**
 * A stage of code generation that can run on the build thread, with its output cached on disk. It must be a pure
 * function of `input` and of `kernel`, which has its implicit parameters as in `createKernel`. Both `input` and its
 * output must survive structured cloning.
 */
export type BuildJob<Input, Output> = (kernel: CompiledKernel, input: Input) => Output;

/** Names a job: the export `name` of the module at `path`. */
export interface JobReference<Input, Output> {
  /** Exists only for type inference. */
  readonly "~job"?: BuildJob<Input, Output>;
  readonly path: string;
  readonly name: string;
}

/** Runs a job for one kernel. Rejects with an `NDRangeError` if the job throws. */
export type JobRunner = <Input, Output>(job: JobReference<Input, Output>, input: Input) => Promise<Output>;

/**
 * The module `name` beside the one at `filename`, with the same extension. It is not a `new URL`, since bundlers would
 * copy that file without its imports. A bundle may lack the file, and a CommonJS one also `import.meta.filename`.
 */
export function getSiblingPath(filename: string | undefined, name: string): string {
  return filename?.replace(/[^/\\]*(?=\.\w+$)/, name) ?? "";
}
