/** Resolves a target's name to its features and limits, without opening a device. */
import type { Target } from "@ndrange/compiler";
import { type Adapter, type DeviceLimits, type LimitProfile, limitProfiles } from "@ndrange/core";
import { type TargetChoice, type TargetName, targetChoices } from "./target-names.ts";

export type GroupLimits = Pick<DeviceLimits, "localMemorySize" | "maxWorkGroupSize" | "maxWorkItemSizes">;

/** A compilation target and the limits to check kernels against. Plain data. */
export interface AnalysisTarget {
  readonly label: string;
  readonly target: Target;
  readonly limits: GroupLimits;
}

type Device = Omit<AnalysisTarget, "label">;

/** Each loads only the backend that it needs, and opens no device. */
const deviceLoaders: Readonly<Record<TargetName, () => Promise<Device>>> = {
  portable: loadPortableDevice,
  cpu: async () => discoverDevice((await import("@ndrange/backend-cpu")).cpuAdapter),
  check: async () => discoverDevice((await import("@ndrange/backend-check")).checkAdapter),
  webgpu: () => loadWebgpuProfile("webgpu-minimum"),
  "webgpu-minimum": () => loadWebgpuProfile("webgpu-minimum"),
  "webgpu-compatibility": () => loadWebgpuProfile("webgpu-compatibility"),
};

/** Rejects if `choice` is a name that is not in `targetChoices`. */
export async function resolveTarget(choice: TargetChoice): Promise<AnalysisTarget> {
  if (typeof choice !== "string") return choice;
  const named = targetChoices.find(({ name }) => name === choice);
  if (!named) throw createUnknownTargetError(choice);
  return { label: named.label, ...(await deviceLoaders[named.name]()) };
}

/** Loads every named target, and returns a synchronous lookup that throws for an unknown name. */
export async function loadTargets(): Promise<(name: string) => AnalysisTarget> {
  const targets = await Promise.all(targetChoices.map(({ name }) => resolveTarget(name)));
  return (name) => {
    const target = targets[targetChoices.findIndex((choice) => choice.name === name)];
    if (!target) throw createUnknownTargetError(name);
    return target;
  };
}

export function createUnknownTargetError(choice: unknown): Error {
  const names = targetChoices.map(({ name }) => name).join(", ");
  return new Error(`there is no target ${JSON.stringify(choice)}; the targets are ${names}`);
}

async function discoverDevice(adapter: Adapter): Promise<Device> {
  const device = await adapter.discover();
  if ("reason" in device) throw new Error(`there is no ${adapter.name} device: ${device.reason}`);
  return { target: device.target, limits: device.info.limits };
}

async function loadWebgpuProfile(profile: LimitProfile): Promise<Device> {
  const { webgpuTarget } = await import("@ndrange/backend-webgpu/target");
  return { target: webgpuTarget, limits: limitProfiles[profile] as GroupLimits };
}

/** Combines the CPU's features with WebGPU's limits and local memory accounting. */
async function loadPortableDevice(): Promise<Device> {
  const [cpu, gpu] = await Promise.all([deviceLoaders.cpu(), deviceLoaders.webgpu()]);
  const { needsUniformBarriers, localMemoryUnit } = gpu.target;
  return { target: { ...cpu.target, needsUniformBarriers, localMemoryUnit }, limits: gpu.limits };
}
