/** The part of OpenCL 1.2's C API that the backend calls. */

import type { FunctionDefinitions } from "node:ffi";
import { pointerType } from "@ndrange/core/ffi";

/** The address of a driver's object. */
export type Handle = bigint;

/** A `bigint` is a pointer or a 64-bit integer, and a `number` a 32-bit integer. An array is passed by its address. */
export type ForeignArgument = number | bigint | string | Uint8Array | Int32Array | BigUint64Array;

/** The parameters of the functions that return a status: `p` is a pointer, `w` 32 bits and `q` 64 bits. */
const statusFunctions = {
  clBuildProgram: "pwpppp",
  clEnqueueBarrierWithWaitList: "pwpp",
  clEnqueueCopyBuffer: "pppqqqwpp",
  clEnqueueCopyBufferRect: "ppppppqqqqwpp",
  clEnqueueFillBuffer: "pppqqqwpp",
  clEnqueueMarkerWithWaitList: "pwpp",
  clEnqueueNDRangeKernel: "ppwpppwpp",
  clEnqueueReadBuffer: "ppwqqpwpp",
  clEnqueueReadBufferRect: "ppwpppqqqqpwpp",
  clEnqueueUnmapMemObject: "pppwpp",
  clEnqueueWriteBuffer: "ppwqqpwpp",
  clEnqueueWriteBufferRect: "ppwpppqqqqpwpp",
  clFinish: "p",
  clFlush: "p",
  clGetDeviceIDs: "pqwpp",
  clGetDeviceInfo: "pwqpp",
  clGetEventInfo: "pwqpp",
  clGetEventProfilingInfo: "pwqpp",
  clGetKernelWorkGroupInfo: "ppwqpp",
  clGetPlatformIDs: "wpp",
  clGetProgramBuildInfo: "ppwqpp",
  clReleaseCommandQueue: "p",
  clReleaseContext: "p",
  clReleaseEvent: "p",
  clReleaseKernel: "p",
  clReleaseMemObject: "p",
  clReleaseProgram: "p",
  clSetKernelArg: "pwqp",
  clWaitForEvents: "wp",
} as const;

/** The functions that return a pointer, and write their status through the last parameter. */
const constructorFunctions = {
  clCreateBuffer: "pqqpp",
  clCreateCommandQueue: "ppqp",
  clCreateContext: "pwpppp",
  clCreateKernel: "ppp",
  clCreateProgramWithSource: "pwppp",
  clEnqueueMapBuffer: "ppwqqqwppp",
} as const;

export type StatusFunction = keyof typeof statusFunctions;
export type ConstructorFunction = keyof typeof constructorFunctions;

export type OpenclFunctions = Record<StatusFunction, (...args: ForeignArgument[]) => number> &
  Record<ConstructorFunction, (...args: ForeignArgument[]) => bigint>;

/** The definitions for `node:ffi`. */
export function getForeignSignatures(): FunctionDefinitions {
  const types: Record<string, string> = { p: pointerType, w: "uint32", q: "uint64" };
  const describe = (functions: Record<string, string>, result: string) =>
    Object.entries(functions).map(([name, codes]) => [
      name,
      { arguments: [...codes].map((code) => types[code]), return: result },
    ]);
  return Object.fromEntries([...describe(statusFunctions, "int32"), ...describe(constructorFunctions, pointerType)]);
}

export const handleSize = 8n;
export const maximumPatternSize = 128;
export const nullPointer = 0n;

/** The constants of `cl.h`, without their prefix. */
export const CL = {
  COMPLETE: 0,
  DEVICE_TYPE_CPU: 2n,
  DEVICE_TYPE_ALL: 0xffff_ffffn,
  DEVICE_TYPE: 0x1000,
  DEVICE_MAX_COMPUTE_UNITS: 0x1002,
  DEVICE_MAX_WORK_GROUP_SIZE: 0x1004,
  DEVICE_MAX_WORK_ITEM_SIZES: 0x1005,
  DEVICE_MAX_MEM_ALLOC_SIZE: 0x1010,
  DEVICE_MAX_PARAMETER_SIZE: 0x1017,
  DEVICE_SINGLE_FP_CONFIG: 0x101b,
  DEVICE_LOCAL_MEM_SIZE: 0x1023,
  DEVICE_ENDIAN_LITTLE: 0x1026,
  DEVICE_AVAILABLE: 0x1027,
  DEVICE_COMPILER_AVAILABLE: 0x1028,
  DEVICE_NAME: 0x102b,
  DEVICE_VENDOR: 0x102c,
  DEVICE_PROFILE: 0x102e,
  DEVICE_VERSION: 0x102f,
  DEVICE_EXTENSIONS: 0x1030,
  DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: 0x4000,
  DEVICE_COMPUTE_CAPABILITY_MINOR_NV: 0x4001,
  EVENT_COMMAND_EXECUTION_STATUS: 0x11d3,
  FP_DENORM: 0x01,
  FP_CORRECTLY_ROUNDED_DIVIDE_SQRT: 0x80,
  KERNEL_WORK_GROUP_SIZE: 0x11b0,
  KERNEL_LOCAL_MEM_SIZE: 0x11b2,
  MAP_READ_WRITE: 3n,
  MEM_READ_WRITE: 1n,
  MEM_ALLOC_HOST_PTR: 16n,
  PROFILING_COMMAND_START: 0x1282,
  PROFILING_COMMAND_END: 0x1283,
  PROGRAM_BUILD_LOG: 0x1183,
  QUEUE_PROFILING_ENABLE: 2n,
} as const;
