import * as scenarios from "./scenarios.ts";

/** Runs a scenario in a Web Worker. */
function runInWorker(name: string, ...args: unknown[]): Promise<unknown> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage({ name, args });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => ("error" in data ? reject(data.error) : resolve(data.value));
    worker.onerror = ({ message }) => reject(new Error(message));
  }).finally(() => worker.terminate());
}

Object.assign(globalThis, { app: { ...scenarios, runInWorker } });
