/** The targets that tools check kernels for. This entry point imports no code, so it adds no start-up time. */
import type { DeviceLimits, LimitProfile, Target } from "@ndrange/core";

/**
 * A device kind such as `cpu`, a limit profile such as `webgpu-minimum`, or a real device that the client has queried.
 */
export type TargetChoice = string | { readonly label: string; readonly target: Target; readonly limits: DeviceLimits };

export type TargetName = "portable" | "cpu" | "webgpu" | "check" | LimitProfile;

export interface NamedTarget {
  readonly name: TargetName;
  readonly label: string;
  readonly description: string;
}

/** Used when neither the client nor the project file names a target. */
export const defaultTarget: TargetName = "portable";

/** The names that a string `TargetChoice` may take. */
export const targetChoices: readonly NamedTarget[] = [
  { name: "portable", label: "Portable", description: "Every feature of the CPU, within the limits of any GPU" },
  { name: "cpu", label: "CPU", description: "Every feature, within the CPU's limits" },
  { name: "webgpu", label: "WebGPU", description: "WebGPU's features and default limits" },
  { name: "check", label: "Check", description: "The device that finds bugs" },
  { name: "webgpu-minimum", label: "WebGPU minimum", description: "What every core WebGPU adapter guarantees" },
  {
    name: "webgpu-compatibility",
    label: "WebGPU compatibility",
    description: "What WebGPU guarantees on older GPUs",
  },
];
