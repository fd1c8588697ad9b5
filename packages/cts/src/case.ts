import type { Context } from "@ndrange/core";

/** "quick" runs a sample of what "full" covers. CI uses "quick". */
export type Mode = "quick" | "full";

export type Measurement = number | string | boolean;

export interface CaseEnvironment {
  /** Released after the case, with all objects created from it. */
  readonly context: Context;
  readonly mode: Mode;
  /** Attaches a measurement, such as the worst error, to the case's result, even if the case fails. */
  note(key: string, value: Measurement): void;
}

export interface Case {
  /** The name of the corresponding directory in Khronos's suite, such as "integer_ops". */
  readonly area: string;
  /** Unique within its area. Filters and known failures match against `area/name`. */
  readonly name: string;
  /**
   * Extensions (`cl_khr_fp64`) and OpenCL C 3.0 feature macros (`__opencl_c_generic_address_space`). A device that
   * lacks one skips the case.
   */
  readonly requires?: readonly string[];
  /** Throws if the device behaves incorrectly. */
  run(environment: CaseEnvironment): Promise<void>;
}

/** Thrown by a case that finds at run time that it does not apply to the device. */
export class Skip extends Error {}

export function getCaseId({ area, name }: Pick<Case, "area" | "name">): string {
  return `${area}/${name}`;
}
