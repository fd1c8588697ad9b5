import { getFeatures, type ImageFormat, subGroupSizes } from "@ndrange/compiler";
import type {
  Adapter,
  AdapterDevice,
  DeviceInfo,
  DeviceLimits,
  InstructionSetSupport,
  Unavailable,
} from "./adapter.ts";
import { describeValue } from "./describe.ts";
import { getErrorMessage, NDRangeError } from "./error.ts";
import { defaultMemoryTopology, type MemoryTopology } from "./extensibility/placement.ts";
import { getExtensionNames } from "./extensibility/registry.ts";
import { type ImageLimits, imageLimits, listImageFormats } from "./images/geometry.ts";
import type { Layer } from "./layer.ts";

export class Device {
  /**
   * What the `device` option of `createContext` accepts: the name of its adapter, such as "cpu". An adapter's further
   * devices add an index, as in "opencl:1".
   */
  readonly id: string;
  readonly name: string;
  readonly type: DeviceInfo["type"];
  readonly limits: DeviceLimits;
  readonly imageLimits: ImageLimits = imageLimits;
  readonly memory: MemoryTopology;
  /** A subnormal `float` may be read or written as zero. */
  readonly flushesSubnormals: boolean;
  /** The optional features of OpenCL C 3.0 that it has, named by their macros. */
  readonly features: readonly string[];
  /** The sizes that `intel_reqd_sub_group_size` accepts. Empty if it has no sub-groups. */
  readonly subGroupSizes: readonly number[];
  /** @internal */
  readonly backend: AdapterDevice;

  constructor(id: string, backend: AdapterDevice, limits: DeviceLimits = backend.info.limits) {
    this.id = id;
    this.name = backend.info.name;
    this.type = backend.info.type;
    this.limits = limits;
    this.memory = backend.info.memory ?? defaultMemoryTopology;
    this.flushesSubnormals = !backend.target.ieeeFloats;
    this.features = getFeatures(backend.target);
    this.subGroupSizes = this.features.includes("__opencl_c_subgroups") ? subGroupSizes : [];
    this.backend = backend;
  }

  /** On `cpu`: the values that `instructionSet` may have on this machine. */
  get instructionSets(): InstructionSetSupport | undefined {
    return this.backend.info.instructionSets;
  }

  /** Its language extensions, then the registered extensions that it supports. */
  get extensions(): readonly string[] {
    return [...this.languageExtensions, ...getExtensionNames(this)];
  }

  /** Those of `extensions` that extend OpenCL C, and so define a macro. */
  get languageExtensions(): readonly string[] {
    return this.backend.target.extensions;
  }

  /** Each works with every type of image, and with every access. */
  get imageFormats(): ImageFormat[] {
    return listImageFormats();
  }
}

/** Returns `device` with the limits that `layers` impose. */
export function applyLayerLimits(layers: readonly Layer[], device: Device): Device {
  const limits = layers.reduceRight((current, layer) => layer.lowerLimits?.(current) ?? current, device.limits);
  return limits === device.limits ? device : new Device(device.id, device.backend, limits);
}

/** Returns `device` with `cl_khr_fp64`, if it has `double` in software. */
export function advertiseSoftwareDouble(device: Device): Device {
  const { backend } = device;
  const { extensions, softwareFloats } = backend.target;
  if (!softwareFloats || extensions.includes("cl_khr_fp64")) return device;
  const target = { ...backend.target, extensions: [...extensions, "cl_khr_fp64"].sort() };
  return new Device(device.id, { info: backend.info, target, open: (options) => backend.open(options) }, device.limits);
}

export interface MissingDevice extends Unavailable {
  readonly id: string;
}

type Discovery = readonly [Device, ...Device[]] | readonly [MissingDevice];

interface Registration {
  readonly adapter: Adapter;
  discovery?: Promise<Discovery>;
}

const registrations = new Map<string, Registration>();

/** Registers `adapter` under its name, replacing any adapter with that name. */
export function registerAdapter(adapter: Adapter): void {
  registrations.set(adapter.name, { adapter });
}

/** The devices that can be used here. */
export async function getDevices(): Promise<Device[]> {
  return (await discoverAll()).filter((found) => found instanceof Device);
}

/** The adapters that have no device here, each with a `reason` and a `cure`. */
export async function getMissingDevices(): Promise<MissingDevice[]> {
  return (await discoverAll()).filter((found) => "reason" in found);
}

export async function selectDevice(requested: string | Device | undefined): Promise<Device> {
  if (requested instanceof Device) return requested;
  if (requested === undefined) return selectDefaultDevice();
  const registration = registrations.get(requested) ?? registrations.get(String(requested).replace(/:\d+$/, ""));
  if (!registration) {
    const names = [...registrations.keys()].map(describeValue).join(", ") || "none is registered";
    const expected = `a Device or an adapter's name (${names})`;
    const message = `createContext: device is ${describeValue(requested)}, but must be ${expected}`;
    throw new NDRangeError(typeof requested === "string" ? "DEVICE_NOT_FOUND" : "INVALID_DEVICE", message);
  }
  const discovery = await discoverCached(registration);
  const found = discovery[Number(requested.slice(registration.adapter.name.length + 1))];
  if (found instanceof Device) return found;
  const [first] = discovery;
  const problem =
    first instanceof Device
      ? `no "${requested}" device; there are ${discovery.map(({ id }) => `"${id}"`).join(", ")}`
      : describeMissingDevice(first);
  throw new NDRangeError("DEVICE_NOT_FOUND", `createContext: there is ${problem}`);
}

function describeMissingDevice({ id, reason, cure }: MissingDevice): string {
  return `no "${id}" device.\nReason: ${reason}\nCure: ${cure}`;
}

/**
 * Selects the first hardware GPU in the order of registration, so that no later adapter is loaded. A software GPU is
 * never selected: it is slower than the CPU that it runs on.
 */
async function selectDefaultDevice(): Promise<Device> {
  const missing: string[] = [];
  let cpu: Device | undefined;
  for (const registration of [...registrations.values()]) {
    if (!(await mayBeDefault(registration.adapter))) continue;
    for (const found of await discoverCached(registration)) {
      if (!(found instanceof Device)) missing.push(`There is ${describeMissingDevice(found)}`);
      else if (found.backend.info.isOptIn) continue;
      else if (found.type === "gpu") return found;
      else if (found.type === "cpu") cpu ??= found;
    }
  }
  if (cpu) return cpu;
  const message = ["createContext: no registered adapter has a hardware GPU or a CPU", ...missing].join("\n");
  throw new NDRangeError("DEVICE_NOT_FOUND", message);
}

/** A failure counts as true, so that `discover` reports the broken backend. */
async function mayBeDefault(adapter: Adapter): Promise<boolean> {
  return (await adapter.mayBeDefault?.().catch(() => true)) ?? true;
}

async function discoverAll(): Promise<(Device | MissingDevice)[]> {
  return (await Promise.all([...registrations.values()].map(discoverCached))).flat();
}

function discoverCached(registration: Registration): Promise<Discovery> {
  registration.discovery ??= discoverDevice(registration.adapter);
  return registration.discovery;
}

async function discoverDevice(adapter: Adapter): Promise<Discovery> {
  const id = adapter.name;
  try {
    const found = await adapter.discover();
    if ("reason" in found) return [{ id, reason: found.reason, cure: found.cure }];
    const others = found.otherDevices?.map((device, index) => new Device(`${id}:${index + 1}`, device)) ?? [];
    return [new Device(id, found), ...others];
  } catch (thrown) {
    // One broken backend must not hide the others.
    const reason = `Its backend failed: ${getErrorMessage(thrown)}`;
    return [{ id, reason, cure: "Reinstall it, or use another device." }];
  }
}
