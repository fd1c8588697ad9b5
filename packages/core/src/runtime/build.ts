import {
  BuildOptionsError,
  compile,
  getStructLayouts,
  hasUniformGroups,
  type BuildOptions as ParsedOptions,
  parseBuildOptions,
  renderDiagnostics,
  type Target,
} from "@ndrange/compiler";
import { readTextFile } from "#platform";
import type { Build, BuildOptions } from "../api/program.ts";
import { getErrorMessage, NDRangeError } from "../error.ts";

export interface BuildRequest {
  readonly source: string;
  readonly target: Target;
  readonly options: BuildOptions;
}

/** What it takes to repeat a build, on any thread. */
export interface ProgramOrigin {
  readonly request: BuildRequest;
  /** Each path that an `#include` looked for on disk, with its text if it existed. */
  readonly lookups: ReadonlyMap<string, string | undefined>;
}

const includeNote = `\nnote: pass its text in files or, in Node, its directory in options, as in "-I include"`;

/** Compiles for a target, which needs no device. Throws `BUILD_PROGRAM_FAILURE` with the log and the diagnostics. */
export function buildSource(
  source: string,
  target: Target,
  options: BuildOptions = {},
  readHeader: typeof readInclude = readInclude,
): Build {
  return buildWithCompiler(compile, { source, target, options }, readHeader);
}

/** Takes `compile` as a parameter, so that a page's first chunk needs no front end. */
export function buildWithCompiler(
  compileProgram: typeof compile,
  request: BuildRequest,
  readHeader: typeof readInclude = readInclude,
): Build {
  const { source, target, options } = request;
  const { name = "program.cl" } = options;
  const lookups = new Map<string, string | undefined>();
  const read = (path: string): string | undefined => lookups.set(path, readHeader(path)).get(path);
  // `source` may be untrusted, so includes are read from disk only if the caller passed an `-I` directory.
  const searchesDisk = readOptions(options.options).includePaths.length > 0 && options.disk !== false;
  for (const linked of options.link ?? []) if (typeof linked !== "string") readOptions(linked.options);
  const { diagnostics, kernels, unit, buildOptions } = compileProgram(source, {
    ...options,
    name,
    target,
    resolveInclude: searchesDisk ? read : undefined,
  });
  const log = renderDiagnostics(diagnostics);
  if (!kernels) {
    const lacksHeader = diagnostics.some(({ message }) => message.endsWith("' file not found"));
    const note = lacksHeader && !searchesDisk && options.files === undefined ? includeNote : "";
    const message = `buildProgram: ${name} does not compile for ${target.name}:\n${log.trimEnd()}${note}`;
    throw new NDRangeError("BUILD_PROGRAM_FAILURE", message, { diagnostics });
  }
  return {
    name,
    kernels,
    layouts: getStructLayouts(unit),
    diagnostics,
    log,
    uniformGroups: hasUniformGroups(buildOptions),
    includedFiles: [...lookups].flatMap(([path, text]) => (text === undefined ? [] : path)),
    isCurrent: () => isCurrentOnDisk(lookups),
    origin: { request, lookups },
  };
}

/** Repeats a build with the headers that it read then. */
export function rebuild({ request: { source, target, options }, lookups }: ProgramOrigin): Build {
  return buildSource(source, target, options, (path) => lookups.get(path));
}

export function isCurrentOnDisk(lookups: ProgramOrigin["lookups"]): boolean {
  return [...lookups].every(([path, text]) => readInclude(path) === text);
}

/** Throws `INVALID_BUILD_OPTIONS`. */
export function readOptions(options: string | undefined): ParsedOptions {
  try {
    return parseBuildOptions(options);
  } catch (error) {
    if (!(error instanceof BuildOptionsError)) throw error;
    throw new NDRangeError("INVALID_BUILD_OPTIONS", `buildProgram: ${error.message}`, { cause: error });
  }
}

/** The text of a header on disk, or undefined where there is none, as in a browser. */
export function readInclude(path: string): string | undefined {
  try {
    return readTextFile(path);
  } catch (cause) {
    throw new NDRangeError("BUILD_PROGRAM_FAILURE", `buildProgram: cannot include ${path}: ${getErrorMessage(cause)}`, {
      cause,
    });
  }
}
