/** Chooses the variant for each launch of a kernel, and when to build it. */

import { type CompiledKernel, geometryOffsets, type PointerParameter } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import { getKernelTraits, unboundedCost } from "@ndrange/compiler/passes";
import type { DeviceInfo, JobRunner, LaunchCommand, OpenOptions } from "@ndrange/core";
import { VariantCache } from "@ndrange/core/variants";
import {
  type CoarseningConstraints,
  getCoarseningConstraints,
  getCoarseningKey,
  getGenericConstraints,
  haveSameConstraints,
} from "../coarsening/constraints.ts";
import { VariantTuner } from "../tuning/variant-tuner.ts";
import { type AccessConstraints, getAlignments, getConstraintsKey, predictConstraints } from "./access-constraints.ts";
import { type CheckProver, createStoreProver } from "./check-prover.ts";
import type { GpuVariant, Selection, VariantFactory } from "./variant-factory.ts";

/** A launch with fewer work-items, and fewer instructions in total, gains nothing from specialization. */
const specializationThresholds = { itemCount: 4096, instructionCount: 2 ** 21 };
/**
 * A launch of at least this many instructions waits for its specialized variant. A cheaper one runs the generic variant
 * until that is ready.
 */
const synchronousCompileCost = { hardware: 2 ** 28, software: 2 ** 22 };

interface Route<V extends GpuVariant> {
  /** Absent for a launch that is too small to specialize. */
  readonly tuner: VariantTuner<V> | undefined;
  readonly variant: V;
  /** Whether `variant` is the tuner's, which may replace it with a candidate. */
  readonly isSpecialized: boolean;
}

export class VariantSelector<V extends GpuVariant> {
  private readonly kernel: CompiledKernel;
  private readonly factory: VariantFactory<V>;
  private readonly info: DeviceInfo;
  private readonly specialise: OpenOptions["specialise"];
  private readonly pointers: readonly PointerParameter[];
  private readonly prover: CheckProver;
  private readonly genericVariants: VariantCache<V>;
  private readonly specializedVariants: VariantCache<VariantTuner<V>>;
  /** The number of launches that selected each specialized variant before it was built. */
  private readonly missCounts = new WeakMap<V, number>();
  /** The routes of prepared launches, by their `cache`. Routing a launch twice would count it twice in the profile. */
  private readonly preparedRoutes = new WeakMap<object, Route<V>>();
  private readonly preparations = new WeakMap<V, Promise<void>>();
  /** Set once a launch has been prepared, which shows that the kernel is large. */
  private runJob: JobRunner | undefined;
  private lastTuner: VariantTuner<V> | undefined;
  private last:
    | (Pick<LaunchCommand, "geometry" | "bindings"> & { coarseningConstraints: CoarseningConstraints; key: string })
    | undefined;

  constructor(
    kernel: CompiledKernel,
    factory: VariantFactory<V>,
    info: DeviceInfo,
    specialise: OpenOptions["specialise"],
  ) {
    this.kernel = kernel;
    this.factory = factory;
    this.info = info;
    this.specialise = specialise ?? "auto";
    this.pointers = kernel.parameters.filter((parameter) => parameter.kind === "pointer");
    this.prover = createStoreProver(kernel);
    this.genericVariants = new VariantCache(kernel);
    this.specializedVariants = new VariantCache(kernel);
  }

  /** False if repeating the latest large launch would turn more of its arguments into constants. */
  get isFullySpecialized(): boolean {
    return this.specializedVariants.isFullySpecialized;
  }

  /** The generic variant for whole, distinct buffers. */
  getDefaultVariant(groupSize: Triple): V {
    const argumentBuffer = new Int32Array(this.kernel.argumentBufferSize / 4);
    argumentBuffer.set(groupSize, geometryOffsets.localSize / 4);
    return this.getGenericVariant(argumentBuffer, groupSize, predictConstraints(this.kernel, groupSize));
  }

  /** Builds the variant for `command` on other threads. Returns undefined if it is built. */
  prepareLaunch(command: LaunchCommand, runJob: JobRunner): Promise<void> | undefined {
    this.runJob = runJob;
    const route = this.routeLaunch(command);
    if (command.cache) this.preparedRoutes.set(command.cache, route);
    const { variant } = route;
    if (variant.isBuilt) return undefined;
    return this.preparations.getOrInsertComputed(variant, async () => {
      await variant.prepareIr(runJob).catch((error: unknown) => {
        this.preparations.delete(variant);
        throw error;
      });
      // The launch itself reports a failure of the driver's build.
      await this.factory.buildInBackground(variant, command).catch(() => {});
    });
  }

  selectVariant(command: LaunchCommand): Selection<V> {
    const prepared = command.cache && this.preparedRoutes.get(command.cache);
    const { tuner, variant, isSpecialized } = prepared ?? this.routeLaunch(command);
    this.lastTuner = tuner;
    if (tuner && isSpecialized) return tuner.selectVariant(command);
    if (tuner) this.recordMiss(tuner.variant, command);
    return { variant, isFinal: !tuner, timer: command.timer };
  }

  private routeLaunch(command: LaunchCommand): Route<V> {
    const { argumentBuffer, geometry } = command;
    const constraints: AccessConstraints = {
      unprovedChecks: this.prover.findUnprovedChecks(argumentBuffer),
      alignments: getAlignments(this.pointers, command.bindings, this.factory.widestAccess),
    };
    const tuner = this.getTuner(command, constraints);
    if (tuner && (tuner.variant.isBuilt || this.shouldCompileSynchronously(command)))
      return { tuner, variant: tuner.variant, isSpecialized: true };
    const variant = this.getGenericVariant(argumentBuffer, geometry.global, constraints);
    return { tuner, variant, isSpecialized: false };
  }

  /** Resolves when the candidates that are being built for the latest launch are ready. */
  async waitForBuilds(): Promise<void> {
    await this.lastTuner?.waitForBuilds();
  }

  /** Builds on the second miss, so that a launch that is never repeated does not pay for a second build. */
  private recordMiss(variant: V, command: LaunchCommand): void {
    const missCount = (this.missCounts.get(variant) ?? 0) + 1;
    this.missCounts.set(variant, missCount);
    // If the build fails, the generic variant stays in use.
    if (missCount === 2) setTimeout(() => this.buildInBackground(variant, command).catch(() => {}));
  }

  private async buildInBackground(variant: V, command: LaunchCommand): Promise<void> {
    if (this.runJob) await variant.prepareIr(this.runJob);
    await this.factory.buildInBackground(variant, command);
  }

  private getTuner(command: LaunchCommand, accessConstraints: AccessConstraints): VariantTuner<V> | undefined {
    const forced = this.specialise === "always";
    if (this.specialise === "never" || !(forced || this.isLarge(command))) return undefined;
    if (!this.last || !haveSameConstraints(this.last, command)) {
      const coarseningConstraints = getCoarseningConstraints(this.kernel, command, this.info, forced);
      this.last = {
        geometry: command.geometry,
        bindings: command.bindings,
        coarseningConstraints,
        key: getCoarseningKey(coarseningConstraints),
      };
    }
    const { coarseningConstraints, key } = this.last;
    const { kernel, factory, info } = this;
    return this.specializedVariants.get({
      argumentBuffer: command.argumentBuffer,
      specialize: true,
      key: key + getConstraintsKey(accessConstraints),
      build: (facts) =>
        new VariantTuner({ kernel, facts, coarseningConstraints, accessConstraints }, factory, info, this.runJob),
    });
  }

  private getGenericVariant(argumentBuffer: Int32Array, global: Triple, accessConstraints: AccessConstraints): V {
    const key =
      getKernelTraits(this.kernel).observesGroups || (global[1] === 1 && global[2] === 1)
        ? ""
        : `${global[1] > 1} ${global[2] > 1}`;
    const { kernel, factory } = this;
    return this.genericVariants.get({
      argumentBuffer,
      specialize: false,
      key: key + getConstraintsKey(accessConstraints),
      build: (facts) =>
        factory.createVariant({
          kernel,
          facts,
          coarseningConstraints: getGenericConstraints(global),
          accessConstraints,
        }),
    });
  }

  private isLarge(command: LaunchCommand): boolean {
    const { itemCount, instructionCount } = specializationThresholds;
    if (countItems(command) >= itemCount) return true;
    return getKernelTraits(this.kernel).hasLoops && this.estimateInstructionCount(command) >= instructionCount;
  }

  private shouldCompileSynchronously(command: LaunchCommand): boolean {
    const threshold = synchronousCompileCost[this.info.type === "gpu" ? "hardware" : "software"];
    return this.specialise === "always" || this.estimateInstructionCount(command) >= threshold;
  }

  private estimateInstructionCount(command: LaunchCommand): number {
    const bound = getKernelTraits(this.kernel).bound(command.argumentBuffer);
    return countItems(command) * (bound === Infinity ? unboundedCost : bound);
  }
}

const countItems = ({ geometry: { global } }: LaunchCommand): number => global[0] * global[1] * global[2];
