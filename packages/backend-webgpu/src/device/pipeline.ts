import { NDRangeError } from "@ndrange/core";
import { CheckedResource, createGpuError } from "./checked.ts";
import { captureErrors, validationOnly } from "./error-scopes.ts";
import { computeStage } from "./flags.ts";
import type { Recorder } from "./recorder.ts";

export interface PipelineSource {
  /** Its name in error messages. */
  readonly title: string;
  readonly code: string;
  /** The size of binding 0, a slot of the recorder's ring. */
  readonly slotSize: number;
  /** Whether each of the storage buffers that follow is written. */
  readonly writable: readonly boolean[];
  /** For each of those buffers that is bound as a uniform instead, its size. */
  readonly uniformSizes?: readonly (number | undefined)[];
}

export class Pipeline {
  readonly compiled: CheckedResource<GPUComputePipeline>;
  private readonly recorder: Recorder;
  private readonly layout: GPUBindGroupLayout;
  private readonly slotSize: number;

  private constructor(
    recorder: Recorder,
    source: PipelineSource,
    layout: GPUBindGroupLayout,
    create: () => GPUComputePipeline,
  ) {
    this.recorder = recorder;
    this.slotSize = source.slotSize;
    this.layout = layout;
    this.compiled = new CheckedResource(recorder.device, true, create, (reason) => {
      return new NDRangeError("BUILD_PROGRAM_FAILURE", `The GPU's compiler refused ${source.title}: ${reason}`);
    });
  }

  static create(recorder: Recorder, source: PipelineSource): Pipeline {
    const { device } = recorder;
    const layout = createLayout(device, source);
    return new Pipeline(recorder, source, layout, () =>
      device.createComputePipeline(createDescriptor(device, source, layout)),
    );
  }

  static async createInBackground(recorder: Recorder, source: PipelineSource): Promise<Pipeline> {
    const { device } = recorder;
    const layout = createLayout(device, source);
    // An invalid descriptor makes the next call reject.
    const descriptor = captureErrors(device, () => createDescriptor(device, source, layout)).value;
    const compiled = await device.createComputePipelineAsync(descriptor);
    return new Pipeline(recorder, source, layout, () => compiled);
  }

  createBindGroup(buffers: readonly GPUBuffer[]): GPUBindGroup {
    const { device, ring } = this.recorder;
    const resources = [{ buffer: ring, size: this.slotSize }, ...buffers.map((buffer) => ({ buffer }))];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const create = (): GPUBindGroup => device.createBindGroup({ layout: this.layout, entries });
    const group = new CheckedResource(device, false, create, createGpuError, validationOnly);
    this.recorder.requireResource(group);
    return group.value;
  }
}

/** An invalid layout is reported by the pipeline that uses it. */
function createLayout(device: GPUDevice, { slotSize, writable, uniformSizes }: PipelineSource): GPUBindGroupLayout {
  const buffers: GPUBufferBindingLayout[] = [
    { type: "uniform", hasDynamicOffset: true, minBindingSize: slotSize },
    // With a minimum size, WebGPU need not check each dispatch.
    ...writable.map((isWritable, index): GPUBufferBindingLayout => {
      const minBindingSize = uniformSizes?.[index];
      if (minBindingSize) return { type: "uniform", minBindingSize };
      return { type: isWritable ? "storage" : "read-only-storage", minBindingSize: 16 };
    }),
  ];
  const entries = buffers.map((buffer, binding) => ({ binding, visibility: computeStage, buffer }));
  return captureErrors(device, () => device.createBindGroupLayout({ entries }), validationOnly).value;
}

function createDescriptor(
  device: GPUDevice,
  { code }: PipelineSource,
  layout: GPUBindGroupLayout,
): GPUComputePipelineDescriptor {
  return {
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }) },
  };
}
