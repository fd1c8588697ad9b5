import { at, type CompiledKernel, slotOffsets } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import { formatCheckFailure } from "@ndrange/compiler/passes";
import {
  type AdapterKernel,
  type CompileOptions,
  type DeviceInfo,
  type JobRunner,
  type LaunchCommand,
  NDRangeError,
  type OpenOptions,
} from "@ndrange/core";
import { countGroups, getDispatchSize, getSpillLayout, suggestGroupSize } from "@ndrange/gpu-common";
import type { Recorder } from "../device/recorder.ts";
import type { GpuMemory } from "../memory/gpu-memory.ts";
import type { Transfers } from "../memory/transfers.ts";
import type { ShaderIr } from "../pipeline/shader-ir.ts";
import { headerSize } from "../wgsl/storage.ts";
import type { Plan } from "./plan.ts";
import { type PlannedLaunch, Planner } from "./planner.ts";
import type { StatusBuffer, StatusSlot } from "./status-buffer.ts";

/** This many work-items keep a GPU busy for longer than a submission takes. */
const longLaunchItemCount = 2 ** 20;

interface Grid {
  readonly argumentBuffer: Int32Array;
  readonly groupCounts: Triple;
  /** The number of groups in one dispatch, on each axis. */
  readonly dispatchSize: Triple;
  readonly statusOffset: number;
}

export class GpuKernel implements AdapterKernel {
  private readonly kernel: CompiledKernel;
  private readonly recorder: Recorder;
  private readonly transfers: Transfers;
  private readonly statusBuffer: StatusBuffer;
  private readonly info: DeviceInfo;
  private readonly maxGroups: number;
  private readonly planner: Planner;

  constructor(
    kernel: CompiledKernel,
    recorder: Recorder,
    transfers: Transfers,
    statusBuffer: StatusBuffer,
    info: DeviceInfo,
    specialise: OpenOptions["specialise"],
  ) {
    this.kernel = kernel;
    this.recorder = recorder;
    this.transfers = transfers;
    this.statusBuffer = statusBuffer;
    this.info = info;
    this.maxGroups = recorder.device.limits.maxComputeWorkgroupsPerDimension;
    this.planner = new Planner(kernel, recorder, info, specialise);
  }

  suggestGroupSize(global: Triple): Triple {
    return suggestGroupSize(global, this.info.limits);
  }

  /** Compiles for the most likely launch: whole, distinct buffers and the default group size. */
  async compile(_options: CompileOptions, runJob?: JobRunner): Promise<void> {
    const groupSize = this.kernel.requiredGroupSize ?? this.suggestGroupSize([2 ** 16, 1, 1]);
    if (runJob) await this.runWithKernelName(() => this.planner.prepareDefaultVariant(groupSize, runJob));
    const { compiled } = this.runWithKernelName(() => this.planner.getDefaultExecutable(groupSize)).pipeline;
    await Promise.all([compiled.settled, this.planner.waitForBuilds()]);
    if (compiled.failure) throw compiled.failure;
  }

  prepare(command: LaunchCommand, runJob: JobRunner): Promise<void> | undefined {
    return this.runWithKernelName(() => this.planner.prepareLaunch(command, runJob));
  }

  planLaunch(command: LaunchCommand): PlannedLaunch {
    return this.runWithKernelName(() => this.planner.planLaunch(command));
  }

  /** Records a launch, and returns the promise of its end, which rejects if one of its checks failed. */
  launch(command: LaunchCommand, { plan, timer }: PlannedLaunch): Promise<void> {
    const { recorder, transfers } = this;
    const { argumentBuffer } = command;
    const { shaderIr } = plan;
    const groupCounts = countGroups(shaderIr, command.geometry.global);
    const spill = this.runWithKernelName(() =>
      getSpillLayout(shaderIr.analysis.spilled, shaderIr.groupSize, groupCounts, this.info.limits.maxBufferSize),
    );
    const [x, y, z] = command.geometry.global;
    if (x * y * z >= longLaunchItemCount && !timer) recorder.submitEarly();
    for (const { slot, start } of plan.starts) argumentBuffer[(slot + slotOffsets.start) / 4] = start;

    const status = shaderIr.failures.length > 0 ? this.statusBuffer.reserveSlot() : undefined;
    const memories = plan.bindings.map(({ staged, parts, size }) => {
      if (!staged) return at(parts, 0).memory;
      const staging = transfers.scratch.acquire(size);
      for (const { memory, start } of parts) transfers.copy(memory, 0, staging, start, memory.paddedSize);
      return staging;
    });
    const spillMemory = spill && transfers.scratch.acquire(spill.size);
    for (const memory of [plan.tables, spillMemory, status?.memory]) if (memory) memories.push(memory);

    for (const memory of memories) recorder.requireResource(memory.allocation);
    recorder.requireResource(plan.pipeline.compiled);
    const dispatchSize = getDispatchSize(groupCounts, this.maxGroups, spill?.groupCount);
    this.dispatch(plan, getBindGroup(plan, memories), {
      argumentBuffer,
      groupCounts,
      dispatchSize,
      statusOffset: status?.offset ?? 0,
    });
    for (const memory of memories) memory.lastBatch = recorder.serial;
    if (spillMemory) transfers.scratch.release(spillMemory);

    plan.bindings.forEach(({ staged, written, parts }, index) => {
      if (!staged) return;
      const staging = at(memories, index);
      if (written) for (const { memory, start } of parts) transfers.copy(staging, start, memory, 0, memory.paddedSize);
      transfers.scratch.release(staging);
    });
    return status ? this.checkStatus(shaderIr, status) : recorder.ended;
  }

  private async checkStatus({ failures }: ShaderIr, status: StatusSlot): Promise<void> {
    const [, word] = await Promise.all([this.recorder.ended, status.read()]);
    if (word !== 0)
      throw new NDRangeError("OUT_OF_RESOURCES", formatCheckFailure(at(failures, ~word), this.kernel.name));
  }

  private dispatch({ pipeline }: Plan, bindings: GPUBindGroup, grid: Grid): void {
    const { recorder } = this;
    const { ringWords } = recorder;
    const { argumentBuffer, statusOffset } = grid;
    const [width, height, depth] = grid.groupCounts;
    const [dx, dy, dz] = grid.dispatchSize;
    for (let z = 0; z < depth; z += dz) {
      for (let y = 0; y < height; y += dy) {
        for (let x = 0; x < width; x += dx) {
          const slot = recorder.reserve(headerSize + argumentBuffer.byteLength);
          ringWords.set([x, y, z, 0, statusOffset], slot / 4);
          ringWords.set(argumentBuffer, (slot + headerSize) / 4);
          const groups = [Math.min(dx, width - x), Math.min(dy, height - y), Math.min(dz, depth - z)] as const;
          recorder.dispatch(pipeline.compiled.value, bindings, slot, ...groups);
        }
      }
    }
  }

  /** Runs `action`, and adds the kernel's name to an `NDRangeError` that it throws. */
  private runWithKernelName<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof NDRangeError)) throw error;
      throw new NDRangeError(error.code, `Kernel "${this.kernel.name}" can't run on webgpu: ${error.message}`);
    }
  }
}

function getBindGroup(plan: Plan, memories: readonly GpuMemory[]): GPUBindGroup {
  if (!plan.bound?.memories.every((memory, index) => memory === memories[index])) {
    plan.bound = { group: plan.pipeline.createBindGroup(memories.map(({ buffer }) => buffer)), memories };
  }
  return plan.bound.group;
}
