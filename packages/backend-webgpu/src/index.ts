export { webgpuAdapter } from "./adapter.ts";
export { adoptGpuDevice, flushGpu, gpuBufferOf, gpuDeviceOf, wrapGpuBuffer } from "./interop.ts";
export { previewWgsl } from "./preview.ts";
export { webgpuTarget } from "./target.ts";
