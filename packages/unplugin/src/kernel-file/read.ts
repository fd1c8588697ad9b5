import { resolve } from "node:path";
import { type CompileResult, compile, type Diagnostic, visitPossibleIncludes } from "@ndrange/compiler";
import { type KernelModule, readInclude } from "@ndrange/core";
import { analyse } from "@ndrange/language-server/analysis";
import {
  type BuildSettings,
  createBuildOptions,
  findProject,
  findProjectFile,
  readText,
} from "@ndrange/launch/project";
import { defaultTarget } from "ndrange/target-names";
import { loadTargets } from "ndrange/targets";
import { getCommonLayouts } from "./layouts.ts";
import { relocateSources } from "./relocate.ts";

export interface KernelFile {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent when there are errors. */
  readonly built?: BuiltFile;
}

export interface BuiltFile {
  readonly module: KernelModule;
  /** For the project's target, and then for each other device that it compiles for. */
  readonly results: readonly CompileResult[];
}

/** Called with each absolute path that the result depends on, even if reading the file then fails. */
export type OnDependency = (path: string, exists: boolean) => void;

const devices = ["cpu", "webgpu", "check"] as const;

// Loaded with this module, because Node's module hooks are synchronous.
const findTarget = await loadTargets();

/** Checks a file as `ndrange check` does. Throws for an unreadable file, a bad project file or bad options. */
export function readKernelFile(
  file: string,
  settings: BuildSettings,
  onDependency: OnDependency = () => {},
): KernelFile {
  const path = resolve(file);
  const projectFile = findProjectFile(path);
  if (projectFile) onDependency(projectFile, true);
  const project = findProject(path);
  const source = readText(path);
  const lookups = new Map<string, string | undefined>();

  function resolveInclude(header: string): string | undefined {
    if (!lookups.has(header)) {
      lookups.set(header, readInclude(header));
      onDependency(resolve(header), lookups.get(header) !== undefined);
    }
    return lookups.get(header);
  }

  const includePaths = settings.includePaths?.map((directory) => resolve(directory));
  const build = { ...createBuildOptions(path, project ?? {}, { ...settings, includePaths }), resolveInclude };
  const projectTarget = findTarget(project?.target ?? defaultTarget);
  const { result, diagnostics } = analyse(source, { ...build, target: projectTarget });
  if (!result.kernels || diagnostics.some(({ severity }) => severity === "error")) return { diagnostics };

  const targets = devices.map((name) => findTarget(name).target);
  const others = targets.filter(({ name }) => name !== projectTarget.target.name);
  const all = [result, ...others.map((target) => compile(source, { ...build, target }))];
  const files = all.flatMap(({ preprocessed }) => preprocessed.files);
  visitPossibleIncludes(files, { includePaths: result.buildOptions.includePaths, readFile: resolveInclude });

  const headers = new Map([...lookups].flatMap(([header, text]) => (text === undefined ? [] : [[header, text]])));
  const relocated = relocateSources({ path, source, projectFile, headers, options: result.buildOptions });
  // Recompile without disk access: an include that fails here would also fail at run time.
  const standalone = headers.size > 0 ? compile(source, { ...relocated, target: projectTarget.target }) : result;
  if (!standalone.kernels) return { diagnostics: standalone.diagnostics.map(addRelocationNote) };

  const results = all.filter(({ kernels }) => kernels);
  return { diagnostics, built: { module: { source, ...relocated, layouts: getCommonLayouts(results) }, results } };
}

function addRelocationNote(diagnostic: Diagnostic): Diagnostic {
  const message = "an imported file takes its headers along, so name them by relative paths or through includePaths";
  return { ...diagnostic, notes: [...diagnostic.notes, { message }] };
}
