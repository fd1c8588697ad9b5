/** The calls of the native OpenCL API that the benchmark makes. Each throws unless its status is CL_SUCCESS. */
import koffi from "koffi";

export const CL = {
  DEVICE_TYPE_CPU: 2,
  DEVICE_TYPE_GPU: 4,
  DEVICE_NAME: 0x102b,
  DRIVER_VERSION: 0x102d,
  DEVICE_EXTENSIONS: 0x1030,
  MEM_READ_WRITE: 1,
  MEM_OBJECT_IMAGE2D: 0x10f1,
  R: 0x10b0,
  RGBA: 0x10b5,
  UNORM_INT8: 0x10d2,
  FLOAT: 0x10de,
  TRUE: 1,
} as const;

export const HANDLE_SIZE = 8;
export const NO_EVENTS = [0, null, null];

/** A `cl_mem`, `cl_kernel` or other object of the driver's. */
export type Handle = bigint;

const loader = koffi.load("libOpenCL.so.1");

export function checkStatus(name: string, status: number | undefined): void {
  if (status !== 0) throw new Error(`${name} failed with status ${status}`);
}

/** Binds a function that returns its status. */
function bindCommand(name: string, parameters: string): (...args: unknown[]) => void {
  const call = loader.func(`int ${name}(${parameters})`);
  return (...args) => checkStatus(name, call(...args));
}

/** Binds a function that returns a handle, and its status through a trailing output parameter. */
function bindConstructor(name: string, parameters: string): (...args: unknown[]) => Handle {
  const call = loader.func(`void *${name}(${parameters}, void *)`);
  return (...args) => {
    const status = new Int32Array(1);
    const handle: Handle = call(...args, status);
    checkStatus(name, status[0]);
    return handle;
  };
}

const EVENTS = "uint32_t, void *, void *";
const TRANSFER = `void *, void *, uint32_t, size_t, size_t, void *, ${EVENTS}`;
const IMAGE_TRANSFER = `void *, void *, uint32_t, void *, void *, size_t, size_t, void *, ${EVENTS}`;

export const cl = {
  getPlatformIDs: bindCommand("clGetPlatformIDs", "uint32_t, void *, void *"),
  getDeviceIDs: bindCommand("clGetDeviceIDs", "void *, uint64_t, uint32_t, void *, void *"),
  getDeviceInfo: bindCommand("clGetDeviceInfo", "void *, uint32_t, size_t, void *, void *"),
  createContext: bindConstructor("clCreateContext", "void *, uint32_t, void *, void *, void *"),
  createCommandQueue: bindConstructor("clCreateCommandQueue", "void *, void *, uint64_t"),
  createProgramWithSource: bindConstructor("clCreateProgramWithSource", "void *, uint32_t, const char **, void *"),
  buildProgram: bindCommand("clBuildProgram", "void *, uint32_t, void *, const char *, void *, void *"),
  createKernel: bindConstructor("clCreateKernel", "void *, const char *"),
  createBuffer: bindConstructor("clCreateBuffer", "void *, uint64_t, size_t, void *"),
  setKernelArg: bindCommand("clSetKernelArg", "void *, uint32_t, size_t, void *"),
  enqueueNDRangeKernel: bindCommand(
    "clEnqueueNDRangeKernel",
    `void *, void *, uint32_t, void *, void *, void *, ${EVENTS}`,
  ),
  enqueueWriteBuffer: bindCommand("clEnqueueWriteBuffer", TRANSFER),
  enqueueReadBuffer: bindCommand("clEnqueueReadBuffer", TRANSFER),
  enqueueFillBuffer: bindCommand("clEnqueueFillBuffer", `void *, void *, void *, size_t, size_t, size_t, ${EVENTS}`),
  createImage: bindConstructor("clCreateImage", "void *, uint64_t, void *, void *, void *"),
  enqueueWriteImage: bindCommand("clEnqueueWriteImage", IMAGE_TRANSFER),
  enqueueReadImage: bindCommand("clEnqueueReadImage", IMAGE_TRANSFER),
  getExtensionFunctionAddressForPlatform: loader.func(
    "void *clGetExtensionFunctionAddressForPlatform(void *, const char *)",
  ),
  finish: bindCommand("clFinish", "void *"),
  releaseMemObject: bindCommand("clReleaseMemObject", "void *"),
  releaseProgram: bindCommand("clReleaseProgram", "void *"),
  releaseKernel: bindCommand("clReleaseKernel", "void *"),
};
