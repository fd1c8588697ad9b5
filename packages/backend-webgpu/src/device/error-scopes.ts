/**
 * A device has one stack of error scopes, which the application may share. So every call that can generate an error
 * runs inside `captureErrors`, and no scope stays open once that returns. Encoder methods need no scope: they report
 * their errors at `finish`.
 */
import { runWithPolling } from "#platform";
import { mapModeRead } from "./flags.ts";

const allFilters: readonly GPUErrorFilter[] = ["validation", "internal", "out-of-memory"];
/** For calls that WebGPU allows to generate no other kind of error. Each scope costs a promise. */
export const validationOnly: readonly GPUErrorFilter[] = ["validation"];

export interface Captured<T> {
  readonly value: T;
  /** The message of the error that was generated, if any. Never rejects. */
  readonly errorMessage: Promise<string | undefined>;
}

/** Runs the synchronous `action` inside one error scope for each of `filters`. */
export function captureErrors<T>(
  device: GPUDevice,
  action: () => T,
  filters: readonly GPUErrorFilter[] = allFilters,
): Captured<T> {
  for (const filter of filters) device.pushErrorScope(filter);
  let value: T;
  let errors: Promise<GPUError | null>[];
  try {
    value = action();
  } finally {
    errors = runWithPolling(() => filters.map(() => device.popErrorScope().catch((error: Error) => error)));
  }
  return { value, errorMessage: Promise.all(errors).then((all) => all.find(Boolean)?.message.trim()) };
}

/** A failed `mapAsync` both rejects and generates a validation error. This reports only the rejection. */
export function mapForReading(device: GPUDevice, buffer: GPUBuffer, size?: number): Promise<undefined> {
  return captureErrors(device, () => runWithPolling(() => buffer.mapAsync(mapModeRead, 0, size)), validationOnly).value;
}
