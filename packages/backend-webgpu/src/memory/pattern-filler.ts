import { Pipeline } from "../device/pipeline.ts";
import type { Recorder } from "../device/recorder.ts";

export const vectorSize = 16;
/** OpenCL's largest pattern, a `double16`. */
export const maximumPatternSize = 128;

const groupSize = 256;
const vectorsPerThread = 4;
const vectorsPerGroup = groupSize * vectorsPerThread;
const slotSize = vectorSize + maximumPatternSize;

const code = `
struct Job { first: u32, count: u32, pattern: array<vec4u, ${maximumPatternSize / vectorSize}> }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> destination: array<vec4u>;

@compute @workgroup_size(${groupSize})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let value = job.pattern[thread % ${maximumPatternSize / vectorSize}u];
  for (var i = 0u; i < ${vectorsPerThread}u; i++) {
    let index = group.x * ${vectorsPerGroup}u + i * ${groupSize}u + thread;
    if (index < job.count) { destination[job.first + index] = value; }
  }
}`;

/** A compute shader that fills aligned ranges at the speed of memory. WebGPU itself can only fill with zeros. */
export class PatternFiller {
  private readonly recorder: Recorder;
  private readonly pipeline: Pipeline;
  private readonly bindGroups = new WeakMap<GPUBuffer, GPUBindGroup>();

  constructor(recorder: Recorder) {
    this.recorder = recorder;
    this.pipeline = Pipeline.create(recorder, { title: "a fill", code, slotSize, writable: [true] });
  }

  /** `offset` and `size` are multiples of `vectorSize`. The length of `pattern` divides `maximumPatternSize`. */
  fill(buffer: GPUBuffer, offset: number, size: number, pattern: Uint8Array): void {
    const { recorder, pipeline } = this;
    const bindings = this.bindGroups.getOrInsertComputed(buffer, () => pipeline.createBindGroup([buffer]));
    const maximumCount = recorder.device.limits.maxComputeWorkgroupsPerDimension * vectorsPerGroup;
    const end = (offset + size) / vectorSize;
    for (let first = offset / vectorSize; first < end; first += maximumCount) {
      const count = Math.min(maximumCount, end - first);
      const slot = recorder.reserve(slotSize);
      recorder.ringWords.set([first, count], slot / 4);
      for (let start = vectorSize; start < slotSize; start += pattern.length)
        recorder.ringBytes.set(pattern, slot + start);
      recorder.dispatch(pipeline.compiled.value, bindings, slot, Math.ceil(count / vectorsPerGroup), 1, 1);
    }
  }
}
