import { type Diagnostic, LoweringError } from "@ndrange/compiler";
import type { Finding } from "./finding.ts";

/** OpenCL's codes without `CL_`, Unified Runtime's `INVALID_SIZE`, and `KERNEL_FAULT` for a checked bug. */
export type ErrorCode =
  | "ABORTED"
  | "BUILD_PROGRAM_FAILURE"
  | "DEVICE_LOST"
  | "DEVICE_NOT_FOUND"
  | "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"
  | "IMAGE_FORMAT_MISMATCH"
  | "IMAGE_FORMAT_NOT_SUPPORTED"
  | "INVALID_ARG_SIZE"
  | "INVALID_ARG_VALUE"
  | "INVALID_BUFFER_SIZE"
  | "INVALID_BUILD_OPTIONS"
  | "INVALID_COMMAND_QUEUE"
  | "INVALID_CONTEXT"
  | "INVALID_DEVICE"
  | "INVALID_EVENT"
  | "INVALID_EVENT_WAIT_LIST"
  | "INVALID_GLOBAL_OFFSET"
  | "INVALID_GLOBAL_WORK_SIZE"
  | "INVALID_IMAGE_DESCRIPTOR"
  | "INVALID_IMAGE_FORMAT_DESCRIPTOR"
  | "INVALID_IMAGE_SIZE"
  | "INVALID_KERNEL"
  | "INVALID_KERNEL_ARGS"
  | "INVALID_KERNEL_NAME"
  | "INVALID_MEM_OBJECT"
  | "INVALID_OPERATION"
  | "INVALID_PROGRAM"
  | "INVALID_PROPERTY"
  | "INVALID_SAMPLER"
  | "INVALID_SIZE"
  | "INVALID_VALUE"
  | "INVALID_WORK_DIMENSION"
  | "INVALID_WORK_GROUP_SIZE"
  | "INVALID_WORK_ITEM_SIZE"
  | "KERNEL_FAULT"
  | "MEM_COPY_OVERLAP"
  | "MEM_OBJECT_ALLOCATION_FAILURE"
  | "MISALIGNED_SUB_BUFFER_OFFSET"
  | "OUT_OF_RESOURCES";

export interface NDRangeErrorOptions extends ErrorOptions {
  readonly diagnostics?: readonly Diagnostic[];
  readonly findings?: readonly Finding[];
}

/** Every error that ndrange raises. The message names the call, the value and the rule. */
export class NDRangeError extends Error {
  override readonly name = "NDRangeError";
  readonly code: ErrorCode;
  /** The compiler's diagnostics, when a build failed. */
  declare readonly diagnostics?: readonly Diagnostic[];
  /** The bugs that a checking device found, when they failed a launch. */
  declare readonly findings?: readonly Finding[];

  constructor(code: ErrorCode, message: string, options?: NDRangeErrorOptions) {
    super(message, options);
    this.code = code;
    // Not enumerable, so that an uncaught error does not print the build log twice.
    if (options?.diagnostics) Object.defineProperty(this, "diagnostics", { value: options.diagnostics });
    if (options?.findings) Object.defineProperty(this, "findings", { value: options.findings });
  }
}

/** Wraps a value that an adapter threw in an `NDRangeError`. */
export function toNDRangeError(thrown: unknown, call: string): NDRangeError {
  if (thrown instanceof NDRangeError) return thrown;
  const code = thrown instanceof LoweringError ? "BUILD_PROGRAM_FAILURE" : "OUT_OF_RESOURCES";
  return new NDRangeError(code, `${call}: ${getErrorMessage(thrown)}`, { cause: thrown });
}

export function getErrorMessage(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
