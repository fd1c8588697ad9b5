/** Saves buffers and images, without overwriting inputs. */
import { basename } from "node:path";
import { throwLaunchError } from "../error.ts";
import type { Launch, MemoryArgument } from "../launch.ts";
import { findProjectFile } from "../project/locate.ts";
import type { MemoryResult, RunResult, RunStart } from "../results.ts";
import { toMemoryArgument } from "../run/arguments.ts";
import { encodeMemory } from "../session/encode-memory.ts";
import { checkWritable, getFileIdentity, writeAtomically } from "./disk.ts";
import { isPath, resolveLaunchPath } from "./paths.ts";

export interface SaveOptions {
  /** Other files that the run depends on, such as its launch file. */
  readonly inputs?: readonly string[];
}

interface Output {
  readonly name: string;
  readonly path: string;
  /** The path as specified, which selects the format. */
  readonly save: string;
}

/** Launch and project files are never overwritten, even if this run does not use them. */
const settingsFile = /(^ndrange|\.launch)\.json$/i;
/** Kernels and headers are never overwritten, since shell completion can select one by mistake. */
const sourceFile = /\.(cl|ocl|clh|h)$/i;

function getProtectedFileKind(path: string): string | undefined {
  return settingsFile.test(basename(path)) ? "a file of settings" : sourceFile.test(path) ? "a source file" : undefined;
}

function getMemoryArguments({ args = {} }: Launch): [string, MemoryArgument][] {
  return Object.entries(args).map(([name, argument]) => [name, toMemoryArgument(argument)]);
}

/** Returns the paths that a launch reads, keyed by `getFileIdentity`. */
export function collectInputFiles(
  start: Pick<RunStart, "launch" | "includedFiles">,
  directory: string,
  others: readonly string[] = [],
): Map<string, string> {
  const { launch, includedFiles = [] } = start;
  const data = getMemoryArguments(launch).flatMap(([, { file, expect }]) => [file, expect?.file].filter(isPath));
  const named = [launch.source, ...data].map((path) => resolveLaunchPath(directory, path));
  const paths = [...named, ...includedFiles, ...others].concat(
    findProjectFile(resolveLaunchPath(directory, launch.source)) ?? [],
  );
  return new Map(paths.map((path) => [getFileIdentity(path), path]));
}

/** Throws `LaunchError` unless every output is writable and distinct from the inputs and the other outputs. */
export function checkOutputs(start: RunStart, directory: string, options: SaveOptions = {}): Output[] {
  const outputs = getMemoryArguments(start.launch).flatMap(([name, { save }]) => {
    if (!isPath(save)) return [];
    if (/[\\/]$/.test(save)) throwLaunchError(["args", name, "save"], `${save} is a directory; add a file's name`);
    if (/^(raw:)?~[\\/]/.test(save))
      throwLaunchError(["args", name, "save"], `${save}: ~ is not expanded here; give the whole path`);
    return { name, save, path: resolveLaunchPath(directory, save) };
  });
  if (outputs.length === 0) return [];
  const reserved = getReservedFiles(start, directory, options);
  for (const output of outputs) reserved.set(checkOutput(output, reserved), `the output of ${output.name}`);
  return outputs;
}

/** Descriptions of the files that no output may overwrite, keyed by `getFileIdentity`. */
function getReservedFiles(start: RunStart, directory: string, { inputs }: SaveOptions): Map<string, string> {
  const files = [...collectInputFiles(start, directory, inputs)];
  return new Map(files.map(([identity, path]) => [identity, `the input ${path}`]));
}

/** Returns the file identity of `output`. */
function checkOutput(output: Output, reserved: ReadonlyMap<string, string>): string {
  const identity = runWithOutputContext(output, () => {
    checkWritable(output.path);
    return getFileIdentity(output.path);
  });
  const other = reserved.get(identity) ?? getProtectedFileKind(output.path);
  if (other)
    throwLaunchError(["args", output.name, "save"], `${output.path} would overwrite ${other}; choose another name`);
  return identity;
}

/** Writes each buffer or image that has `save`, and returns the paths. A failed run saves nothing. */
export async function saveOutputs(result: RunResult, directory: string, options: SaveOptions = {}): Promise<string[]> {
  const saved: string[] = [];
  for (const output of checkOutputs(result, directory, options)) {
    const memory = result.memory.find(({ name }) => name === output.name);
    if (!memory) continue;
    await writeOutput(output, memory);
    saved.push(output.path);
  }
  return saved;
}

/** Writes `memory` to `path`, unless that would overwrite an input of the run `start`. */
export async function saveMemory(
  start: RunStart,
  memory: MemoryResult,
  path: string,
  directory: string,
  options: SaveOptions = {},
): Promise<void> {
  const output = { name: memory.name, save: path, path };
  checkOutput(output, getReservedFiles(start, directory, options));
  await writeOutput(output, memory);
}

async function writeOutput(output: Output, memory: MemoryResult): Promise<void> {
  const bytes = await encodeMemory(memory, output.save);
  runWithOutputContext(output, () => writeAtomically(output.path, bytes));
}

function runWithOutputContext<T>({ name, path }: Output, callback: () => T): T {
  try {
    return callback();
  } catch (error) {
    throwLaunchError(["args", name, "save"], `cannot write ${path}: ${(error as Error).message}`);
  }
}
