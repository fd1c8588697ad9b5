import "../../polyfills.ts";
import { Worker } from "node:worker_threads";
import { updateLaunchText } from "@ndrange/launch";
import { RunSession } from "@ndrange/launch/session";
import { getSlice } from "@ndrange/views/slices";
import { createBirpc } from "birpc";
import { codec } from "../../codec.ts";
import type { RunnerApi, RunnerEvents } from "../protocol.ts";
import { chooseJob } from "./choose-job.ts";
import { electronGpuUnavailable, listDevices, withholdGpu } from "./devices.ts";
import { createRunHost, saveResult } from "./runs.ts";

new Worker(new URL("./watchdog.mjs", import.meta.url));
if (process.versions.electron) withholdGpu(electronGpuUnavailable);

const session = new RunSession();
const events: RunnerEvents = {
  onProgress: (progress) => void editor.onProgress.asEvent(progress),
  onInputs: (paths) => void editor.onInputs.asEvent(paths),
};
const api: RunnerApi = {
  withholdGpu,
  listDevices,
  chooseJob,
  run: (job, request, unsavedTexts) => session.run(request, createRunHost(job, unsavedTexts, events)),
  abort: () => session.abort(),
  slice: (request) => getSlice(session.getMemory(request), request.query),
  saveResult: (job, request, path) => saveResult(session, job, request, path),
  dropResults: () => session.dropResults(),
  formatLaunchFile: updateLaunchText,
  generateWgsl: async (job, unsavedTexts) => (await import("./wgsl.ts")).generateJobWgsl(job, unsavedTexts),
  listCases: async () => (await import("./conformance.ts")).listCases(),
  runCase: async (id, device, mode) => (await import("./conformance.ts")).runOneCase(id, device, mode),
};

const editor = createBirpc<RunnerEvents, RunnerApi>(api, {
  ...codec,
  post: (message) => process.send?.(message),
  on: (listener) => process.on("message", listener),
});
