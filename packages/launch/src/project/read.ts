import { statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { BuildOptionsError, parseBuildOptions } from "@ndrange/compiler";
import type { BuildOptions } from "ndrange";
import picomatch from "picomatch/posix.js";
import { findJsonLocation, JsonError, type JsonPath, maxLength, parseJson } from "../json/index.ts";
import { createBuildOptions } from "./build-options.ts";
import { findProjectFile } from "./locate.ts";
import type { BuildSettings } from "./options.ts";
import { projectSchema } from "./schema.ts";
import { toForwardSlashes } from "./slashes.ts";
import { readText } from "./text.ts";

export interface Settings extends Required<BuildSettings> {
  readonly target?: string;
}

export interface Override extends Settings {
  readonly files: readonly string[];
}

/** The settings for one source file: the project's own, then those of each override that matches it. */
export interface Project extends Settings {
  /** Path of the project file. It and `includePaths` are absolute. */
  readonly path: string;
  /** The matching overrides, already merged into the other fields. */
  readonly overrides: readonly Override[];
}

/** Reads the nearest `ndrange.json` above `sourcePath`. Throws `JsonError` if it is invalid. */
export function findProject(sourcePath: string): Project | undefined {
  const path = findProjectFile(sourcePath);
  return path === undefined ? undefined : readProject(sourcePath, path);
}

/** Applies the project's settings, then `extra`, then adds the directory of `sourcePath` to the include paths. */
export function buildOptionsFor(sourcePath: string, extra: BuildSettings = {}): BuildOptions {
  return createBuildOptions(sourcePath, findProject(sourcePath) ?? {}, extra);
}

function readProject(sourcePath: string, path: string): Project {
  const directory = dirname(path);
  const text = readProjectText(path);
  const file = parseJson(text, path, projectSchema);

  function resolveSettings(entry: Partial<Settings>, jsonPath: JsonPath): Settings {
    const { target, defines = {}, includePaths = [], options = "" } = entry;
    try {
      // A -I among the options is relative to the project file too.
      const directories = [...includePaths, ...parseBuildOptions(options).includePaths];
      return {
        target,
        defines,
        options,
        includePaths: directories.map((each) => resolve(directory, toForwardSlashes(each))),
      };
    } catch (error) {
      if (!(error instanceof BuildOptionsError)) throw error;
      throw new JsonError(error.message, findJsonLocation(text, path, [...jsonPath, "options"]));
    }
  }

  // Normalize to NFC: macOS file names use decomposed accents, and typed globs use composed ones.
  const name = toForwardSlashes(relative(directory, sourcePath)).normalize();
  const baseSettings = resolveSettings(file, []);
  const overrides = (file.overrides ?? [])
    .map((entry, index) => ({ ...resolveSettings(entry, ["overrides", index]), files: [entry.files].flat() }))
    .filter(({ files }) => matchesGlobs(name, files));
  const layers = [baseSettings, ...overrides];
  return {
    path,
    target: layers.findLast(({ target }) => target)?.target,
    defines: Object.fromEntries(layers.flatMap(({ defines }) => Object.entries(defines))),
    includePaths: layers.flatMap(({ includePaths }) => includePaths),
    options: layers.flatMap(({ options }) => options || []).join("\n"),
    overrides,
  };
}

function readProjectText(path: string): string {
  const start = { file: path, line: 1, column: 1 };
  const stats = statSync(path);
  // Reading a pipe or a device could block forever.
  if (!stats.isFile()) throw new JsonError("this is not a plain file", start);
  if (stats.size > maxLength) throw new JsonError(`the file is larger than ${maxLength / 2 ** 20} MiB`, start);
  try {
    return readText(path);
  } catch (error) {
    throw new JsonError(`cannot read it: ${(error as Error).message}`, start);
  }
}

/** As in `.gitignore`, the last matching glob wins, and a directory matches all its descendants. */
function matchesGlobs(name: string, globs: readonly string[]): boolean {
  const last = globs.findLast((glob) => {
    const plain = toForwardSlashes(glob.normalize()).replace(/^!|\/$/g, "");
    const anchored = plain.includes("/") ? plain.replace(/^\.?\//, "") : `**/${plain}`;
    // Escape characters that picomatch treats as regular expression syntax, since directory names can contain them.
    const pattern = anchored.replace(/[()|+]/g, "\\$&");
    return pattern !== "" && picomatch([pattern, `${pattern}/**`], { dot: true, noextglob: true })(name);
  });
  return last ? !last.startsWith("!") : globs.every((glob) => glob.startsWith("!"));
}
