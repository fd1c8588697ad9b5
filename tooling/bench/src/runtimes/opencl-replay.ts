/** Bindings for `cl_khr_command_buffer`, whose functions are looked up by address. */
import koffi from "koffi";
import { checkStatus, cl, type Handle } from "./opencl-api.ts";

export interface NativeLaunch {
  readonly kernel: Handle;
  readonly global: BigUint64Array;
  readonly local: BigUint64Array | null;
}

export interface Recording {
  enqueue(): void;
  release(): void;
}

const INVALID_OPERATION = -59;

export function recordLaunches(platform: Handle, queue: Handle, launch: NativeLaunch, count: number): Recording {
  const bindExtensionFunction = (result: string, name: string, parameters: string) => {
    const address = cl.getExtensionFunctionAddressForPlatform(platform, name);
    return koffi.decode(address, koffi.proto(result, parameters.split(", ")));
  };
  const bindCommand = (name: string, parameters: string) => {
    const call = bindExtensionFunction("int", name, parameters);
    return (...args: unknown[]) => checkStatus(name, call(...args));
  };
  const create = bindExtensionFunction("void *", "clCreateCommandBufferKHR", "uint32_t, void *, void *, void *");
  const add = bindCommand(
    "clCommandNDRangeKernelKHR",
    "void *, void *, void *, void *, uint32_t, void *, void *, void *, uint32_t, void *, void *, void *",
  );
  const enqueue = bindExtensionFunction(
    "int",
    "clEnqueueCommandBufferKHR",
    "uint32_t, void *, void *, uint32_t, void *, void *",
  );

  const status = new Int32Array(1);
  const buffer: Handle = create(1, BigUint64Array.of(queue), null, status);
  checkStatus("clCreateCommandBufferKHR", status[0]);
  const { kernel, global, local } = launch;
  for (let i = 0; i < count; i++)
    add(buffer, null, null, kernel, global.length, null, global, local, 0, null, null, null);
  bindCommand("clFinalizeCommandBufferKHR", "void *")(buffer);
  return {
    enqueue() {
      // PoCL may still count the last replay as pending for a moment after the queue has finished.
      let result = INVALID_OPERATION;
      for (let attempt = 0; attempt < 100_000 && result === INVALID_OPERATION; attempt++)
        result = enqueue(0, null, buffer, 0, null, null);
      checkStatus("clEnqueueCommandBufferKHR", result);
    },
    release: () => bindCommand("clReleaseCommandBufferKHR", "void *")(buffer),
  };
}
