import { NDRangeError, repeatBytes } from "@ndrange/core";
import type { Platform } from "../platform.ts";

export const platform: Platform = {
  repeatBytes,
  getProcessorCount: () => navigator.hardwareConcurrency,
  getProcessorName: () => "CPU",
  startThread(source, argument, onDeath) {
    const url = URL.createObjectURL(
      new Blob([`onmessage = ({ data }) => (${source})(data);`], { type: "text/javascript" }),
    );
    let worker: Worker | undefined;
    try {
      worker = new Worker(url);
      // A script that never loaded gives a bare event.
      worker.onerror = (event) => onDeath(event.message ? new Error(event.message) : createWorkerRefusedError(event));
      worker.postMessage(argument);
    } catch (cause) {
      queueMicrotask(() => onDeath(createWorkerRefusedError(cause)));
    }
    URL.revokeObjectURL(url);
    return { keepAlive: () => {}, stop: async () => worker?.terminate() };
  },
  jobsPath: "",
  detectNativeSupport: () => ({ instructionSets: [], reason: "a browser runs no native code" }),
  createNativeTier() {
    throw new Error("Internal error: a browser has no native tier");
  },
};

function createWorkerRefusedError(cause: unknown): NDRangeError {
  const message =
    "the browser refused to start the cpu device's threads. In the page's Content-Security-Policy, " +
    "add blob: to the worker-src directive, and leave out require-trusted-types-for.";
  return new NDRangeError("OUT_OF_RESOURCES", message, { cause });
}
