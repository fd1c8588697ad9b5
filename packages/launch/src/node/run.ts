/** Runs a launch whose files are on disk. This separate entry point does not load the launch file parser. */
import { readFileSync } from "node:fs";
import type { BuildOptions } from "ndrange";
import { LaunchError } from "../error.ts";
import type { Launch } from "../launch.ts";
import { createBuildOptions } from "../project/build-options.ts";
import { findProjectFile } from "../project/locate.ts";
import { readText } from "../project/text.ts";
import type { RunResult } from "../results.ts";
import { type RunOptions, runWithBuildOptions } from "../run/index.ts";
import { checkOutputs } from "./outputs.ts";
import { getIncludePaths, resolveLaunchPath } from "./paths.ts";

export { compareRuns } from "../compare.ts";
export { LaunchError } from "../error.ts";
export { getArgumentKind, toMemoryArgument } from "../run/arguments.ts";
export { checkOutputs, collectInputFiles, type SaveOptions, saveMemory, saveOutputs } from "./outputs.ts";
export { rebaseLaunch, rebasePath } from "./paths.ts";

export interface RunFromOptions extends Omit<RunOptions, "source" | "files"> {
  /** The base directory of the launch's paths. */
  readonly folder: string;
  /** Unsaved source text, which overrides the file on disk. */
  readonly source?: string;
  /** Path of the launch file. If set, errors include their location in it. */
  readonly launchFile?: string;
}

/** Applies the project file. Saves nothing, but validates the output paths for `saveOutputs` before the kernel runs. */
export async function runLaunchFrom(launch: Launch, options: RunFromOptions): Promise<RunResult> {
  const { folder: directory, launchFile, amendArguments, onStart } = options;
  let amended = launch;
  try {
    const path = resolveLaunchPath(directory, launch.source);
    return await runWithBuildOptions(launch, await resolveBuildOptions(path, launch, options), {
      ...options,
      source: options.source ?? readSource(path),
      files: { read: async (name) => readFileSync(resolveLaunchPath(directory, name)) },
      amendArguments(args, parameters): Launch["args"] {
        amended = { ...launch, args: amendArguments ? amendArguments(args, parameters) : args };
        return amended.args;
      },
      onStart(start): void {
        checkOutputs(start, directory, { inputs: launchFile === undefined ? [] : [launchFile] });
        onStart?.(start);
      },
    });
  } catch (error) {
    if (!(error instanceof LaunchError) || launchFile === undefined || error.path.length === 0) throw error;
    throw (await import("./launch-files.ts")).locateErrorInFile(launchFile, error, amended);
  }
}

async function resolveBuildOptions(
  path: string,
  launch: Launch,
  { folder: directory, build = {} }: RunFromOptions,
): Promise<BuildOptions> {
  const includePaths = getIncludePaths(launch).map((each) => resolveLaunchPath(directory, each));
  const project = findProjectFile(path) ? (await import("../project/read.ts")).findProject(path) : undefined;
  const { name, options } = createBuildOptions(
    path,
    project ?? {},
    { options: build.options },
    { ...launch, includePaths },
  );
  return { name: build.name ?? name, options, files: build.files };
}

function readSource(path: string): string {
  try {
    return readText(path);
  } catch (cause) {
    throw new LaunchError(`cannot read ${path}: ${(cause as Error).message}`, { path: ["source"], cause });
  }
}
