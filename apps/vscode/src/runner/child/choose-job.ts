import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseLaunch } from "@ndrange/launch";
import { parse } from "jsonc-parser";
import { type Job, launchSuffix, type RunTarget, type UnsavedTexts } from "../protocol.ts";
import { readCurrentText } from "./source.ts";

type KernelRunTarget = Extract<RunTarget, { kind: "kernel" }>;

/** For a kernel, uses the launch file in the same directory that names it. Without one, all values are inferred. */
export function chooseJob(runTarget: RunTarget, unsavedTexts: UnsavedTexts): Job {
  if (runTarget.kind === "launch") return readJobFromLaunchFile(runTarget.path, unsavedTexts);
  const { path, kernel } = runTarget;
  const file = listLaunchFiles(runTarget).find((candidate) =>
    matchesKernel(runTarget, candidate, readCurrentText(candidate, unsavedTexts)),
  );
  const job = file
    ? readJobFromLaunchFile(file, unsavedTexts)
    : { directory: dirname(path), launch: { version: 1 as const, source: basename(path) } };
  return { ...job, launch: { ...job.launch, kernel } };
}

function readJobFromLaunchFile(path: string, unsavedTexts: UnsavedTexts): Job {
  const text = readCurrentText(path, unsavedTexts);
  const launch = parseLaunch(text, path);
  const digest = createHash("sha256").update(JSON.stringify(launch)).digest("base64");
  return { directory: dirname(path), launch, launchFile: { path, digest } };
}

/** The chosen launch file first, then the one named after the kernel, then the others sorted by name. */
function listLaunchFiles({ path, kernel, chosenLaunchFile }: KernelRunTarget): string[] {
  const directory = dirname(path);
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => name.endsWith(launchSuffix)) : [];
  const chosenNames = chosenLaunchFile && dirname(chosenLaunchFile) === directory ? [basename(chosenLaunchFile)] : [];
  return [...new Set([...chosenNames, `${kernel}${launchSuffix}`, ...names.sort()])]
    .map((name) => join(directory, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * Parses leniently, so that errors in the kernel's own launch file are reported and errors in other launch files are
 * ignored.
 */
function matchesKernel({ path, kernel, kernelNames }: KernelRunTarget, file: string, text: string): boolean {
  const { source, kernel: kernelInFile } = Object(parse(text));
  if (typeof source !== "string") return basename(file) === `${kernel}${launchSuffix}`;
  if (resolve(dirname(path), source.replaceAll("\\", "/")) !== path) return false;
  return kernelInFile === undefined ? kernelNames.length === 1 : kernelInFile === kernel;
}
