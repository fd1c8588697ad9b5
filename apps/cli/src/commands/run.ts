import { dirname, relative } from "node:path";
import type { RunStart, Tolerance } from "@ndrange/launch";
import { checkOutputs, rebaseLaunch, runLaunchFrom, saveOutputs } from "@ndrange/launch/node/run";
import { getVerdict, type RunHost, RunSession, type Verdict } from "@ndrange/launch/session";
import type { ContextOptions } from "ndrange";
import { exitAfterFlush, exitCodes, getExitCode, hasErrorCode, raiseExitCode } from "../exit.ts";
import { createLaunchRequest, type LaunchFlags, type LaunchRequest } from "../parse-launch.ts";
import { runInterruptibly } from "../run/interruptible.ts";
import type { Reporter } from "../run/reporter.ts";

export interface RunFlags extends LaunchFlags, Tolerance, Pick<ContextOptions, "instructionSet"> {
  readonly repeat?: number;
  readonly compare?: readonly string[];
  readonly timeout?: number;
  readonly json?: boolean;
  readonly saveLaunch?: string;
}

export async function runKernelCommand(file: string, flags: RunFlags): Promise<void> {
  const reporter = flags.json
    ? (await import("../run/json-reporter.ts")).createJsonReporter()
    : (await import("../run/text-reporter.ts")).createTextReporter();
  const session = new RunSession({ instructionSet: flags.instructionSet });
  try {
    await runRequest(session, await createLaunchRequest(file, flags), flags, reporter);
  } catch (error) {
    reportRunError(reporter, error);
  } finally {
    session.release();
  }
  const status = Number(process.exitCode ?? 0);
  reporter.onEnd(status);
  if (status >= exitCodes.timeout) exitAfterFlush();
}

function reportRunError(reporter: Reporter, error: unknown, device?: string): void {
  if (!hasErrorCode(error)) throw error;
  reporter.onError(error, device);
  raiseExitCode(getExitCode(error));
}

const exitCodesByVerdict: Partial<Record<Verdict, number>> = {
  bugs: exitCodes.failure,
  failed: exitCodes.failure,
  unexpected: exitCodes.unexpected,
  "devices-differ": exitCodes.disagreement,
};

async function runRequest(
  session: RunSession,
  request: LaunchRequest,
  flags: RunFlags,
  reporter: Reporter,
): Promise<void> {
  const { launch, folder: directory, launchFile, amendArguments } = request;
  const { saveLaunch, compare, ulp, tolerance } = flags;
  const inputs = [launchFile, saveLaunch].filter((path) => path !== undefined);
  const saveLaunchFile = saveLaunch === undefined ? undefined : (await import("@ndrange/launch/node")).saveLaunchFile;
  const saved: string[] = [];
  const reportedMessages = new Set<string>();
  const getRepeatCount = ({ id }: RunStart["device"]): number => flags.repeat ?? (id === "check" ? 0 : 3);

  const host: RunHost = {
    runLaunch(deviceLaunch, options) {
      const repeat = getRepeatCount(options.context.device);
      return runInterruptibly(flags.timeout, (signal) =>
        runLaunchFrom(deviceLaunch, { ...options, folder: directory, launchFile, repeat, signal }),
      );
    },
    amendArguments,
    /** The launch is saved before it runs, so that a failing launch can be edited. */
    onStart(start) {
      if (saveLaunch !== undefined && saved.length === 0) {
        checkOutputs(start, directory, { inputs });
        const source = launchFile ? start.launch.source : relative(directory, start.launch.source);
        const rebased = rebaseLaunch(
          { ...(start.launchToSave ?? start.launch), source },
          directory,
          dirname(saveLaunch),
        );
        saveLaunchFile?.(saveLaunch, rebased, { inputs: start.includedFiles });
        saved.push(saveLaunch);
      }
      reporter.onStart(start);
    },
    onPrint: reporter.onPrint,
    onResult: (result) => reporter.onResult(result, getRepeatCount(result.device)),
    saveOutputs: async (result) => saved.push(...(await saveOutputs(result, directory, { inputs }))),
    onError(error, device) {
      // An error that does not depend on the device recurs on each, and is reported once.
      if (!reportedMessages.has(String(error))) reportRunError(reporter, error, compare && device);
      reportedMessages.add(String(error));
    },
  };
  const devices = compare ?? [launch.device];
  const outcome = await session.run({ launch, devices, tolerance: { ulp, tolerance } }, host);
  reporter.onCompared(outcome.comparisons);
  reporter.onSaved(saved);
  raiseExitCode(exitCodesByVerdict[getVerdict(outcome)] ?? 0);
}
