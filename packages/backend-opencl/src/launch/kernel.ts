import { at, type CompiledKernel, slotOffsets } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import {
  type AdapterKernel,
  type CompileOptions,
  type JobRunner,
  type LaunchCommand,
  NDRangeError,
  type OpenOptions,
  type PointerBinding,
} from "@ndrange/core";
import {
  checkSpillSize,
  suggestGroupSize,
  type VariantFactory,
  type VariantIr,
  VariantSelector,
  type VariantSpecification,
} from "@ndrange/gpu-common";
import type { Completion } from "../queue/stream.ts";
import type { Executable } from "./executable.ts";
import { Launch } from "./launch.ts";
import { createPlan, type Plan } from "./plan.ts";
import type { LaunchResources } from "./resources.ts";
import { Variant } from "./variant.ts";

export class OpenclKernel implements AdapterKernel, VariantFactory<Variant> {
  readonly widestAccess = 8;
  readonly driverContractsFloats = false;
  readonly hasDeviceClock = true;
  private readonly resources: LaunchResources;
  private readonly kernel: CompiledKernel;
  private readonly selector: VariantSelector<Variant>;
  /** An executable of the generic variant, which has the local memory that the source declares. */
  private genericExecutable: Executable | undefined;
  /** The latest launch, if its plan is final. Repeating it needs no planning, which would be a large part of its time. */
  private lastLaunch: { readonly argumentBuffer: Int32Array; readonly plan: Plan } | undefined;
  private lastSuggestion: { readonly global: Triple; readonly groupSize: Triple } | undefined;
  /** For each pointer parameter, the index of its start in the argument buffer. */
  private readonly startIndices: readonly number[];

  constructor(resources: LaunchResources, kernel: CompiledKernel, specialise: OpenOptions["specialise"]) {
    this.resources = resources;
    this.kernel = kernel;
    this.startIndices = kernel.parameters
      .filter(({ kind }) => kind === "pointer")
      .map(({ offset }) => (offset + slotOffsets.start) / 4);
    this.selector = new VariantSelector(kernel, this, resources.device.info, specialise);
  }

  get driverLocalMemorySize(): number | undefined {
    const executable = this.genericExecutable;
    return executable?.localMemorySize && Math.max(0, executable.localMemorySize - executable.source.localArgumentSize);
  }

  suggestGroupSize(global: Triple): Triple {
    const last = this.lastSuggestion;
    if (last && last.global[0] === global[0] && last.global[1] === global[1] && last.global[2] === global[2])
      return last.groupSize;
    this.lastSuggestion = { global, groupSize: suggestGroupSize(global, this.resources.device.info.limits) };
    return this.lastSuggestion.groupSize;
  }

  /** Builds for the most likely launch: whole, distinct buffers and the default group size. */
  async compile(_options: CompileOptions, runJob?: JobRunner): Promise<void> {
    const { kernel, selector } = this;
    const variant = selector.getDefaultVariant(kernel.requiredGroupSize ?? this.suggestGroupSize([2 ** 16, 1, 1]));
    if (runJob) await variant.prepareIr(runJob);
    const bindings = variant.pointers.map(
      ({ space }): PointerBinding => (space === "local" ? { kind: "local", size: 16 } : { kind: "null" }),
    );
    this.genericExecutable = variant.getExecutable(bindings);
    await Promise.all([this.genericExecutable.waitUntilBuilt(), selector.waitForBuilds()]);
  }

  prepare(command: LaunchCommand, runJob: JobRunner): Promise<void> | undefined {
    this.writeStarts(command);
    return this.selector.prepareLaunch(command, runJob);
  }

  launch(command: LaunchCommand): Completion {
    const launch = this.createLaunch(command);
    try {
      return this.resources.stream.submit(launch);
    } finally {
      launch.releaseTemporaries();
    }
  }

  createVariant(specification: VariantSpecification): Variant {
    return new Variant(this.resources, specification);
  }

  getIr(variant: Variant): VariantIr {
    return variant.ir;
  }

  async buildInBackground(variant: Variant, { bindings, argumentBuffer }: LaunchCommand): Promise<void> {
    if (this.resources.isClosed) return;
    const { info, capabilities } = this.resources.device;
    const { groupSize } = variant.ir;
    checkSpillSize(variant.spilled, groupSize, info.limits.maxBufferSize);
    const executable = variant.getExecutable(bindings, argumentBuffer);
    await executable.waitUntilBuilt();
    // NVIDIA's compiler fits a kernel's registers to its required group size, but may report a lower limit.
    if (!capabilities.isNvidia && groupSize[0] * groupSize[1] * groupSize[2] > executable.maximumGroupSize) {
      const message = `the group size ${groupSize.join(" x ")} exceeds CL_KERNEL_WORK_GROUP_SIZE, ${executable.maximumGroupSize}`;
      throw new NDRangeError("OUT_OF_RESOURCES", message);
    }
    variant.isBuilt = true;
  }

  private createLaunch(command: LaunchCommand): Launch {
    const { resources, lastLaunch } = this;
    const { cache, argumentBuffer } = command;
    if (cache?.plan) return new Launch(resources, command, cache.plan as Plan, command.timer);
    this.writeStarts(command);
    if (lastLaunch && haveEqualWords(lastLaunch.argumentBuffer, argumentBuffer)) {
      if (cache) cache.plan = lastLaunch.plan;
      return new Launch(resources, command, lastLaunch.plan, command.timer);
    }

    const { variant, isFinal, timer } = this.selector.selectVariant(command);
    const plan = createPlan(variant, command, resources.device.info);
    variant.isBuilt = true;
    if (!variant.isSpecialized) this.genericExecutable = plan.executable;
    const isReusable = isFinal && (!variant.isSpecialized || this.selector.isFullySpecialized);
    this.lastLaunch = isReusable ? { argumentBuffer, plan } : undefined;
    if (cache && isFinal) cache.plan = plan;
    return new Launch(resources, command, plan, timer);
  }

  private writeStarts({ argumentBuffer, bindings }: LaunchCommand): void {
    for (let index = 0; index < bindings.length; index++) {
      const binding = at(bindings, index);
      if (binding.kind === "buffer") argumentBuffer[at(this.startIndices, index)] = binding.offset;
    }
  }
}

function haveEqualWords(a: Int32Array, b: Int32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
