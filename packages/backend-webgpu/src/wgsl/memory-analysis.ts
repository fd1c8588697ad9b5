import type { MemoryUsage, SpilledArrays } from "@ndrange/gpu-common";

/** A specialized procedure, its memory usage, and the private arrays that it keeps in a storage buffer. */
export interface MemoryAnalysis extends MemoryUsage {
  readonly spilled: SpilledArrays;
  /** Set if the procedure has operations of the device's subgroups, which have this size. */
  readonly subGroupSize?: number;
}
