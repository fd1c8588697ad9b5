import { resolve } from "node:path";
import { BuildOptionsError, type Diagnostic, getOutermostSpan, getSpanLocation, type Span } from "@ndrange/compiler";
import { readInclude } from "@ndrange/core";
import {
  analyse,
  explainSource,
  type KernelExplanation,
  type KernelMemory,
  localMemoryReport,
  renderExplanations,
  renderLocalMemory,
} from "@ndrange/language-server/analysis";
import { createBuildOptions, findProjectFile, JsonError } from "@ndrange/launch/project";
import { defaultTarget } from "ndrange/target-names";
import { resolveTarget } from "ndrange/targets";
import { printDiagnostics } from "../diagnostics.ts";
import { exitCodes, raiseExitCode, reportError, UsageError } from "../exit.ts";
import type { PassFlags } from "../inspect-passes.ts";
import { type BuildFlags, readSource, toBuildSettings } from "../source.ts";
import { findSourceFiles } from "../source-files.ts";

export interface CheckFlags extends BuildFlags, PassFlags {
  readonly target?: string;
  readonly device?: string;
  readonly json?: boolean;
  readonly localMemory?: boolean;
  readonly explain?: boolean;
}

interface FileCheckResult {
  readonly target: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly localMemory: readonly KernelMemory[];
  readonly explanations?: readonly KernelExplanation[];
}

/** Prints nothing for a clean file. An unreadable file does not stop the remaining files from being checked. */
export async function runCheckCommand(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const entries: object[] = [];
  const seenFiles = new Set<string>();
  const seenErrors = new Set<string>();

  function recordFileError(file: string, error: unknown): void {
    const { message } = error as Error;
    // Deduplicate, since an invalid project file or flag fails for every source file.
    if (!seenErrors.has(message)) reportError(error instanceof BuildOptionsError ? new UsageError(message) : error);
    seenErrors.add(message);
    const location =
      error instanceof JsonError ? { file: error.file, line: error.line, column: error.column } : { file };
    const diagnostic = { severity: "error", message: error instanceof JsonError ? error.reason : message, ...location };
    entries.push({ file, diagnostics: [{ ...diagnostic, notes: [] }], localMemory: [] });
  }

  for (const path of paths) {
    for (const file of (await findSourceFiles(path).catch((error) => recordFileError(path, error))) ?? []) {
      if (seenFiles.has(resolve(file))) continue;
      seenFiles.add(resolve(file));
      const checked = await checkFile(file, flags).catch((error) => recordFileError(file, error));
      if (!checked) continue;
      if (flags.json) entries.push({ file, ...checked, diagnostics: checked.diagnostics.map(toJsonDiagnostic) });
      else printCheckResult(checked, flags);
    }
  }
  if (flags.json) console.log(JSON.stringify({ files: entries }, undefined, 2));
}

async function checkFile(file: string, flags: CheckFlags): Promise<FileCheckResult> {
  const source = readSource(file);
  const project = findProjectFile(file) ? (await import("../project.ts")).findProject(file) : undefined;
  const target = flags.target ?? flags.device ?? project?.target ?? defaultTarget;
  const build = createBuildOptions(file, project ?? {}, toBuildSettings(flags));
  const resolved = await resolveTarget(target);
  const analysis = analyse(source, { ...build, target: resolved, resolveInclude: readInclude });
  const { diagnostics } = analysis;
  const localMemory = localMemoryReport(analysis);
  const isOverLimit = flags.localMemory && localMemory.some(({ size, limit }) => size > limit);
  const hasErrors = diagnostics.some(({ severity }) => severity === "error");
  if (isOverLimit || hasErrors) raiseExitCode(exitCodes.failure);
  if (!hasErrors && (flags.dumpIr !== undefined || flags.timePasses)) {
    const { inspectPasses } = await import("../inspect-passes.ts");
    await inspectPasses(source, { ...build, resolveInclude: readInclude }, resolved.target.name, flags);
  }
  const explanations = flags.explain
    ? await explainSource(source, { ...build, resolveInclude: readInclude })
    : undefined;
  return { target, diagnostics, localMemory, explanations };
}

function printCheckResult({ diagnostics, localMemory, explanations }: FileCheckResult, flags: CheckFlags): void {
  printDiagnostics(diagnostics);
  if (flags.localMemory) process.stdout.write(renderLocalMemory(localMemory));
  if (explanations) process.stdout.write(renderExplanations(explanations));
}

function toJsonDiagnostic({ severity, message, span, notes }: Diagnostic): object {
  const plainNotes = notes.map((note) => ({ message: note.message, ...(note.span && getJsonRange(note.span)) }));
  return { severity, message, ...getJsonRange(span), notes: plainNotes };
}

function getJsonRange(span: Span): object {
  const { file, end } = getOutermostSpan(span);
  const { line: endLine, column: endColumn } = file.getLocation(end);
  return { ...getSpanLocation(span), endLine, endColumn };
}
