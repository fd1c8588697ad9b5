import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Launch } from "@ndrange/launch";
import { Range, Uri, WorkspaceEdit, window, workspace } from "vscode";
import type { Runner } from "../runner/process.ts";
import { type Job, launchSuffix } from "../runner/protocol.ts";
import { showInSourceGroup } from "./documents.ts";

/**
 * Prompts for a file name in the job's directory, so that relative paths in `launch` stay valid. Writes through the
 * editor, which preserves encoding, unsaved comments and undo history. Returns the path, or undefined if the user
 * cancels.
 */
export async function saveLaunch(job: Job, launch: Launch, runner: Runner): Promise<string | undefined> {
  if (!existsSync(resolve(job.directory, launch.source))) {
    throw new Error("Save the kernel's file first, and run it from there.");
  }
  const value = job.launchFile ? basename(job.launchFile.path) : `${launch.kernel}${launchSuffix}`;
  const name = await window.showInputBox({
    prompt: `The launch file's name, in ${job.directory}`,
    value,
    valueSelection: [0, value.length - launchSuffix.length],
    validateInput: (name) => validateFileName(name, job),
  });
  if (name === undefined) return undefined;

  const uri = Uri.file(join(job.directory, name));
  const existing = existsSync(uri.fsPath) ? await workspace.openTextDocument(uri) : undefined;
  const text = await runner.formatLaunchFile(existing?.getText(), launch);
  const edit = new WorkspaceEdit();
  if (existing) edit.replace(uri, new Range(0, 0, existing.lineCount, 0), text);
  else edit.createFile(uri, { contents: Buffer.from(text) });
  const isSaved = (await workspace.applyEdit(edit)) && (!existing?.isDirty || (await existing.save()));
  if (!isSaved) throw new Error(`${uri.fsPath} could not be written.`);
  await showInSourceGroup({ uri });
  return uri.fsPath;
}

/** Allows overwriting only the launch file that the run came from, to protect inputs and other launch files. */
function validateFileName(name: string, { directory, launchFile }: Job): string | undefined {
  if (!name.endsWith(launchSuffix)) return `The name must end in ${launchSuffix}`;
  if (/[/\\]/.test(name)) return "Give a name without a directory";
  const path = join(directory, name);
  return path !== launchFile?.path && existsSync(path) ? `${name} exists already` : undefined;
}
