import { mayHaveNvidiaGpu } from "@ndrange/backend-opencl/presence";
import { mayHaveGpu } from "@ndrange/backend-webgpu/presence";
import { type Adapter, registerAdapter, registerExtension } from "@ndrange/core";
import { standardExtensions } from "@ndrange/extensions";

export * from "@ndrange/core";
export * from "@ndrange/extensions";

for (const extension of standardExtensions) registerExtension(extension);

/** Registers an adapter whose module is loaded only when its device is listed or selected. */
function registerLazily(name: string, load: () => Promise<Adapter>, mayBeDefault?: Adapter["mayBeDefault"]): void {
  registerAdapter({ name, discover: async () => (await load()).discover(), mayBeDefault });
}

registerLazily("cpu", async () => (await import("@ndrange/backend-cpu")).cpuAdapter);
// The first adapter with a GPU gives the default device. A browser has no OpenCL to list as missing.
if ("process" in globalThis)
  registerLazily("opencl", async () => (await import("@ndrange/backend-opencl")).openclAdapter, mayHaveNvidiaGpu);
registerLazily("webgpu", async () => (await import("@ndrange/backend-webgpu")).webgpuAdapter, mayHaveGpu);
registerLazily(
  "check",
  async () => (await import("@ndrange/backend-check")).checkAdapter,
  async () => false,
);
