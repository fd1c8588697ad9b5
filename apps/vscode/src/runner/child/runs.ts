/** Supplies a `RunSession` with the files on disk and the editor's unsaved text. */
import { resolve } from "node:path";
import { collectInputFiles, runLaunchFrom, saveMemory, saveOutputs } from "@ndrange/launch/node";
import type { RunHost, RunSession } from "@ndrange/launch/session";
import { type ExportRequest, getExportedMemory } from "@ndrange/views/slices";
import type { Job, RunnerEvents, UnsavedTexts } from "../protocol.ts";
import { compileJob, getSourcePath } from "./source.ts";

export function createRunHost(job: Job, unsavedTexts: UnsavedTexts, editor: RunnerEvents): RunHost {
  const { directory } = job;
  const sourcePath = getSourcePath(job);
  const hasOtherUnsavedFiles = Object.keys(unsavedTexts).some((path) => path !== sourcePath);
  // Error locations are resolved against the file on disk, so omit a launch file with unsaved changes.
  const launchFile = job.launchFile && !(job.launchFile.path in unsavedTexts) ? job.launchFile.path : undefined;
  return {
    runLaunch(launch, options) {
      const { target } = options.context.device.backend;
      const headers = hasOtherUnsavedFiles ? compileJob(job, unsavedTexts, target).headers : undefined;
      return runLaunchFrom(launch, {
        ...options,
        folder: directory,
        launchFile,
        source: unsavedTexts[sourcePath],
        build: { files: headers },
        onStart(start): void {
          const inputs = collectInputFiles(start, directory, Object.keys(headers ?? {}));
          editor.onInputs([...inputs.values()].map((path) => resolve(path)));
          options.onStart?.(start);
        },
      });
    },
    saveOutputs: async (result) => result.device.id !== "check" && saveOutputs(result, directory),
    onProgress: editor.onProgress,
  };
}

export function saveResult(session: RunSession, job: Job, request: ExportRequest, path: string): Promise<void> {
  const memory = getExportedMemory(session.getMemory(request), request.image);
  return saveMemory(session.getResult(request.run), memory, path, job.directory);
}
