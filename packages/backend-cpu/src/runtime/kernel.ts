import { type CompiledKernel, findLargestDivisor, geometryOffsets, type LaunchFacts } from "@ndrange/compiler";
import type { Axis, Triple } from "@ndrange/compiler/ir";
import { getKernelTraits, type KernelTraits, swapAxes, unboundedCost } from "@ndrange/compiler/passes";
import type { AdapterKernel, CompileOptions, Geometry, JobRunner, LaunchCommand, OpenOptions } from "@ndrange/core";
import { VariantCache } from "@ndrange/core/variants";
import { getMaximumGangWidth, wasmRegisters } from "../pipeline/gang.ts";
import { chooseTile, findRemainderAxes, type Tiling, type TilingOptions } from "../pipeline/tiles.ts";
import type { Heap } from "./heap.ts";
import type { Tiering } from "./tiering.ts";
import { Variant } from "./variant.ts";

/** What a replayed or prepared launch reuses. */
export interface LaunchPlan {
  readonly variant: Variant;
  /** A proved bound on the instructions of the whole launch. */
  readonly work: number;
  readonly tileCounts: Triple;
  readonly isSpecialized: boolean;
}

/** The tiling of a launch with these global and local sizes. */
interface Grid extends Pick<Geometry, "global" | "local">, TilingOptions {
  readonly tiling: Tiling;
  readonly key: string;
  readonly tileCounts: Triple;
}

const isSame = (a: Triple, b: Triple): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

/** Below this many instructions, generating code for a launch would take far longer than running it. */
const specializationThreshold = 2 ** 23;

export class CpuKernel implements AdapterKernel {
  readonly compiled: CompiledKernel;
  private readonly heap: Heap;
  private readonly variants: VariantCache<Variant>;
  private readonly specialize: OpenOptions["specialise"];
  private readonly tiering: Tiering | undefined;
  private readonly threadCount: number;
  private cachedTraits: KernelTraits | undefined;
  private lastGrid: Grid | undefined;
  private lastVariant: Variant | undefined;
  private lastWork = 0;

  constructor(
    heap: Heap,
    compiled: CompiledKernel,
    specialise: OpenOptions["specialise"],
    tiering: Tiering | undefined,
    threadCount: number,
  ) {
    this.threadCount = threadCount;
    this.tiering = tiering;
    this.specialize = specialise ?? "auto";
    this.heap = heap;
    this.compiled = compiled;
    this.variants = new VariantCache(compiled);
  }

  suggestGroupSize([x, y]: Triple): Triple {
    if (!this.traits.observesGroups) return [1, 1, 1];
    const width = findLargestDivisor(x, 64);
    return [width, findLargestDivisor(y, Math.floor(64 / width)), 1];
  }

  /** Generates the code of every tier, for the last launch or else for a generic one. */
  async compile({ nativeCode = true }: CompileOptions, runJob?: JobRunner): Promise<void> {
    const { lastVariant, lastWork, tiering } = this;
    const variant = lastVariant ?? this.planGenericLaunch().variant;
    // Planning the generic launch must not count as a launch.
    this.lastVariant = lastVariant;
    if (runJob) await variant.prepare(runJob);
    const { program } = variant;
    if (nativeCode && tiering && (!lastVariant || tiering.mayRunNativeCode(lastWork)))
      await tiering.waitForCode(program);
  }

  prepare(command: LaunchCommand, runJob: JobRunner): Promise<void> | undefined {
    return this.getPlan(command).variant.prepare(runJob);
  }

  getPlan({ geometry, argumentBuffer, cache }: LaunchCommand): LaunchPlan {
    if (cache?.plan) return cache.plan as LaunchPlan;
    const { global } = geometry;
    const work = global[0] * global[1] * global[2] * this.traits.bound(argumentBuffer);
    const plan = this.plan(geometry, argumentBuffer, work);
    if (cache) cache.plan = plan;
    return plan;
  }

  private planGenericLaunch(): LaunchPlan {
    const global: Triple = this.compiled.requiredGroupSize ?? [1024, 1, 1];
    const local = this.compiled.requiredGroupSize ?? this.suggestGroupSize(global);
    const argumentBuffer = new Int32Array(this.compiled.argumentBufferSize / 4);
    argumentBuffer.set(local, geometryOffsets.localSize / 4);
    return this.plan({ dimensions: 3, global, local, offset: [0, 0, 0] }, argumentBuffer, 0);
  }

  private plan({ global, local }: Geometry, argumentBuffer: Int32Array, work: number): LaunchPlan {
    const estimate = work === Infinity ? global[0] * global[1] * global[2] * unboundedCost : work;
    const isSpecialized =
      this.specialize === "auto" ? estimate >= specializationThreshold : this.specialize === "always";
    const threadCount = work >= specializationThreshold ? this.threadCount : 1;
    const { tiling, key, tileCounts } = this.getGrid(global, local, { isSpecialized, threadCount });
    const variant = this.variants.get({
      argumentBuffer,
      specialize: isSpecialized,
      key,
      build: (facts) => this.createVariant(facts, tiling, isSpecialized),
    });
    this.lastVariant = variant;
    this.lastWork = work;
    return { variant, work, tileCounts, isSpecialized };
  }

  private createVariant(facts: LaunchFacts, tiling: Tiling, isSpecialized: boolean): Variant {
    const tier = this.tiering?.tier;
    // A generic variant serves small launches, and most never leave WebAssembly.
    const nativeSet = isSpecialized ? tier?.instructionSet : undefined;
    return new Variant(this.heap, this.compiled, tier, { facts, tiling, nativeSet });
  }

  private getGrid(global: Triple, local: Triple, options: TilingOptions): Grid {
    const { lastGrid } = this;
    const hasSameOptions =
      lastGrid?.isSpecialized === options.isSpecialized && lastGrid?.threadCount === options.threadCount;
    if (lastGrid && hasSameOptions && isSame(lastGrid.global, global) && isSame(lastGrid.local, local)) return lastGrid;
    this.lastGrid = this.createGrid(global, local, options);
    return this.lastGrid;
  }

  /** Separate from `getGrid`, which would otherwise allocate the scope of these closures at every launch. */
  private createGrid(global: Triple, local: Triple, options: TilingOptions): Grid {
    const { observesGroups, hasLoops } = this.traits;
    const laneAxis = this.traits.chooseLaneAxis({ global, local });
    const gangWidth = getMaximumGangWidth(this.tiering?.tier.target ?? wasmRegisters);
    const isTransposing = (): boolean =>
      this.traits.hasTransposedAccess(laneAxis, swapAxes<Axis>([0, 1, 2], laneAxis)[1]);
    const size = observesGroups
      ? local
      : swapAxes(chooseTile(swapAxes(global, laneAxis), hasLoops, gangWidth, isTransposing, options), laneAxis);
    const tiling: Tiling = { size, remainderAxes: findRemainderAxes(global, size), laneAxis };
    const count = (axis: Axis): number => Math.ceil(global[axis] / size[axis]);
    return {
      ...options,
      global,
      local,
      tiling,
      key: `${size} ${tiling.remainderAxes} ${laneAxis}`,
      tileCounts: swapAxes([count(0), count(1), count(2)], laneAxis),
    };
  }

  private get traits(): KernelTraits {
    this.cachedTraits ??= getKernelTraits(this.compiled);
    return this.cachedTraits;
  }
}
