import type { BuildOptions, Context, KernelParameter } from "ndrange";
import { checkVersion } from "../format/version.ts";
import type { Files, Launch } from "../launch.ts";
import { formatBuildOptions } from "../project/options.ts";
import type { RunResult, RunStart } from "../results.ts";
import { checkArguments, readArguments } from "./arguments.ts";
import { canStopKernels, type ExecuteOptions, executePlan } from "./execute.ts";
import { planLaunch } from "./plan.ts";
import { chooseKernel, getOrBuildProgram } from "./programs.ts";

export interface RunOptions extends ExecuteOptions {
  readonly context: Context;
  /** The text of the kernel's file. */
  readonly source: string;
  /** Base build options. The launch's build settings are applied after them. */
  readonly build?: BuildOptions;
  readonly files?: Files;
  /** Replaces the launch's arguments once the kernel's parameters are known, before they are validated. */
  selectArguments?(parameters: readonly KernelParameter[]): Promise<Launch["args"]>;
  /** Modifies the arguments once the kernel's parameters are known. The result is not validated against the schema. */
  amendArguments?(args: Launch["args"], parameters: readonly KernelParameter[]): Launch["args"];
  /** Called before the kernel runs. Throwing cancels the run. */
  onStart?(start: RunStart): void;
}

/**
 * Throws `NDRangeError` for a build failure and `LaunchError` for an invalid launch. A kernel failure is returned in
 * `failure`.
 */
export function runLaunch(launch: Launch, options: RunOptions): Promise<RunResult> {
  const { name = launch.source, options: baseOptions, files = {} } = options.build ?? {};
  return runWithBuildOptions(
    launch,
    { name, files, options: formatBuildOptions({ options: baseOptions }, launch) },
    options,
  );
}

/** `build` already holds the launch's build settings. */
export async function runWithBuildOptions(
  requested: Launch,
  build: BuildOptions,
  options: RunOptions,
): Promise<RunResult> {
  const { context, source, files, selectArguments, amendArguments } = options;
  checkVersion(requested);
  const startTime = performance.now();
  const program = await getOrBuildProgram(context, source, build);
  const kernel = chooseKernel(program, requested.kernel);
  try {
    // Which variant deserves native code is known only after the first launch.
    await kernel.compile({ nativeCode: false });
    const buildTime = performance.now() - startTime;

    const args = selectArguments ? await selectArguments(kernel.parameters) : requested.args;
    await checkArguments({ args }, kernel.parameters);
    const launch = { ...requested, args: amendArguments ? amendArguments(args, kernel.parameters) : args };
    const plan = planLaunch(kernel, launch, await readArguments(launch, kernel.parameters, files), source);
    const { buildLog, includedFiles } = program;
    const { id, name } = context.device;
    const { bindings: _, ...resolution } = plan;
    const outputLoss = kernel.compiled.printSites && !canStopKernels(context) && { losesOutputIfStopped: true };
    const start = { device: { id, name }, ...resolution, buildLog, includedFiles, ...outputLoss };
    options.onStart?.(start);

    const outcome = await executePlan(kernel, plan, options);
    return { ...start, ...outcome, times: { build: buildTime, ...outcome.times } };
  } finally {
    kernel.release();
  }
}
