import type { DeviceLimits } from "../adapter.ts";
import { describeValue } from "../describe.ts";
import type { Layer } from "../layer.ts";
import { checkIsObject, isCount, throwCallError, throwInvalidValue } from "../validation/checks.ts";
import { type LimitProfile, limitProfiles } from "./profiles.ts";

const call = "createContext";

/** Lowers the device's limits. It intercepts no call: validation and launches read `context.device.limits`. */
export function createLimitsLayer(requested: LimitProfile | Partial<DeviceLimits>): Layer {
  const ceilings = typeof requested === "string" ? getLimitProfile(requested) : requested;
  checkIsObject(call, "limits", ceilings);
  return { intercept: () => ({}), lowerLimits: (limits) => applyCeilings(limits, ceilings) };
}

function getLimitProfile(name: LimitProfile): Partial<DeviceLimits> {
  if (Object.hasOwn(limitProfiles, name)) return limitProfiles[name];
  const names = Object.keys(limitProfiles).map(describeValue).join(", ");
  throwInvalidValue("INVALID_VALUE", call, "limits", name, `an object or one of ${names}`);
}

function applyCeilings(limits: DeviceLimits, ceilings: Partial<DeviceLimits>): DeviceLimits {
  const result: Record<string, unknown> = { ...limits };
  for (const [name, ceiling] of Object.entries(ceilings)) {
    if (!Object.hasOwn(result, name)) {
      const names = Object.keys(limits).join(", ");
      throwCallError("INVALID_VALUE", call, `there is no limit ${describeValue(name)}; the limits are ${names}`);
    }
    if (ceiling !== undefined) result[name] = applyCeiling(`limits.${name}`, result[name], ceiling);
  }
  const { maxWorkGroupSize, maxWorkItemSizes } = result as unknown as DeviceLimits;
  result.maxWorkItemSizes = maxWorkItemSizes.map((size) => Math.min(size, maxWorkGroupSize));
  return result as unknown as DeviceLimits;
}

function applyCeiling(name: string, actual: unknown, ceiling: unknown): unknown {
  if (Array.isArray(actual)) {
    if (!Array.isArray(ceiling) || ceiling.length !== actual.length) {
      throwInvalidValue("INVALID_VALUE", call, name, ceiling, `an array of ${actual.length}`);
    }
    return actual.map((element, index) => applyCeiling(`${name}[${index}]`, element, ceiling[index]));
  }
  if (!isCount(ceiling) || ceiling === 0) throwInvalidValue("INVALID_VALUE", call, name, ceiling, "an integer above 0");
  return Math.min(Number(actual), ceiling);
}
