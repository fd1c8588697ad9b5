/** The cases that every library runs. peers.py and boost-compute.cpp have the same names and shapes. */
import type { Context, DeviceBuffer } from "ndrange";
import {
  createArray,
  type DeviceArray,
  fft,
  fillRandom,
  filter,
  gather,
  gemm,
  histogram,
  map,
  reduce,
  scan,
  scatter,
  sort,
} from "ndrange/algorithms";

export interface Case {
  readonly run: () => unknown;
  /** Runs before each sample, untimed. */
  readonly prepare?: () => void;
}

/** `length` is a multiple of 1,000. It counts the complex numbers of an FFT, and all three matrices of a product. */
export function createCases(context: Context, length: number, resources: DisposableStack): Record<string, Case> {
  const createFloats = (count: number, seed: number): DeviceArray<Float32Array> => {
    const array = resources.use(createArray(context, Float32Array, count));
    fillRandom(array, { seed });
    return array;
  };
  const [x, y, output] = [createFloats(length, 1), createFloats(length, 2), createFloats(length, 3)];
  const [signal, spectrum] = [createFloats(2 * length, 4), createFloats(2 * length, 5)];
  const side = Math.round(Math.sqrt(length / 3));
  const [a, b, c] = [createFloats(side ** 2, 6), createFloats(side ** 2, 7), createFloats(side ** 2, 8)];
  const counts = resources.use(createArray(context, Uint32Array, 256));
  const keys = resources.use(createArray(context, Uint32Array, length));
  const shuffleKeys = (): void => fillRandom(keys, { seed: 9 });
  const indices = resources.use(map("i", { keys }));
  shuffleKeys();
  sort(keys, { values: indices });
  const imageShape = length === 1000 ? [25, 40] : [3125, length / 3125];
  return {
    copy: { run: () => context.queue.copy(x.buffer as DeviceBuffer, output.buffer as DeviceBuffer) },
    reduce: { run: () => reduce(x) },
    argmin: { run: () => reduce(x, { operator: "argmin" }) },
    scan: { run: () => scan(x, { output }) },
    sort: { run: () => sort(keys), prepare: shuffleKeys },
    "sort with values": { run: () => sort(keys, { values: output }), prepare: shuffleKeys },
    filter: { run: async () => (await filter(x, "x < 0.5f", { output })).release() },
    histogram: { run: () => histogram(x, { bins: 256, max: 1, output: counts }) },
    gather: { run: () => gather(x, indices, { output }) },
    scatter: { run: () => scatter(x, indices, output) },
    map: { run: () => map("2 * x + y", { x, y }, { output: y }) },
    uniform: { run: () => fillRandom(output, { seed: 1 }) },
    normal: { run: () => fillRandom(output, { seed: 1, distribution: "normal" }) },
    gemm: { run: () => gemm(a, b, { m: side, n: side, k: side, output: c }) },
    fft: { run: () => fft(signal, { shape: 1000, output: spectrum }) },
    "fft in 2D": { run: () => fft(signal, { shape: imageShape, output: spectrum }) },
  };
}
