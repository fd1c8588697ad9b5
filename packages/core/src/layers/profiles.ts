import type { DeviceLimits } from "../adapter.ts";

export type LimitProfile = "webgpu-minimum" | "webgpu-compatibility";

/** What WebGPU guarantees at each feature level. A buffer is bound whole, so its limit is that of a binding. */
export const limitProfiles: Readonly<Record<LimitProfile, Partial<DeviceLimits>>> = {
  "webgpu-minimum": {
    localMemorySize: 16_384,
    maxWorkGroupSize: 256,
    maxWorkItemSizes: [256, 256, 64],
    maxBufferSize: 134_217_728,
  },
  "webgpu-compatibility": {
    localMemorySize: 16_384,
    maxWorkGroupSize: 128,
    maxWorkItemSizes: [128, 128, 64],
    maxBufferSize: 134_217_728,
  },
};
