import { rebasePath, runLaunchFrom } from "@ndrange/launch/node/run";
import { type TuneResult, tune as tuneLaunch } from "@ndrange/launch/tune";
import { createContext } from "ndrange";
import { exitAfterFlush, exitCodes, getExitCode, hasErrorCode, raiseExitCode } from "../exit.ts";
import type { LaunchRequest } from "../parse-launch.ts";
import { findProject } from "../project.ts";
import { createJsonReporter } from "../run/json-reporter.ts";
import { createTextReporter } from "../run/text-reporter.ts";
import { readSource } from "../source.ts";
import { createTuneRequest, type TuneFlags } from "../tune/flags.ts";
import { createProgressBar } from "../tune/progress.ts";
import { renderTuning } from "../tune/report.ts";

export async function runTuneCommand(file: string, flags: TuneFlags): Promise<void> {
  try {
    const request = await createTuneRequest(file, flags);
    const result = await runSweep(request, flags);
    warnOfUnusedMacros(request, result);
    const status = getSweepExitCode(result);
    raiseExitCode(status);
    console.log(flags.json ? JSON.stringify({ status, ...result }, undefined, 2) : renderTuning(result));
    if (result.stopped) exitAfterFlush();
  } catch (error) {
    if (!hasErrorCode(error)) throw error;
    const reporter = flags.json ? createJsonReporter() : createTextReporter();
    raiseExitCode(getExitCode(error));
    reporter.onError(error);
    reporter.onEnd(getExitCode(error));
  }
}

/** Ctrl-C stops the sweep with partial results. A second Ctrl-C terminates the process. */
async function runSweep(
  { launch, folder: directory, launchFile, amendArguments }: LaunchRequest,
  { instructionSet }: TuneFlags,
): Promise<TuneResult> {
  const context = await createContext({ device: launch.device, instructionSet });
  const controller = new AbortController();
  const interrupt = (): void => controller.abort();
  const bar = createProgressBar();
  process.once("SIGINT", interrupt);
  try {
    return await tuneLaunch(launch, {
      context,
      amendArguments,
      macros: findProject(getSourcePath({ launch, folder: directory }))?.defines,
      run: (candidate, options) => runLaunchFrom(candidate, { ...options, folder: directory, launchFile }),
      signal: controller.signal,
      onProgress: bar.show,
    });
  } finally {
    bar.stop();
    process.off("SIGINT", interrupt);
    context.release();
  }
}

function getSweepExitCode({ stopped, ranked, rejected }: TuneResult): number {
  if (stopped) return stopped === "aborted" ? exitCodes.interrupted : exitCodes.timeout;
  if (rejected.some(({ status }) => status === "wrong")) return exitCodes.unexpected;
  return ranked.length > 0 ? 0 : exitCodes.failure;
}

/** With a misspelled macro all candidates are identical, and timing noise would select the best. */
function warnOfUnusedMacros(request: LaunchRequest, { includedFiles = [] }: TuneResult): void {
  const texts = [getSourcePath(request), ...includedFiles].map(readSource);
  const identifiers = new Set(texts.flatMap((text) => text.split(/[^\w$]+/)));
  for (const name of Object.keys(request.launch.tune?.defines ?? {})) {
    if (!identifiers.has(name.replace(/\(.*/s, "")))
      console.error(`ndrange: warning: the source never mentions ${name}`);
  }
}

function getSourcePath({ folder: directory, launch }: LaunchRequest): string {
  return rebasePath(launch.source, directory, ".");
}
