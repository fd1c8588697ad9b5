import { resolve } from "node:path";
import { BuildOptionsError } from "@ndrange/compiler";
import {
  areDeclarationsCurrent,
  getDeclarationsPath,
  type OnDependency,
  readKernelFile,
  updateDeclarations,
} from "@ndrange/unplugin/declarations";
import { printDiagnostics } from "../diagnostics.ts";
import { exitCodes, raiseExitCode, reportError, UsageError } from "../exit.ts";
import { type BuildFlags, readSource, toBuildSettings } from "../source.ts";
import { findSourceFiles } from "../source-files.ts";

export interface TypesFlags extends BuildFlags {
  readonly check?: boolean;
  readonly watch?: boolean;
}

/** Prints the path of each file written. A failure does not stop the remaining files. */
export async function runTypesCommand(paths: readonly string[], flags: TypesFlags): Promise<void> {
  const listFiles = (): Promise<string[]> => collectSourceFiles(paths);
  const processFile = async (file: string, onDependency?: OnDependency): Promise<void> => {
    try {
      declareFile(file, flags, onDependency);
    } catch (error) {
      reportError(error instanceof BuildOptionsError ? new UsageError(error.message) : error);
    }
  };
  if (flags.watch) return (await import("../watch-sources.ts")).watchSources(paths, listFiles, processFile);
  for (const file of await listFiles()) await processFile(file);
}

async function collectSourceFiles(paths: readonly string[]): Promise<string[]> {
  const lists = await Promise.all(paths.map((path) => findSourceFiles(path).catch(reportError)));
  return [...new Map(lists.flatMap((files) => files ?? []).map((file) => [resolve(file), file])).values()];
}

function declareFile(file: string, flags: TypesFlags, onDependency?: OnDependency): void {
  // Throws `UsageError` if the file is unreadable.
  readSource(file);
  const { diagnostics, built } = readKernelFile(file, toBuildSettings(flags), onDependency);
  if (!built) {
    printDiagnostics(diagnostics);
    raiseExitCode(exitCodes.failure);
  } else if (!flags.check) {
    if (updateDeclarations(file, built)) console.log(getDeclarationsPath(file));
  } else if (!areDeclarationsCurrent(file, built)) {
    console.error(`ndrange: ${getDeclarationsPath(file)} is missing or out of date; run ndrange types`);
    raiseExitCode(exitCodes.failure);
  }
}
