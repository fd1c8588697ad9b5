/**
 * Dawn aborts the whole process when a thread ends while one of its promises is pending: each has a finalizer that
 * does so, and Node runs those when it frees a worker. `terminate()` gives the worker no chance to settle them first.
 * So a worker thread never loads Dawn. It drives one in a child process, through proxies of WebGPU's objects.
 */
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { GpuProcess } from "./connection.ts";
import { createGpuProxy } from "./proxies.ts";

type AdapterSource = Pick<GPU, "requestAdapter">;

let current: { readonly host: GpuProcess; readonly gpu: AdapterSource } | undefined;

/** Rejects if Dawn does not load. `flags` are for the `create` of the "webgpu" package. */
export async function connectToGpu(flags: readonly string[]): Promise<AdapterSource> {
  await ensureProcess(flags);
  return { requestAdapter: async (options) => (await ensureProcess(flags)).requestAdapter(options) };
}

/** Starts the thread's process, or a new one if that has stopped. */
async function ensureProcess(flags: readonly string[]): Promise<AdapterSource> {
  if (!current || current.host.failure) {
    const host = new GpuProcess(pathToFileURL(createRequire(import.meta.url).resolve("webgpu")).href, flags);
    current = { host, gpu: createGpuProxy(host) };
  }
  const { host, gpu } = current;
  await host.ready;
  return gpu;
}
