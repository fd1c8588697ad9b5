/** Resolves and rebases the paths in a launch. */

import { isAbsolute, join, relative } from "node:path";
import { splitRawPrefix } from "../data/file-kinds.ts";
import { isRecord, numeralPattern } from "../data/values.ts";
import { parseIncludePaths } from "../format/options.ts";
import type { Argument, Launch, MemoryArgument } from "../launch.ts";
import { toForwardSlashes } from "../project/slashes.ts";

/** The result is relative if `directory` is, which keeps messages short. */
export function resolveLaunchPath(directory: string, name: string): string {
  const { path } = splitRawPrefix(name);
  return isAbsolute(path) ? path : join(directory, toForwardSlashes(path));
}

/** Converts the path `name` from relative to the directory `from` to relative to the directory `to`. */
export function rebasePath(name: string, from: string, to: string): string {
  const { prefix, path } = splitRawPrefix(name);
  if (isAbsolute(path)) return name;
  const rebased = toForwardSlashes(relative(to, resolveLaunchPath(from, path))) || ".";
  // Without `./`, the path would be parsed as a number or a home directory.
  const unambiguous = isPath(rebased) && !rebased.startsWith("~") ? rebased : `./${rebased}`;
  return prefix + (/[\\/]$/.test(path) ? `${unambiguous}/` : unambiguous);
}

/** `-I` paths in `options` are also relative to the launch file. */
export function getIncludePaths({ includePaths = [], options }: Launch): string[] {
  return [...new Set([...includePaths, ...parseIncludePaths(options)])];
}

/** Excludes numeric strings, since a struct argument may have a numeric field named `file`. */
export function isPath(value: unknown): value is string {
  return typeof value === "string" && !numeralPattern.test(value);
}

/** Rebases every path in `launch` from the directory `from` to the directory `to`. */
export function rebaseLaunch(launch: Launch, from: string, to: string): Launch {
  if (relative(from, to) === "") return launch;
  const rebase = (path: string): string => rebasePath(path, from, to);
  function rebaseArgument(argument: Argument): Argument {
    if (!isRecord(argument)) return argument;
    const { file, save, expect } = argument as MemoryArgument;
    return {
      ...argument,
      ...(isPath(file) && { file: rebase(file) }),
      ...(isPath(save) && { save: rebase(save) }),
      ...(isPath(expect?.file) && { expect: { ...expect, file: rebase(expect.file) } }),
    } as Argument;
  }
  const includePaths = getIncludePaths(launch).map(rebase);
  const args = Object.entries(launch.args ?? {}).map(([name, argument]) => [name, rebaseArgument(argument)]);
  const { $schema } = launch;
  return {
    ...launch,
    ...($schema?.startsWith(".") && { $schema: rebase($schema) }),
    source: rebase(launch.source),
    ...(includePaths.length > 0 && { includePaths }),
    ...(launch.args && { args: Object.fromEntries(args) }),
  };
}
