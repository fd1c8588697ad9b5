import type { Worker } from "node:worker_threads";
import { restoreDiagnostics } from "@ndrange/compiler";
import { buildThreadPath } from "#platform";
import { getErrorMessage, NDRangeError } from "../error.ts";
import { startWorker } from "../platform/worker.ts";
import type { ThreadRequest, ThreadResponse } from "./messages.ts";

let worker: Worker | undefined;
let lastRequest: Promise<unknown> = Promise.resolve();

/** Resolves with the serialized output. Requests run one at a time, so a crash fails only the one that caused it. */
export async function runOnBuildThread(request: ThreadRequest): Promise<Uint8Array> {
  const pending = lastRequest.then(() => sendRequest(request));
  lastRequest = pending.catch(() => {});
  const response = await pending;
  if ("output" in response) return response.output;
  const { code, message, diagnostics } = response;
  restoreDiagnostics(diagnostics ?? []);
  throw new NDRangeError(code, message, { diagnostics });
}

function sendRequest(request: ThreadRequest): Promise<ThreadResponse> {
  const thread = getWorker();
  const { promise, resolve, reject } = Promise.withResolvers<ThreadResponse>();
  const fail = (cause: unknown): void =>
    reject(new NDRangeError("OUT_OF_RESOURCES", `the build thread died: ${getErrorMessage(cause)}`, { cause }));
  const handleExit = (status: number): void => fail(`it exited with status ${status}`);
  thread.postMessage(request);
  thread.on("message", resolve).on("error", fail).on("exit", handleExit).ref();
  return promise.finally(() => thread.off("message", resolve).off("error", fail).off("exit", handleExit).unref());
}

function getWorker(): Worker {
  if (worker) return worker;
  const started = startWorker(buildThreadPath, { name: "ndrange builder" });
  const forget = (): void => {
    if (worker === started) worker = undefined;
  };
  worker = started.on("error", forget).on("exit", forget);
  return worker;
}
