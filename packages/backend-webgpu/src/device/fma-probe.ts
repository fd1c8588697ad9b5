/** WGSL lets a driver round `fma` once or twice. Most round once, which a test on the device shows. */

import { GpuMemory } from "../memory/gpu-memory.ts";
import type { Transfers } from "../memory/transfers.ts";
import { Pipeline } from "./pipeline.ts";
import type { Recorder } from "./recorder.ts";

const slotSize = 16;

const code = `
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) i: u32) {
  words[i] = bitcast<u32>(fma(bitcast<f32>(words[i]), bitcast<f32>(words[i + 1]), bitcast<f32>(words[i + 2])));
}`;

/** The last bit of this square survives the subtraction only if the product is not rounded. */
const operands = [1 + 2 ** -12, 1 + 2 ** -12, -(1 + 2 ** -11)];
const fusedResult = 2 ** -24;

const probes = new WeakMap<GPUDevice, Promise<void>>();
const fusingDevices = new WeakSet<GPUDevice>();

/** False until `probeMultiplyAdd` has resolved. */
export function fusesMultiplyAdd(device: GPUDevice): boolean {
  return fusingDevices.has(device);
}

/** Tests the recorder's device, once. After a failure `fma` stays in software, which is right on any device. */
export function probeMultiplyAdd(recorder: Recorder, transfers: Transfers): Promise<void> {
  return probes.getOrInsertComputed(recorder.device, async (device) => {
    const result = await runProbe(recorder, transfers).catch(() => undefined);
    if (result === fusedResult) fusingDevices.add(device);
  });
}

async function runProbe(recorder: Recorder, transfers: Transfers): Promise<number | undefined> {
  const pipeline = await Pipeline.createInBackground(recorder, { title: "a probe", code, slotSize, writable: [true] });
  const words = Float32Array.from(operands);
  const bytes = new Uint8Array(words.buffer);
  const memory = new GpuMemory(recorder, bytes.length, { data: bytes });
  try {
    const bindings = pipeline.createBindGroup([memory.buffer]);
    recorder.dispatch(pipeline.compiled.value, bindings, recorder.reserve(slotSize), 1, 1, 1);
    await transfers.read(memory, 0, bytes);
    return words[0];
  } finally {
    memory.free();
  }
}
