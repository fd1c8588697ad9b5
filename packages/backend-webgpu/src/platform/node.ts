import { isMainThread } from "node:worker_threads";
import { getSiblingPath, type Unavailable } from "@ndrange/core";

export { runWithPolling } from "./poll-scheduler.ts";

/** Dawn crashes the process if its instance is collected while a device exists, so the instance is kept in a global. */
const instanceKey = Symbol.for("ndrange.dawn");

/** Dawn quantizes timestamps to protect browser users, which would hide the duration of a short kernel. */
const dawnFlags = ["disable-dawn-features=timestamp_quantization"];

export async function loadGpu(): Promise<Pick<GPU, "requestAdapter"> | Unavailable> {
  const holder = globalThis as { [instanceKey]?: GPU };
  try {
    if (!isMainThread) return await (await import("./remote/index.ts")).connectToGpu(dawnFlags);
    const { create } = await import("webgpu");
    holder[instanceKey] ??= create(dawnFlags);
    return holder[instanceKey];
  } catch (error) {
    const { message } = error as Error;
    return {
      reason: `the optional package "webgpu" did not load: ${message.split("\n")[0]}`,
      cure: "Run `npm install webgpu`. It has builds for Linux, macOS and Windows.",
    };
  }
}

export const noAdapter: Unavailable = {
  reason: "Dawn found no GPU",
  cure:
    "Install your GPU's driver. " +
    "Linux also needs its Vulkan driver and the loader (libvulkan1 on Debian and Ubuntu).",
};

export const jobsPath: string = getSiblingPath(import.meta.filename, "jobs");
