import { resolve } from "node:path";
import { type CompiledKernel, compile, type Diagnostic, type Target } from "@ndrange/compiler";
import { rebaseLaunch } from "@ndrange/launch/node";
import { buildOptionsFor, readText } from "@ndrange/launch/project";
import { readInclude } from "ndrange";
import type { Job, UnsavedTexts } from "../protocol.ts";

export interface JobCompilation {
  readonly diagnostics: readonly Diagnostic[];
  /** Undefined if the source has errors or does not define the kernel. */
  readonly kernel: CompiledKernel | undefined;
  /** The unsaved headers that the source includes. */
  readonly headers: UnsavedTexts;
}

export function getSourcePath({ directory, launch }: Job): string {
  return resolve(directory, launch.source);
}

export function readCurrentText(path: string, unsavedTexts: UnsavedTexts): string {
  return unsavedTexts[path] ?? readText(path);
}

/**
 * Compiles `job` with the editor's unsaved text. An unsaved header replaces its file at the same position in the
 * include search order.
 */
export function compileJob(job: Job, unsavedTexts: UnsavedTexts, target: Target): JobCompilation {
  const { directory, launch } = job;
  const path = getSourcePath(job);
  const includePaths = rebaseLaunch(launch, directory, ".").includePaths?.map((includePath) => resolve(includePath));
  const headers: Record<string, string> = {};
  const { diagnostics, kernels = [] } = compile(readCurrentText(path, unsavedTexts), {
    ...buildOptionsFor(path, { ...launch, includePaths }),
    target,
    resolveInclude(header): string | undefined {
      const unsaved = unsavedTexts[resolve(header)];
      if (unsaved !== undefined) headers[header] = unsaved;
      return unsaved ?? readInclude(header);
    },
  });
  return { diagnostics, headers, kernel: kernels.find(({ name }) => name === (launch.kernel ?? name)) };
}
