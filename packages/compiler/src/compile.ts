import { type BuildOptions, mergeLinkedOptions, parseBuildOptions } from "./build-options.ts";
import { linkUnits, type UnlinkedUnit } from "./checker/linker.ts";
import type { TypedUnit } from "./checker/typed-tree.ts";
import type { DebugInfo } from "./debug/info.ts";
import { runFrontEnd } from "./front-end.ts";
import type { CompiledKernel } from "./kernel.ts";
import { lowerKernels } from "./lower/index.ts";
import { reportMissingBuiltins } from "./lower/reachability.ts";
import { HeaderSearch } from "./preprocessor/includes.ts";
import type { Preprocessed } from "./preprocessor/options.ts";
import { type Diagnostic, Diagnostics } from "./source/diagnostics.ts";
import { normalizePath } from "./source/paths.ts";
import { SourceFile, type Span } from "./source/source-file.ts";
import type { Target } from "./target.ts";

/** A further source of a program. It is compiled on its own, as by `clCompileProgram`. */
export interface LinkedSource {
  readonly source: string;
  /** The file's name in diagnostics. */
  readonly name?: string;
  /** Replaces the program's build options for this source. A `-link` in it is ignored. */
  readonly options?: string;
  /** Texts to include, by path, in addition to the program's. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface CompileOptions {
  readonly target: Target;
  /** The file's name in diagnostics. Quoted includes are looked for beside it. */
  readonly name?: string;
  /** As for `clBuildProgram`, or already split into words. */
  readonly options?: string | readonly string[];
  /** Texts to include, by path. */
  readonly files?: Readonly<Record<string, string>>;
  /** Returns the text at a `path` that is not in `files`, or undefined if there is no such file. */
  readonly resolveInclude?: (path: string) => string | undefined;
  readonly link?: readonly (string | LinkedSource)[];
  /** Receives debug information. The IR then has statement markers, which only the check device understands. */
  readonly debugInfo?: DebugInfo;
}

export interface CompileResult {
  readonly diagnostics: readonly Diagnostic[];
  /** Undefined when there are errors. */
  readonly kernels: readonly CompiledKernel[] | undefined;
  readonly buildOptions: BuildOptions;
  /** Present even when there are errors, as far as recovery allows. It has the tokens and files of all sources. */
  readonly preprocessed: Preprocessed;
  readonly unit: TypedUnit;
}

/** Errors in the sources are returned as diagnostics. Malformed `options` throw `BuildOptionsError`. */
export function compile(source: string, settings: CompileOptions): CompileResult {
  const main = compileSource(source, settings);
  const { diagnostics, preprocessed } = main;
  const specified = (settings.link ?? []).map(
    (each): LinkedSource => (typeof each === "string" ? { source: each } : each),
  );
  const linked = [...findLinkedFiles(settings, main), ...specified].map(({ source: text, ...own }, index) =>
    compileSource(text, {
      ...settings,
      name: own.name ?? `linked${index + 1}.cl`,
      options: own.options ?? settings.options,
      files: { ...settings.files, ...own.files },
    }),
  );
  for (const each of linked) diagnostics.append(each.diagnostics);
  const sources = [main, ...linked];
  const unit = linkUnits(
    sources.map((each) => each.unit),
    diagnostics,
  );
  reportMissingBuiltins(unit, diagnostics);
  const buildOptions = mergeLinkedOptions(
    main.buildOptions,
    linked.map((each) => each.buildOptions),
  );
  return {
    diagnostics: diagnostics.list,
    kernels: diagnostics.hasErrors ? undefined : lowerKernels(unit, settings.target, buildOptions, settings.debugInfo),
    buildOptions,
    preprocessed: {
      ...preprocessed,
      tokens: preprocessed.tokens.concat(...linked.map((each) => each.preprocessed.tokens)),
      files: sources.flatMap((each) => each.preprocessed.files),
    },
    unit,
  };
}

interface CompiledSource {
  readonly buildOptions: BuildOptions;
  readonly diagnostics: Diagnostics;
  readonly preprocessed: Preprocessed;
  readonly unit: UnlinkedUnit;
}

function createOptionSpan(text: string): Span {
  return new SourceFile("<command line>", text).createSpan(0, text.length);
}

function compileSource(source: string, settings: CompileOptions): CompiledSource {
  const buildOptions = parseBuildOptions(settings.options);
  const diagnostics = new Diagnostics(buildOptions);
  for (const option of buildOptions.ignored) {
    diagnostics.reportAdvisory(
      createOptionSpan(option),
      `ignoring '${option}', an option of another vendor's compiler`,
    );
  }
  return { buildOptions, diagnostics, ...runFrontEnd(source, settings, buildOptions, diagnostics) };
}

/** The files of the `-link` options, each once. The main source is left out, so that all sources can share one list. */
export function findLinkedFiles({ files, resolveInclude }: CompileOptions, main: CompiledSource): LinkedSource[] {
  const { includePaths, linkPaths } = main.buildOptions;
  const [mainFile] = main.preprocessed.files;
  if (linkPaths.length === 0 || !mainFile) return [];
  const mainPath = normalizePath(mainFile.name);
  const readFile = (path: string): string | undefined => (path === mainPath ? mainFile.text : resolveInclude?.(path));
  const search = new HeaderSearch({ files, readFile, includePaths });
  const found = new Map<string, LinkedSource>();
  for (const path of linkPaths) {
    const file = search.find({ path, angled: false }, mainPath);
    if (!file) main.diagnostics.reportFatal(createOptionSpan(`-link ${path}`), `'${path}' file not found`);
    else if (file.path !== mainPath) found.set(file.path, { source: file.text, name: file.path });
  }
  return [...found.values()];
}
