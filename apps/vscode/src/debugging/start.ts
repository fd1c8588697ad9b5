/** Starts debug sessions for the extension's commands. */
import { basename } from "node:path";
import type { LaunchArguments } from "@ndrange/debug-adapter";
import type { LaunchEdits } from "@ndrange/launch/controller";
import type { DebugRequest } from "@ndrange/views";
import { debug, SourceBreakpoint, type TextDocument, Uri, workspace } from "vscode";
import type { Job } from "../runner/protocol.ts";
import { debugType } from "./register.ts";

/**
 * The debugger reads files from disk, so that its lines are those of the breakpoints. An untitled one stays unsaved.
 */
export async function saveSources(mainDocument: TextDocument): Promise<void> {
  const isSource = (document: TextDocument): boolean => document === mainDocument || document.languageId === "opencl";
  const unsaved = workspace.textDocuments.filter(
    (each) => each.isDirty && each.uri.scheme === "file" && isSource(each),
  );
  await Promise.all(unsaved.map((document) => document.save()));
}

/** Without a breakpoint in OpenCL C, it stops on entry, since the session might otherwise end at once. */
export function debugJob(job: Job, document: TextDocument, edits: LaunchEdits | undefined): Promise<void> {
  const isKernelSource = (uri: Uri): boolean =>
    /\.(?:cl|clh|ocl|h)$/.test(uri.path) || uri.toString() === document.uri.toString();
  const hasBreakpoint = debug.breakpoints.some(
    (each) => each.enabled && each instanceof SourceBreakpoint && isKernelSource(each.location.uri),
  );
  return startSession(job, document, { edits, stopOnEntry: !hasBreakpoint });
}

export function debugResult(job: Job, document: TextDocument, request: DebugRequest): Promise<void> {
  if ("lastWrite" in request) return startSession(job, document, { lastWrite: request.lastWrite });
  const { kind, isBug, location, variable, workItems } = request.finding;
  // A performance warning describes a whole warp, so it has no moment to stop at.
  if (!isBug) return startSession(job, document, { workItem: workItems[0]?.global, stopOnEntry: true });
  return startSession(job, document, { finding: { kind, line: location.line, variable } });
}

async function startSession(
  { launch, directory }: Job,
  document: TextDocument,
  args: Partial<LaunchArguments>,
): Promise<void> {
  const name = launch.kernel ?? basename(launch.source);
  const configuration = { type: debugType, request: "launch", name, program: launch.source, cwd: directory, launch };
  const isUntitled = document.uri.scheme !== "file" && document.languageId === "opencl";
  const source = isUntitled && { document: { uri: document.uri.toString(), text: document.getText() } };
  await debug.startDebugging(
    workspace.getWorkspaceFolder(Uri.file(directory)),
    { ...configuration, ...source, ...args },
    { suppressSaveBeforeStart: isUntitled },
  );
}
