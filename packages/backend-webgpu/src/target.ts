import { commonExtensions, type Target } from "@ndrange/compiler";
import { preferredGroupSize } from "@ndrange/gpu-common/hardware";

export const webgpuTarget: Target = {
  name: "webgpu",
  extensions: commonExtensions,
  // WGSL's atomics are relaxed.
  features: ["__opencl_c_atomic_scope_device"],
  fusedMultiplyAdd: false,
  softwareFloats: true,
  hardwareMath: true,
  ieeeFloats: false,
  needsUniformBarriers: true,
  localMemoryUnit: 4,
  preferredGroupSize,
};

/** Only NVIDIA's own Vulkan driver has been measured. Mesa's and Direct3D's describe themselves differently. */
export function selectTarget({ vendor, description }: GPUAdapterInfo): Target {
  const isMeasured = vendor === "nvidia" && description.startsWith("NVIDIA");
  return isMeasured ? { ...webgpuTarget, preciseHardwareMath: true } : webgpuTarget;
}
