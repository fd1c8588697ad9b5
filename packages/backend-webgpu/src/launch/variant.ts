import { type CompiledKernel, LruCache } from "@ndrange/compiler";
import type { JobRunner } from "@ndrange/core";
import { type GpuVariant, isTable, LazyVariantIr, type VariantSpecification } from "@ndrange/gpu-common";
import { jobsPath } from "#platform";
import { fusesMultiplyAdd } from "../device/fma-probe.ts";
import { Pipeline, type PipelineSource } from "../device/pipeline.ts";
import type { Recorder } from "../device/recorder.ts";
import { findDeviceSubGroups } from "../device/sub-groups.ts";
import { GpuMemory } from "../memory/gpu-memory.ts";
import { analyzeShader, runVariantPasses, type ShaderIr, type ShaderSpecification } from "../pipeline/shader-ir.ts";
import { emitShader } from "../wgsl/shader.ts";
import { type ArgumentBinding, headerSize } from "../wgsl/storage.ts";
import type { BindingLimits } from "./bindings.ts";

/** A pipeline, and the buffer of constants that it binds after the arguments' buffers. */
export interface Executable {
  readonly pipeline: Pipeline;
  readonly tables?: GpuMemory;
}

type BindingLayout = ReadonlyMap<number, ArgumentBinding>;

let nextId = 0;

/**
 * A kernel specialized for some launch facts. Its passes run on first use, and it has a GPU pipeline for each binding
 * layout.
 */
export class Variant implements GpuVariant {
  readonly id: number = nextId++;
  isBuilt = false;
  private readonly recorder: Recorder;
  private readonly kernel: CompiledKernel;
  private readonly specification: ShaderSpecification;
  private readonly ir: LazyVariantIr<ShaderSpecification>;
  private readonly executables = new LruCache<string, Executable>(32);
  private cachedIr: ShaderIr | undefined;

  constructor(recorder: Recorder, specification: VariantSpecification) {
    this.recorder = recorder;
    this.kernel = specification.kernel;
    const { device } = recorder;
    this.specification = {
      ...specification,
      deviceSubGroups: findDeviceSubGroups(device),
      fusesMultiplyAdd: fusesMultiplyAdd(device),
    };
    this.ir = new LazyVariantIr({ run: runVariantPasses, jobsPath }, this.specification);
  }

  prepareIr(runJob: JobRunner): Promise<void> {
    return this.ir.prepare(runJob);
  }

  get shaderIr(): ShaderIr {
    this.cachedIr ??= analyzeShader(this.ir.value, this.specification);
    return this.cachedIr;
  }

  /** The bindings that remain for arguments after the argument buffer, tables, spilled arrays and status word. */
  get bindingCounts(): Omit<BindingLimits, "size"> {
    const { limits } = this.recorder.device;
    const { analysis, failures } = this.shaderIr;
    const reserved = [[...analysis.usage.keys()].some(isTable), analysis.spilled.objects.size > 0, failures.length > 0];
    return {
      count: limits.maxStorageBuffersPerShaderStage - reserved.filter(Boolean).length,
      uniformCount: limits.maxUniformBuffersPerShaderStage - 1,
    };
  }

  getExecutable(bindingLayout: BindingLayout): Executable {
    return this.executables.getOrInsertComputed(getLayoutKey(bindingLayout), () => {
      const source = this.emitSource(bindingLayout);
      return this.createExecutable(Pipeline.create(this.recorder, source), source.tables);
    });
  }

  /** Compiles on a driver thread. Rejects if the compilation fails. */
  async compileInBackground(bindingLayout: BindingLayout): Promise<void> {
    // Emitting a large shader and Dawn's parsing of it each take tens of milliseconds, so each gets its own task.
    await waitForNextTask();
    const source = this.emitSource(bindingLayout);
    await waitForNextTask();
    const pipeline = await Pipeline.createInBackground(this.recorder, source);
    this.executables.getOrInsertComputed(getLayoutKey(bindingLayout), () =>
      this.createExecutable(pipeline, source.tables),
    );
  }

  private emitSource(bindingLayout: BindingLayout): PipelineSource & { readonly tables?: Uint8Array } {
    const { name, argumentBufferSize } = this.kernel;
    const { analysis, groupSize } = this.shaderIr;
    const localMemorySize = this.recorder.device.limits.maxComputeWorkgroupStorageSize;
    const shader = emitShader(analysis, groupSize, { argumentBufferSize, localMemorySize, arguments: bindingLayout });
    return { ...shader, title: `kernel "${name}"`, slotSize: headerSize + argumentBufferSize };
  }

  private createExecutable(pipeline: Pipeline, tables: Uint8Array | undefined): Executable {
    this.isBuilt = true;
    return { pipeline, tables: tables && new GpuMemory(this.recorder, tables.length, { data: tables }) };
  }
}

const waitForNextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

const getLayoutKey = (bindingLayout: BindingLayout): string => JSON.stringify([...bindingLayout]);
