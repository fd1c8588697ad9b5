import { at } from "@ndrange/compiler";
import type { DeviceLimits } from "../adapter.ts";
import type { Kernel } from "../api/kernel.ts";
import type { LaunchOptions } from "../api/queue.ts";
import { describeValue } from "../describe.ts";
import type { ErrorCode } from "../error.ts";
import { formatLaunchCall } from "./arguments.ts";
import { isCount, throwCallError, throwInvalidValue } from "./checks.ts";

/** `size_t` has 32 bits on every device. */
const maximumSize = 0xffff_ffff;

export function checkGeometry(kernel: Kernel, { global, local, offset }: LaunchOptions, limits: DeviceLimits): void {
  if (!Array.isArray(global) || global.length < 1 || global.length > 3) {
    throwInvalidValue(
      "INVALID_WORK_DIMENSION",
      formatLaunchCall(kernel),
      "global",
      global,
      "a size, or an array of one to three",
    );
  }
  checkSizes(kernel, "global", global, global.length, 0, "INVALID_GLOBAL_WORK_SIZE");
  if (offset !== undefined) checkOffset(kernel, global, offset);
  if (local !== undefined) checkSizes(kernel, "local", local, global.length, 1, "INVALID_WORK_GROUP_SIZE");
  const groupSize = kernel.requiredGroupSize ? checkRequiredGroupSize(kernel, global, local) : local;
  if (groupSize) checkGroupSize(kernel, global, groupSize, limits);
}

function checkSizes(kernel: Kernel, name: string, sizes: unknown, axes: number, min: number, code: ErrorCode): void {
  if (!Array.isArray(sizes) || sizes.length !== axes) {
    throwInvalidValue(
      "INVALID_WORK_DIMENSION",
      formatLaunchCall(kernel),
      name,
      sizes,
      `an array of ${axes}, as global is`,
    );
  }
  for (let axis = 0; axis < axes; axis++) {
    const size: unknown = sizes[axis];
    if (isCount(size) && size >= min && size <= maximumSize) continue;
    throwInvalidValue(
      code,
      formatLaunchCall(kernel),
      `${name}[${axis}]`,
      size,
      `an integer from ${min} to ${maximumSize}`,
    );
  }
}

function checkOffset(kernel: Kernel, global: readonly number[], offset: readonly number[]): void {
  const code = "INVALID_GLOBAL_OFFSET";
  checkSizes(kernel, "offset", offset, global.length, 0, code);
  for (let axis = 0; axis < global.length; axis++) {
    const end = at(offset, axis) + at(global, axis);
    if (end <= maximumSize) continue;
    throwInvalidValue(
      code,
      formatLaunchCall(kernel),
      `offset[${axis}] + global[${axis}]`,
      end,
      `at most ${maximumSize}`,
    );
  }
}

function checkRequiredGroupSize(
  kernel: Kernel,
  global: readonly number[],
  local?: readonly number[],
): readonly number[] {
  const required: readonly number[] = kernel.requiredGroupSize ?? [];
  const specified = local ?? required.slice(0, global.length);
  if (required.every((size, axis) => size === (specified[axis] ?? 1))) return specified;
  const problem = local ? `local is ${describeValue(local)}` : `global is ${describeValue(global)}, with too few axes`;
  const rule = `the kernel has reqd_work_group_size(${required.join(", ")})`;
  throwCallError("INVALID_WORK_GROUP_SIZE", formatLaunchCall(kernel), `${problem}, but ${rule}`);
}

function checkGroupSize(
  kernel: Kernel,
  global: readonly number[],
  local: readonly number[],
  limits: DeviceLimits,
): void {
  let items = 1;
  for (const size of local) items *= size;
  if (items > limits.maxWorkGroupSize) {
    const problem = `local ${describeValue(local)} makes groups of ${items}`;
    throwCallError(
      "INVALID_WORK_GROUP_SIZE",
      formatLaunchCall(kernel),
      `${problem}, but the device's limit is ${limits.maxWorkGroupSize}`,
    );
  }
  for (let axis = 0; axis < local.length; axis++) {
    const size = at(local, axis);
    const limit = at(limits.maxWorkItemSizes, axis);
    if (size > limit) {
      throwInvalidValue(
        "INVALID_WORK_ITEM_SIZE",
        formatLaunchCall(kernel),
        `local[${axis}]`,
        size,
        `at most ${limit} on this device`,
      );
    }
    if (kernel.program.uniformGroups && at(global, axis) % size !== 0 && !global.includes(0)) {
      const suggestion = "round global up, or build with -cl-std=CL2.0 to allow a smaller last group";
      const problem = `local[${axis}] is ${size}, which does not divide global[${axis}], ${global[axis]}`;
      throwCallError("INVALID_WORK_GROUP_SIZE", formatLaunchCall(kernel), `${problem}; ${suggestion}`);
    }
  }
}
