import { createViewLike, type Elements } from "../workloads/arguments.ts";
import type { Launch, ProgramSource } from "../workloads/workloads.ts";
import { CL, cl, HANDLE_SIZE, type Handle, NO_EVENTS } from "./opencl-api.ts";
import { allocateStorage, createMemory, type Memory } from "./opencl-memory.ts";
import { type Recording, recordLaunches } from "./opencl-replay.ts";
import type { PreparedLaunch, Runtime } from "./runtime.ts";

interface Allocation {
  readonly memory: Memory;
  readonly kind: "input" | "output";
  readonly data: Elements;
}

interface Session {
  readonly platform: Handle;
  readonly context: Handle;
  readonly queue: Handle;
  readonly hasCommandBuffers: boolean;
}

const MAX_PLATFORMS = 16;

/** The first native device of `type`, "cpu" or "gpu", among the drivers that the environment selects. */
export function createOpenclRuntime(type: string, source: string): Runtime {
  const { platform, device } = findDevice(type);
  const context = cl.createContext(null, 1, BigUint64Array.of(device), null, null);
  const queue = cl.createCommandQueue(context, device, 0);
  const buildProgram = ({ source, options = "" }: ProgramSource): Handle => {
    const handle = cl.createProgramWithSource(context, 1, [source], null);
    cl.buildProgram(handle, 0, null, options, null, null);
    return handle;
  };
  const program = buildProgram({ source });
  const extensions = getExtensions(device);
  const hasCommandBuffers = extensions.includes("cl_khr_command_buffer");
  const session = { platform, context, queue, hasCommandBuffers };
  return {
    description: `${getDeviceString(device, CL.DEVICE_NAME)}, driver ${getDeviceString(device, CL.DRIVER_VERSION)}`,
    extensions,
    prepare: (kernelName, launch) => prepareLaunch(session, cl.createKernel(program, kernelName), launch),
    prepareExternal: async (external, kernelName, launch) =>
      prepareLaunch(session, cl.createKernel(buildProgram(external), kernelName), launch),
    allocate: (size, data) => allocateStorage(context, queue, size, data),
  };
}

export function findDevice(type: string): { platform: Handle; device: Handle } {
  const platforms = new BigUint64Array(MAX_PLATFORMS);
  cl.getPlatformIDs(platforms.length, platforms, null);
  const found = Buffer.alloc(HANDLE_SIZE);
  const errors: unknown[] = [];
  for (const platform of platforms.filter(Boolean)) {
    try {
      cl.getDeviceIDs(platform, type === "gpu" ? CL.DEVICE_TYPE_GPU : CL.DEVICE_TYPE_CPU, 1, found, null);
      return { platform, device: found.readBigUInt64LE() };
    } catch (error) {
      errors.push(error);
    }
  }
  throw new AggregateError(errors, `No OpenCL platform has a ${type} device`);
}

export function getExtensions(device: Handle): string[] {
  return getDeviceString(device, CL.DEVICE_EXTENSIONS).split(" ");
}

function getDeviceString(device: Handle, parameter: number): string {
  const text = Buffer.alloc(16_384);
  cl.getDeviceInfo(device, parameter, text.length, text, null);
  return text.toString("utf8", 0, text.indexOf(0)).trim();
}

function prepareLaunch(session: Session, kernel: Handle, launch: Launch): PreparedLaunch {
  const { context, queue } = session;
  const recordings: Recording[] = [];
  const allocations: Allocation[] = [];
  for (const [index, argument] of launch.args.entries()) {
    if (argument.kind === "local") {
      cl.setKernelArg(kernel, index, argument.size, null);
    } else if (argument.kind === "scalar") {
      cl.setKernelArg(kernel, index, argument.data.byteLength, argument.data);
    } else {
      const memory = createMemory(context, queue, argument);
      cl.setKernelArg(kernel, index, HANDLE_SIZE, BigUint64Array.of(memory.handle));
      allocations.push({ ...argument, memory });
    }
  }
  const global = BigUint64Array.from(launch.global, BigInt);
  const local = launch.local ? BigUint64Array.from(launch.local, BigInt) : null;
  const reset = (): void => {
    for (const { memory, data } of allocations) memory.write(data);
  };
  const readAllocation = ({ memory, data }: Allocation): Elements => {
    const result = createViewLike(data, new ArrayBuffer(data.byteLength));
    memory.read(result);
    return result;
  };
  reset();
  return {
    async run(count) {
      for (let i = 0; i < count; i++) {
        cl.enqueueNDRangeKernel(queue, kernel, global.length, null, global, local, ...NO_EVENTS);
      }
      cl.finish(queue);
    },
    record(count) {
      if (!session.hasCommandBuffers) return undefined;
      const recording = recordLaunches(session.platform, queue, { kernel, global, local }, count);
      recordings.push(recording);
      return async () => {
        recording.enqueue();
        cl.finish(queue);
      };
    },
    reset,
    readOutputs: async () => allocations.filter(({ kind }) => kind === "output").map(readAllocation),
    release() {
      for (const recording of recordings) recording.release();
      for (const { memory } of allocations) cl.releaseMemObject(memory.handle);
      cl.releaseKernel(kernel);
    },
  };
}
