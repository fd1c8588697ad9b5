/** Selects the optional layers. Each layer's module is loaded on demand. */
import { getEnvironmentVariable } from "#platform";
import type { DeviceLimits } from "../adapter.ts";
import type { Layer } from "../layer.ts";
import { throwInvalidValue } from "../validation/checks.ts";
import type { CallSite, LeakReporter } from "./leaks.ts";
import type { LimitProfile } from "./profiles.ts";
import type { TraceDestination } from "./trace.ts";

/** Each option overrides its environment variable; `false` disables the layer. */
export interface LayerOptions {
  /** Reports unreleased objects, on stderr or to a function. Also `NDRANGE_CHECK_LEAKS=1`. */
  readonly checkLeaks?: boolean | LeakReporter;
  /** Writes a trace for Perfetto to a file, or passes it to a function. Also `NDRANGE_TRACE=FILE`. */
  readonly trace?: false | TraceDestination;
  /** Lowers the device's limits to a profile's, or to the specified values. Also `NDRANGE_LIMITS=PROFILE`. */
  readonly limits?: false | LimitProfile | Partial<DeviceLimits>;
}

const call = "createContext";

export async function loadOptionalLayers(options: LayerOptions): Promise<Layer[]> {
  const {
    checkLeaks = isEnabled(getEnvironmentVariable("NDRANGE_CHECK_LEAKS")),
    trace = getEnvironmentVariable("NDRANGE_TRACE") || false,
    limits = (getEnvironmentVariable("NDRANGE_LIMITS") as LimitProfile | undefined) || false,
  } = options;
  if (typeof checkLeaks !== "boolean" && typeof checkLeaks !== "function") {
    throwInvalidValue("INVALID_VALUE", call, "checkLeaks", checkLeaks, "a boolean or a function");
  }
  if (trace !== false && typeof trace !== "string" && typeof trace !== "function") {
    throwInvalidValue("INVALID_VALUE", call, "trace", trace, "a file's path or a function");
  }
  const layers: Layer[] = [];
  if (checkLeaks) {
    // Before the first await, while the caller is still on the stack.
    const callSite: CallSite = {};
    Error.captureStackTrace(callSite, loadOptionalLayers);
    layers.push((await import("./leaks.ts")).createLeakLayer(callSite, checkLeaks === true ? undefined : checkLeaks));
  }
  if (limits !== false) layers.push((await import("./limits.ts")).createLimitsLayer(limits));
  if (trace !== false) layers.push((await import("./trace.ts")).createTraceLayer(trace));
  return layers;
}

function isEnabled(value: string | undefined): boolean {
  return !["", "0", "false"].includes(value ?? "");
}
