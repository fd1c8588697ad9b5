import type { Pitches, Rect } from "@ndrange/core";
import { Pipeline } from "../device/pipeline.ts";
import type { Recorder } from "../device/recorder.ts";

const groupSize = 128;
const maxGroups = 16_384;
export const slotSize = 48;

/** Each thread owns whole words of the destination, so it needs no atomics. */
const code = `
struct Job {
  source_start: u32, source_row: u32, source_slice: u32, period: u32,
  start: u32, row: u32, slice: u32, row_words: u32,
  width: u32, height: u32, depth: u32,
}
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> destination: array<u32>;

fn row_start(row: u32) -> u32 {
  return job.start + row / job.height * job.slice + row % job.height * job.row;
}

fn origin_of(row: u32, x: u32) -> u32 {
  return job.source_start + row / job.height * job.source_slice + row % job.height * job.source_row + x % job.period;
}

@compute @workgroup_size(${groupSize})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let rows = job.height * job.depth;
  // A plain fill needs none of the divisions below.
  if (rows == 1u && (job.start | job.width | job.source_start | job.period) % 4u == 0u
      && countOneBits(job.period) == 1u) {
    for (var word = id.x; word < job.row_words; word += groups.x * ${groupSize}u) {
      destination[job.start / 4u + word] = source[job.source_start / 4u + (word & (job.period / 4u - 1u))];
    }
    return;
  }
  for (var item = id.x; item < rows * job.row_words; item += groups.x * ${groupSize}u) {
    var row = item / job.row_words;
    var start = row_start(row);
    let word = start / 4u + item % job.row_words;
    let first = word * 4u;
    if (first >= start && first + 4u <= start + job.width) {
      let origin = origin_of(row, first - start);
      if ((origin | job.period) % 4u == 0u) {
        destination[word] = source[origin / 4u];
        continue;
      }
    }
    // A word that rows share belongs to the first of them.
    if (first >= start + job.width || (row > 0u && row_start(row - 1u) + job.width > first)) { continue; }
    var bits = destination[word];
    while (row < rows && start < first + 4u) {
      for (var byte = max(first, start); byte < min(first + 4u, start + job.width); byte++) {
        let origin = origin_of(row, byte - start);
        bits = insertBits(bits, source[origin / 4u] >> (origin % 4u * 8u), byte % 4u * 8u, 8u);
      }
      row++;
      start = row_start(row);
    }
    destination[word] = bits;
  }
}`;

export interface BufferLocation {
  readonly buffer: GPUBuffer;
  readonly offset: number;
}

/** The pitches of a source whose one row is repeated for every row. */
export const zeroPitches: Pitches = { row: 0, slice: 0 };

/** A compute shader for what WebGPU's copies can't do: unaligned copies, many rows at once, and repeated patterns. */
export class ByteMover {
  private readonly recorder: Recorder;
  private readonly pipeline: Pipeline;

  constructor(recorder: Recorder) {
    this.recorder = recorder;
    this.pipeline = Pipeline.create(recorder, { title: "a copy", code, slotSize, writable: [false, true] });
  }

  /**
   * Fills each destination row by repeating the first `period` bytes of its source row. The two buffers must differ.
   */
  move(from: BufferLocation, to: BufferLocation, { region, source, destination }: Rect, period: number): void {
    const { recorder, pipeline } = this;
    const [width, height, depth] = region;
    const rowsAlign = height === 1 || destination.row % 4 === 0;
    const maximumMisalignment = rowsAlign && (depth === 1 || destination.slice % 4 === 0) ? to.offset % 4 : 3;
    const rowWords = Math.ceil((maximumMisalignment + width) / 4);
    const slot = recorder.reserve(slotSize);
    const sourceWords = [from.offset, source.row, source.slice, period];
    const destinationWords = [to.offset, destination.row, destination.slice, rowWords];
    recorder.ringWords.set([...sourceWords, ...destinationWords, ...region], slot / 4);
    const bindings = pipeline.createBindGroup([from.buffer, to.buffer]);
    const groups = Math.min(maxGroups, Math.ceil((rowWords * height * depth) / groupSize));
    recorder.dispatch(pipeline.compiled.value, bindings, slot, groups, 1, 1);
  }
}
