import {
  type Adapter,
  type AdapterDevice,
  type DeviceInfo,
  defaultMemoryTopology,
  NDRangeError,
  type Unavailable,
} from "@ndrange/core";
import { loadGpu, noAdapter } from "#platform";
import { mayHaveGpu } from "./presence.ts";
import { selectTarget } from "./target.ts";

/** The limits that are raised from WebGPU's guaranteed minimum to the adapter's maximum. */
const raisedLimits = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxUniformBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupSizeY",
  "maxComputeWorkgroupSizeZ",
  "maxComputeWorkgroupsPerDimension",
] as const;

const optionalFeatures = ["timestamp-query", "subgroups", "subgroup-size-control"] as GPUFeatureName[];

export const webgpuAdapter: Adapter = { name: "webgpu", discover, mayBeDefault: mayHaveGpu };

async function discover(): Promise<AdapterDevice | Unavailable> {
  const gpu = await loadGpu();
  if ("reason" in gpu) return gpu;
  const requestAdapter = (): Promise<GPUAdapter | null> => gpu.requestAdapter({ powerPreference: "high-performance" });
  let unusedAdapter = await requestAdapter();
  if (!unusedAdapter) return noAdapter;
  const info = describeDevice(unusedAdapter.info, unusedAdapter.limits);

  return {
    info,
    target: selectTarget(unusedAdapter.info),
    async open({ specialise }) {
      // A `GPUAdapter` can create only one device.
      const request = unusedAdapter ?? requestAdapter();
      unusedAdapter = null;
      const [device, { GpuContext }] = await Promise.all([requestDevice(await request), import("./context.ts")]);
      return new GpuContext(device, info, { specialise });
    },
  };
}

async function requestDevice(adapter: GPUAdapter | null): Promise<GPUDevice> {
  if (!adapter) throw new NDRangeError("DEVICE_NOT_FOUND", `createContext: ${noAdapter.reason}. ${noAdapter.cure}`);
  const requiredLimits = Object.fromEntries(raisedLimits.map((name) => [name, adapter.limits[name]]));
  const requiredFeatures = optionalFeatures.filter((feature) => adapter.features.has(feature));
  try {
    return await adapter.requestDevice({ requiredFeatures, requiredLimits });
  } catch (cause) {
    const message = `createContext: the GPU did not open: ${(cause as Error).message}`;
    throw new NDRangeError("DEVICE_NOT_FOUND", message, { cause });
  }
}

export function describeDevice(info: GPUAdapterInfo, limits: GPUSupportedLimits): DeviceInfo {
  const description = [info.vendor, info.architecture, info.device, info.description].join(" ");
  const isSoftware = info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic.render/i.test(description);
  // A buffer is bound whole, and byte offsets are 32-bit.
  const maximumBufferSize = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize, 2 ** 31);
  return {
    name: info.device.replace(/-+/g, " ").trim() || `${info.vendor} ${info.architecture}`.trim() || "WebGPU device",
    type: isSoftware ? "software-gpu" : "gpu",
    memory: { ...defaultMemoryTopology, onChip: "the constant cache, for read-only buffers" },
    limits: {
      localMemorySize: limits.maxComputeWorkgroupStorageSize,
      maxWorkGroupSize: limits.maxComputeInvocationsPerWorkgroup,
      maxWorkItemSizes: [
        limits.maxComputeWorkgroupSizeX,
        limits.maxComputeWorkgroupSizeY,
        limits.maxComputeWorkgroupSizeZ,
      ],
      maxBufferSize: maximumBufferSize - (maximumBufferSize % 16),
      // WebGPU does not report this.
      computeUnits: 1,
    },
  };
}
