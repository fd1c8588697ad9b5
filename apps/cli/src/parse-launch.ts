/** Merges a kernel file or launch file with the overriding flags into one launch. */
import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Launch } from "@ndrange/launch";
import { type RunFromOptions, rebasePath } from "@ndrange/launch/node/run";
import { UsageError } from "./exit.ts";
import { deviceNames, isDeviceId } from "./flag-values.ts";
import { type ArgumentFlags, applyArgumentFlags } from "./parse-arguments.ts";
import { type BuildFlags, toBuildSettings } from "./source.ts";

export interface LaunchFlags
  extends BuildFlags,
    ArgumentFlags,
    Pick<Launch, "kernel" | "device" | "global" | "local" | "seed"> {}

export interface LaunchRequest extends Pick<RunFromOptions, "folder" | "launchFile" | "amendArguments"> {
  readonly launch: Launch;
}

export async function createLaunchRequest(file: string, flags: LaunchFlags): Promise<LaunchRequest> {
  const launchFile = /\.jsonc?$/i.test(file) ? file : undefined;
  const directory = launchFile ? dirname(file) : ".";
  const base: Launch = launchFile
    ? (await import("@ndrange/launch/node")).readLaunchFile(file)
    : { version: 1, source: file };
  const toLaunchPath = (path: string): string => rebasePath(expandHomeDirectory(path), ".", directory);

  const { kernel, device, global, local, seed, define, include, options } = flags;
  if (device === undefined && base.device !== undefined && !isDeviceId(base.device)) {
    throw new UsageError(`${file}: device is "${base.device}", but must be one of ${deviceNames.join(", ")}`);
  }
  const overrides = Object.entries({
    ...{ kernel, device, global, local, seed, options },
    defines: define && { ...base.defines, ...toBuildSettings(flags).defines },
    includePaths: include && [...include.map(toLaunchPath), ...(base.includePaths ?? [])],
  });
  return {
    launch: { ...base, ...Object.fromEntries(overrides.filter(([, value]) => value !== undefined)) },
    folder: directory,
    launchFile,
    amendArguments: (args, parameters) => applyArgumentFlags(args, parameters, flags, toLaunchPath),
  };
}

/** A shell does not expand the `~` in `x=@~/a.npy`. */
function expandHomeDirectory(path: string): string {
  return path.replace(/(?<=^(raw:)?)~(?=[\\/])/, () => homedir());
}
