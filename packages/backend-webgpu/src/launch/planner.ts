/** Chooses the pipeline and the bindings for each launch of a kernel. */

import { type CompiledKernel, LruCache, type PointerParameter } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import {
  type DeviceInfo,
  type JobRunner,
  type LaunchCommand,
  type LaunchTimer,
  NDRangeError,
  type OpenOptions,
} from "@ndrange/core";
import {
  checkSpillSize,
  type VariantFactory,
  type VariantIr,
  VariantSelector,
  type VariantSpecification,
} from "@ndrange/gpu-common";
import type { Recorder } from "../device/recorder.ts";
import { createDefaultBindingLayout } from "../pipeline/shader-ir.ts";
import { headerSize } from "../wgsl/storage.ts";
import { assignArguments, type BindingAssignment, getPlanKey, type Plan } from "./plan.ts";
import { type Executable, Variant } from "./variant.ts";

const maximumArgumentBufferSize = 65_536 - headerSize;

export interface PlannedLaunch {
  readonly plan: Plan;
  /** The command's timer, or one that measures a candidate variant. */
  readonly timer: LaunchTimer | undefined;
}

export class Planner implements VariantFactory<Variant> {
  readonly widestAccess = 4;
  readonly driverContractsFloats: boolean;
  readonly hasDeviceClock: boolean;
  private readonly kernel: CompiledKernel;
  private readonly recorder: Recorder;
  private readonly info: DeviceInfo;
  private readonly pointers: readonly PointerParameter[];
  private readonly selector: VariantSelector<Variant>;
  private readonly plans = new LruCache<string, Plan>(256);

  constructor(kernel: CompiledKernel, recorder: Recorder, info: DeviceInfo, specialise: OpenOptions["specialise"]) {
    this.kernel = kernel;
    this.recorder = recorder;
    this.info = info;
    this.driverContractsFloats = kernel.floatSemantics.allowsContraction;
    this.hasDeviceClock = recorder.device.features.has("timestamp-query");
    this.pointers = kernel.parameters.filter((parameter) => parameter.kind === "pointer");
    this.selector = new VariantSelector(kernel, this, info, specialise);
  }

  /** The generic variant's executable for whole, distinct buffers. */
  getDefaultExecutable(groupSize: Triple): Executable {
    const variant = this.selector.getDefaultVariant(groupSize);
    const limits = { bindingCount: variant.bindingCounts.count, localSize: 4 };
    return variant.getExecutable(createDefaultBindingLayout(this.kernel, variant.shaderIr.slotUsage, limits));
  }

  /** Makes `getDefaultExecutable` run no pass. */
  prepareDefaultVariant(groupSize: Triple, runJob: JobRunner): Promise<void> {
    return this.selector.getDefaultVariant(groupSize).prepareIr(runJob);
  }

  prepareLaunch(command: LaunchCommand, runJob: JobRunner): Promise<void> | undefined {
    return this.selector.prepareLaunch(command, runJob);
  }

  planLaunch(command: LaunchCommand): PlannedLaunch {
    const { cache } = command;
    if (cache?.plan) return { plan: cache.plan as Plan, timer: command.timer };
    const { variant, isFinal, timer } = this.selector.selectVariant(command);
    const plan = this.plans.getOrInsertComputed(getPlanKey(variant, command.bindings), () => {
      const { bindingLayout, ...assignment } = this.assignArguments(variant, command);
      return { ...assignment, ...variant.getExecutable(bindingLayout), shaderIr: variant.shaderIr };
    });
    if (cache && isFinal) cache.plan = plan;
    return { plan, timer };
  }

  waitForBuilds(): Promise<void> {
    return this.selector.waitForBuilds();
  }

  getIr(variant: Variant): VariantIr {
    return variant.shaderIr;
  }

  createVariant(specification: VariantSpecification): Variant {
    const { argumentBufferSize } = this.kernel;
    if (argumentBufferSize > maximumArgumentBufferSize) {
      const message =
        `its arguments take ${argumentBufferSize} bytes and the limit is ${maximumArgumentBufferSize}; ` +
        `pass large ones in a buffer`;
      throw new NDRangeError("OUT_OF_RESOURCES", message);
    }
    return new Variant(this.recorder, specification);
  }

  async buildInBackground(variant: Variant, command: LaunchCommand): Promise<void> {
    const { analysis, groupSize } = variant.shaderIr;
    checkSpillSize(analysis.spilled, groupSize, this.info.limits.maxBufferSize);
    await variant.compileInBackground(this.assignArguments(variant, command).bindingLayout);
  }

  private assignArguments(variant: Variant, { bindings }: LaunchCommand): BindingAssignment {
    return assignArguments(variant, this.pointers, bindings, this.info.limits.maxBufferSize);
  }
}
