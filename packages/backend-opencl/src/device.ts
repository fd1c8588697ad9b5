import type { Target } from "@ndrange/compiler";
import {
  type AdapterContext,
  type AdapterDevice,
  type DeviceInfo,
  NDRangeError,
  type OpenOptions,
} from "@ndrange/core";
import { CL, type Handle } from "./driver/api.ts";
import type { Driver } from "./driver/driver.ts";
import { SharedContext } from "./driver/shared-context.ts";
import { maximumBufferSize, paddingSize } from "./source/memory-model.ts";
import { createTarget, type DriverCapabilities } from "./target.ts";

/** A CPU driver keeps a group's local memory and registers on one thread's stack, and may report far larger limits. */
const maximumLocalMemorySize = 256 * 1024;
const maximumGroupSize = 1024;

/** Why the backend cannot use the device `handle`, or undefined if it can. */
export function findObstacle(driver: Driver, handle: Handle): string | undefined {
  const getText = (parameter: number): string => driver.queryText("clGetDeviceInfo", handle, parameter);
  const isSet = (parameter: number): boolean => driver.queryInteger("clGetDeviceInfo", handle, parameter) !== 0;
  const name = getText(CL.DEVICE_NAME);
  if (!isSet(CL.DEVICE_AVAILABLE)) return `${name} is not available`;
  if (/^OpenCL 1\.[01]\b/.test(getText(CL.DEVICE_VERSION))) return `${name} lacks OpenCL 1.2`;
  if (!isSet(CL.DEVICE_COMPILER_AVAILABLE)) return `${name} has no compiler`;
  if (!isSet(CL.DEVICE_ENDIAN_LITTLE)) return `${name} is big-endian`;
  const hasInt64 =
    getText(CL.DEVICE_PROFILE) === "FULL_PROFILE" || getText(CL.DEVICE_EXTENSIONS).includes("cles_khr_int64");
  return hasInt64 ? undefined : `${name} lacks 64-bit integers`;
}

export class OpenclDevice implements AdapterDevice {
  readonly driver: Driver;
  readonly handle: Handle;
  readonly info: DeviceInfo;
  readonly target: Target;
  readonly capabilities: DriverCapabilities;
  /** Creating a `cl_context` takes up to 300 ms, so all contexts share one. Each has its own command queues. */
  private sharedContext: SharedContext | undefined;

  constructor(driver: Driver, handle: Handle) {
    this.driver = driver;
    this.handle = handle;
    const getText = (parameter: number): string => driver.queryText("clGetDeviceInfo", handle, parameter);
    const getInteger = (parameter: number): number => driver.queryInteger("clGetDeviceInfo", handle, parameter);
    const itemSizes = driver.query("clGetDeviceInfo", handle, CL.DEVICE_MAX_WORK_ITEM_SIZES);
    const getItemSize = (axis: number): number =>
      Math.min(maximumGroupSize, Number(itemSizes.readBigUInt64LE(8 * axis)));
    const isCpu = (BigInt(getInteger(CL.DEVICE_TYPE)) & CL.DEVICE_TYPE_CPU) !== 0n;
    // PoCL's CUDA device has the same vendor, but another compiler.
    const isNvidia =
      getText(CL.DEVICE_VENDOR).startsWith("NVIDIA") && /^OpenCL \S+ CUDA$/.test(getText(CL.DEVICE_VERSION));
    this.capabilities = {
      isNvidia,
      computeCapability: isNvidia
        ? 10 * getInteger(CL.DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) + getInteger(CL.DEVICE_COMPUTE_CAPABILITY_MINOR_NV)
        : undefined,
      isPocl: /\bpocl\b/i.test(getText(CL.DEVICE_VERSION)),
      isCpu,
      extensions: getText(CL.DEVICE_EXTENSIONS).split(/\s+/),
      floatConfiguration: getInteger(CL.DEVICE_SINGLE_FP_CONFIG),
      maximumParameterSize: getInteger(CL.DEVICE_MAX_PARAMETER_SIZE),
    };
    this.target = createTarget(this.capabilities);
    const allocationLimit = getInteger(CL.DEVICE_MAX_MEM_ALLOC_SIZE);
    this.info = {
      name: getText(CL.DEVICE_NAME),
      type: isCpu ? "cpu" : "gpu",
      // The conformance suite has passed on no other GPU driver.
      isOptIn: !(isNvidia && process.platform === "linux"),
      limits: {
        localMemorySize: Math.min(maximumLocalMemorySize, getInteger(CL.DEVICE_LOCAL_MEM_SIZE)),
        maxWorkGroupSize: Math.min(maximumGroupSize, getInteger(CL.DEVICE_MAX_WORK_GROUP_SIZE)),
        maxWorkItemSizes: [getItemSize(0), getItemSize(1), getItemSize(2)],
        maxBufferSize: Math.min(maximumBufferSize, allocationLimit - (allocationLimit % 16) - paddingSize),
        computeUnits: getInteger(CL.DEVICE_MAX_COMPUTE_UNITS),
      },
    };
  }

  async open({ specialise }: OpenOptions): Promise<AdapterContext> {
    this.sharedContext ??= new SharedContext(this.driver, this.handle);
    const { sharedContext } = this;
    const discardIfCurrent = (): void => {
      if (this.sharedContext === sharedContext) this.discardSharedContext();
    };
    sharedContext.retain();
    try {
      const [handle, { openContext }] = await Promise.all([sharedContext.creation, import("./context.ts")]);
      const context = await openContext(this, handle, specialise, () => sharedContext.release());
      void context.lost.then(discardIfCurrent);
      return context;
    } catch (cause) {
      sharedContext.release();
      discardIfCurrent();
      const message = `createContext: ${this.info.name} did not open. ${(cause as Error).message}`;
      throw new NDRangeError("DEVICE_NOT_FOUND", message, { cause });
    }
  }

  /** The `cl_context` is released once its contexts have closed. The next `open` creates another. */
  discardSharedContext(): void {
    this.sharedContext?.release();
    this.sharedContext = undefined;
  }
}
