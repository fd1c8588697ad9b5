import { NDRangeError } from "@ndrange/core";
import { captureErrors } from "./error-scopes.ts";

/** A WebGPU object and the outcome of its creation, which WebGPU reports asynchronously. */
export class CheckedResource<T> {
  readonly value: T;
  readonly settled: Promise<void>;
  pending = true;
  failure: NDRangeError | undefined;
  /** Creation may fail, so flush pending commands before the first use of this object. */
  isLikelyToFail: boolean;

  constructor(
    device: GPUDevice,
    isLikelyToFail: boolean,
    create: () => T,
    createError: (reason: string) => NDRangeError,
    filters?: readonly GPUErrorFilter[],
  ) {
    const { value, errorMessage } = captureErrors(device, create, filters);
    this.isLikelyToFail = isLikelyToFail;
    this.value = value;
    this.settled = errorMessage.then((reason) => {
      this.pending = false;
      if (reason !== undefined) this.failure = createError(reason);
    });
  }
}

export function createGpuError(reason: string): NDRangeError {
  return new NDRangeError("OUT_OF_RESOURCES", `The GPU refused a command: ${reason}`);
}
