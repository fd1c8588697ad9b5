import type { Context } from "../api/context.ts";
import type { Kernel } from "../api/kernel.ts";
import type { LaunchOptions } from "../api/queue.ts";
import { getLocalMemoryUses, sumSizes } from "../work-group-info.ts";
import { checkArguments, formatLaunchCall } from "./arguments.ts";
import { checkObject, checkOptions, isCallback, isSignal, throwCallError, throwInvalidValue } from "./checks.ts";
import { checkGeometry } from "./geometry.ts";

const optionNames = ["global", "args", "local", "offset", "onPrint", "waitFor"];

export function checkLaunch(context: Context, kernel: Kernel, options: LaunchOptions): void {
  checkObject("launch", "the kernel", kernel, "kernel", context);
  // A misspelled name is the likely cause of a missing option.
  if (options?.global === undefined || options.args === undefined)
    checkOptions(formatLaunchCall(kernel), options, optionNames);
  const { limits } = context.device;
  checkGeometry(kernel, options, limits);
  const localArgumentsSize = checkArguments(kernel, options.args);
  if (kernel.localMemoryBound + localArgumentsSize > limits.localMemorySize) checkLocalMemory(kernel, options);
  const { signal, onPrint } = options;
  if (!isCallback(onPrint))
    throwInvalidValue("INVALID_VALUE", formatLaunchCall(kernel), "onPrint", onPrint, "a function");
  if (!isSignal(signal) || !hasOnlyKnownOptions(options)) checkOptions(formatLaunchCall(kernel), options, optionNames);
}

/** Allocates nothing, unlike `checkOptions`. */
function hasOnlyKnownOptions(options: LaunchOptions): boolean {
  for (const name in options) {
    if (name !== "global" && name !== "args" && name !== "signal" && !optionNames.includes(name)) return false;
  }
  return true;
}

/**
 * The exact check, for a launch near the limit. If all groups are full, it omits the overhead for a smaller last group.
 */
function checkLocalMemory(kernel: Kernel, { global, local, args }: LaunchOptions): void {
  const { limits, backend } = kernel.context.device;
  const groupSize = local ?? kernel.requiredGroupSize ?? [];
  const uniformGroups = global.every((items, axis) => items % (groupSize[axis] ?? 1) === 0);
  const itemCount = local?.reduce((items, size) => items * size) ?? limits.maxWorkGroupSize;
  const uses = getLocalMemoryUses(kernel.compiled, { target: backend.target, uniformGroups, args, itemCount });
  const total = sumSizes(uses);
  if (total <= limits.localMemorySize) return;
  const parts = uses.map(({ name, size }) => `${name}: ${size}`).join(", ");
  const need = `a group needs ${total} bytes of local memory (${parts})`;
  throwCallError("OUT_OF_RESOURCES", formatLaunchCall(kernel), `${need}, but the device has ${limits.localMemorySize}`);
}
