import { join } from "node:path";
import type { ExportRequest } from "@ndrange/views";
import { Uri, window } from "vscode";
import type { Runner } from "../runner/process.ts";
import type { Job } from "../runner/protocol.ts";

/** Prompts for a path, whose extension selects the format. The runner writes the file, since it has the bytes. */
export async function saveResult(job: Job, request: ExportRequest, runner: Runner): Promise<void> {
  const { name, image } = request;
  const uri = await window.showSaveDialog({
    title: `Save ${name}`,
    defaultUri: Uri.file(join(job.directory, `${name}.${image ? "png" : "npy"}`)),
  });
  if (!uri) return;
  await runner.saveResult(job, request, uri.fsPath);
  window.setStatusBarMessage(`Saved ${uri.fsPath}`, 5000);
}
