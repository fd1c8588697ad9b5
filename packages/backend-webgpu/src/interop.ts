/** Shares a device and its buffers with an application that uses WebGPU itself. */
import {
  type BufferOptions,
  type Context,
  Device,
  type DeviceBuffer,
  getAdapterContext,
  getBufferMemory,
  NDRangeError,
} from "@ndrange/core";
import { describeDevice } from "./adapter.ts";
import type { GpuContext } from "./context.ts";
import type { GpuMemory } from "./memory/gpu-memory.ts";
import { selectTarget } from "./target.ts";

/**
 * Returns a device for `createContext` that runs on the application's `device`, within its limits, and never destroys
 * it.
 */
export function adoptGpuDevice(device: GPUDevice): Device {
  if (typeof device?.createComputePipeline !== "function") {
    throw new NDRangeError("INVALID_DEVICE", "adoptGpuDevice: device must be a GPUDevice");
  }
  const info = describeDevice(device.adapterInfo, device.limits);
  return new Device("webgpu", {
    info,
    target: selectTarget(device.adapterInfo),
    async open({ specialise }) {
      const { GpuContext } = await import("./context.ts");
      return new GpuContext(device, info, { adopted: true, specialise });
    },
  });
}

export function gpuDeviceOf(context: Context): GPUDevice {
  return getGpuContext("gpuDeviceOf", context).sharing.device;
}

/** Creates a buffer backed by the application's `buffer`. Releasing it does not destroy the `GPUBuffer`. */
export function wrapGpuBuffer(
  context: Context,
  buffer: GPUBuffer,
  flags: Pick<BufferOptions, "access" | "hostAccess"> = {},
): DeviceBuffer {
  const memory = getGpuContext("wrapGpuBuffer", context).sharing.wrap(buffer);
  return context.createBuffer({ ...flags, memory });
}

/** The `GPUBuffer` range that backs `buffer`. The `GPUBuffer` may be larger, and lives as long as `buffer`. */
export function gpuBufferOf(buffer: DeviceBuffer): Required<GPUBufferBinding> {
  const memory = getBufferMemory("gpuBufferOf", buffer);
  const { sharing } = getGpuContext("gpuBufferOf", buffer.context);
  return { buffer: sharing.expose(memory as GpuMemory), offset: buffer.offset, size: buffer.size };
}

/** Submits the batched commands, so that the application's next submission follows them. */
export function flushGpu(context: Context): void {
  getGpuContext("flushGpu", context).sharing.flush();
}

function getGpuContext(call: string, context: Context): GpuContext {
  const backend = getAdapterContext(call, context);
  // Not `instanceof`: the class is loaded only when a context is opened.
  if ("sharing" in backend) return backend as GpuContext;
  throw new NDRangeError("INVALID_CONTEXT", `${call}: the context's device is "${context.device.id}", not "webgpu"`);
}
