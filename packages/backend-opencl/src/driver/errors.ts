import { type ErrorCode, NDRangeError } from "@ndrange/core";

/** The statuses that a valid call can return. */
const statusNames: Readonly<Record<number, string>> = {
  [-1]: "CL_DEVICE_NOT_FOUND",
  [-2]: "CL_DEVICE_NOT_AVAILABLE",
  [-4]: "CL_MEM_OBJECT_ALLOCATION_FAILURE",
  [-5]: "CL_OUT_OF_RESOURCES",
  [-6]: "CL_OUT_OF_HOST_MEMORY",
  [-11]: "CL_BUILD_PROGRAM_FAILURE",
  [-34]: "CL_INVALID_CONTEXT",
  [-36]: "CL_INVALID_COMMAND_QUEUE",
  [-54]: "CL_INVALID_WORK_GROUP_SIZE",
  [-61]: "CL_INVALID_BUFFER_SIZE",
};

const errorCodes: Readonly<Record<number, ErrorCode>> = {
  [-2]: "DEVICE_LOST",
  [-4]: "MEM_OBJECT_ALLOCATION_FAILURE",
  [-6]: "MEM_OBJECT_ALLOCATION_FAILURE",
  [-34]: "DEVICE_LOST",
  [-36]: "DEVICE_LOST",
  [-61]: "MEM_OBJECT_ALLOCATION_FAILURE",
};

export function createDriverError(
  call: string,
  status: number,
  code: ErrorCode = errorCodes[status] ?? "OUT_OF_RESOURCES",
): NDRangeError {
  return new NDRangeError(
    code,
    `The OpenCL driver failed in ${call}, with ${statusNames[status] ?? `status ${status}`}`,
  );
}

/** Throws unless `status`, the result of `call`, is `CL_SUCCESS`. */
export function checkStatus(call: string, status: number): void {
  if (status !== 0) throw createDriverError(call, status);
}
