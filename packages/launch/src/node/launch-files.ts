/** Launch files on disk. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { LaunchError } from "../error.ts";
import { hasOnlyComments } from "../format/editor.ts";
import { addErrorLocation, parseLaunch } from "../format/parse.ts";
import { updateLaunchText } from "../format/update.ts";
import { maxLength } from "../json/syntax.ts";
import type { Launch } from "../launch.ts";
import { projectFileName } from "../project/locate.ts";
import { readText } from "../project/text.ts";
import { checkWritable, getFileIdentity, writeAtomically } from "./disk.ts";
import { collectInputFiles, type SaveOptions } from "./outputs.ts";

export function readLaunchFile(path: string): Launch {
  return parseLaunch(
    runWithErrorContext("read", path, () => readLaunchText(path)),
    path,
  );
}

function readLaunchText(path: string): string {
  const stats = statSync(path);
  // Reading a pipe or a device could block forever.
  if (!stats.isFile()) throw new Error("it is not a plain file");
  if (stats.size > 2 * maxLength) throw new Error(`it is larger than ${maxLength / 2 ** 20} MiB`);
  return readText(path);
}

/** Adds the location in the launch file `path` to `error`, unless the invalid value did not come from that file. */
export function locateErrorInFile(path: string, error: LaunchError, launch: Launch): LaunchError {
  const text = readLaunchText(path);
  const getValueAtPath = (root: Launch): unknown =>
    error.path.reduce<unknown>(
      (value, key) => (Array.isArray(value) && key === "values" ? value : Object(value)[key]),
      root,
    );
  const fileLaunch = parseLaunch(text, path);
  if (!isDeepStrictEqual(getValueAtPath(fileLaunch), getValueAtPath(launch))) return error;
  // The list shorthand for `{ values }` has no `values` key.
  const isShorthand = error.path[0] === "args" && Array.isArray(fileLaunch.args?.[String(error.path[1])]);
  return addErrorLocation(
    isShorthand ? new LaunchError(error.reason, { path: error.path.toSpliced(2, 1) }) : error,
    text,
    path,
  );
}

/** The paths in `launch` are relative to `path`. An existing launch file is updated, and keeps its comments. */
export function saveLaunchFile(path: string, launch: Launch, options: SaveOptions = {}): void {
  const bytes = encodeLaunchFile(path, launch, options);
  runWithErrorContext("write", path, () => writeAtomically(path, bytes));
}

function encodeLaunchFile(path: string, launch: Launch, { inputs }: SaveOptions = {}): Uint8Array {
  runWithErrorContext("write", path, () => checkWritable(path));
  const input = collectInputFiles({ launch }, dirname(path), inputs).get(getFileIdentity(path));
  if (input) throw new LaunchError(`${path} would overwrite the input ${input}; choose another name`);
  if (basename(path).toLowerCase() === projectFileName) {
    throw new LaunchError(`${path} is the name of a project file; choose one such as blur.launch.json`);
  }
  if (!existsSync(path)) return Buffer.from(updateLaunchText(undefined, launch));

  const text = runWithErrorContext("read", path, () => readLaunchText(path));
  if (text.trim() && !(/\.jsonc?$/i.test(path) && hasOnlyComments(text))) {
    runWithErrorContext("update", path, () => parseLaunch(text, path));
  }
  const old = readFileSync(path);
  const encoding = getBOMEncoding(old);
  if (text.includes("\ufffd") && !old.includes("\ufffd")) {
    throw new LaunchError(`cannot update ${path}: some of its characters would be lost; save it as UTF-8 first`);
  }
  const updated = (encoding ? "\ufeff" : "") + updateLaunchText(text, launch);
  const bytes = Buffer.from(updated, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

function runWithErrorContext<T>(action: string, path: string, callback: () => T): T {
  try {
    return callback();
  } catch (cause) {
    throw new LaunchError(`cannot ${action} ${path}: ${(cause as Error).message}`, { cause });
  }
}
