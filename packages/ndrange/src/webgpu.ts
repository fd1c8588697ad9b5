/**
 * `ndrange/webgpu`: separate from the main entry, so that only applications that share a GPU load its backend eagerly.
 */
export { adoptGpuDevice, flushGpu, gpuBufferOf, gpuDeviceOf, wrapGpuBuffer } from "@ndrange/backend-webgpu";
