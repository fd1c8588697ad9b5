/**
 * WebGPU does not report which subgroup sizes a shader may request, nor how many subgroups a workgroup may have. Only
 * creating a pipeline shows it.
 */
import type { DeviceSubGroups } from "@ndrange/gpu-common";
import { layOutSubGroups } from "../wgsl/sub-groups.ts";
import { Pipeline } from "./pipeline.ts";
import type { Recorder } from "./recorder.ts";

/** A ballot must fit one word. */
const maximumSize = 32;

const probes = new WeakMap<GPUDevice, Promise<void>>();
const results = new WeakMap<GPUDevice, DeviceSubGroups>();

/** The subgroups that shaders may request from `device`, if any. Undefined until `probeSubGroups` has resolved. */
export function findDeviceSubGroups(device: GPUDevice): DeviceSubGroups | undefined {
  return results.get(device);
}

/** Tests the recorder's device, once. If it refuses every request, sub-groups are emulated. */
export function probeSubGroups(recorder: Recorder): Promise<void> {
  return probes.getOrInsertComputed(recorder.device, async (device) => {
    for (const request of listRequests(device)) {
      if (!(await isAccepted(recorder, request))) continue;
      results.set(device, request);
      return;
    }
  });
}

/** In order of preference. */
function* listRequests({ features, adapterInfo, limits }: GPUDevice): Generator<DeviceSubGroups> {
  // Without `navigator.gpu` the device is Dawn's, which has this language feature.
  const hasIds = globalThis.navigator?.gpu?.wgslLanguageFeatures.has("subgroup_id") ?? true;
  // Only `@subgroup_size` fixes a shader's subgroup size and makes every subgroup full.
  if (!hasIds || !features.has("subgroup-size-control")) return;
  const { subgroupMinSize = Infinity, subgroupMaxSize = 0 } = adapterInfo;
  const threadLimit = Math.min(limits.maxComputeWorkgroupSizeX, limits.maxComputeInvocationsPerWorkgroup);
  for (let size = Math.min(maximumSize, subgroupMaxSize); size >= subgroupMinSize; size /= 2) {
    for (let count = Math.floor(threadLimit / size); count > 0; count >>= 1)
      yield { size, maximumThreads: count * size };
  }
}

async function isAccepted(recorder: Recorder, { size, maximumThreads }: DeviceSubGroups): Promise<boolean> {
  const { directives, attributes, inputs } = layOutSubGroups([maximumThreads, 1, 1], size);
  const code = `${directives.join("\n")}\n@compute ${attributes} fn main(${inputs.join(", ")}) {}`;
  return Pipeline.createInBackground(recorder, { title: "a probe", code, slotSize: 16, writable: [] }).then(
    () => true,
    () => false,
  );
}
