import type { JobRunner, LaunchCommand, LaunchTimer } from "@ndrange/core";
import type { VariantIr, VariantSpecification } from "../passes/variant-ir.ts";

export interface GpuVariant {
  /** Whether the driver has compiled it, or has been asked to compile it for a launch. */
  readonly isBuilt: boolean;
  /** Runs its passes on the build thread, unless they have run. */
  prepareIr(runJob: JobRunner): Promise<void>;
}

/** The backend's part in creating variants. */
export interface VariantFactory<V extends GpuVariant> {
  /** The bytes of the widest scalar load or store in the backend's language. */
  readonly widestAccess: number;
  /** Whether the driver may fuse products into sums as it likes. */
  readonly driverContractsFloats: boolean;
  /** Whether a launch's timer gets a duration from the device's clock. */
  readonly hasDeviceClock: boolean;
  /** Must be cheap: a variant may never be launched. */
  createVariant(specification: VariantSpecification): V;
  /** Runs the variant's passes, unless it already has. */
  getIr(variant: V): VariantIr;
  /**
   * Compiles `variant` for launches like `command`, on another thread. Rejects if the compilation fails, or if the device
   * can't run `variant`, which would otherwise replace one that it can.
   */
  buildInBackground(variant: V, command: LaunchCommand): Promise<void>;
}

export interface Selection<V> {
  readonly variant: V;
  /** False if an equal launch may later get a better variant. */
  readonly isFinal: boolean;
  /** Replaces the command's timer. */
  readonly timer: LaunchTimer | undefined;
}
