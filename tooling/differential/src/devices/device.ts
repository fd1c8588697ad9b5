import { computeProduct, type Launch } from "../generator/launch.ts";
import { getInputSize, getOutputSize } from "../generator/memory.ts";
import { RandomSource } from "../generator/random-source.ts";
import type { Sample } from "../generator/sample.ts";
import { counterSize } from "../generator/statements.ts";
import { printProgram } from "../tree.ts";

/** The device input for a sample. The kernel's arguments are `buffers`, the `local` argument, then `scalars`. */
export interface TestInput {
  readonly source: string;
  readonly launch: Launch;
  /** An array that appears twice is passed as one aliased buffer. */
  readonly buffers: readonly Uint32Array[];
  readonly scalars: readonly number[];
}

/** The names of the leading buffers, which the kernel writes. */
export const outputNames = ["out", "alias", "typed", "counters", "narrowOut"];

export interface Device {
  readonly name: string;
  /** Set for a native driver without cl_khr_fp16. */
  readonly lacksHalf?: boolean;
  /** Returns the contents of the output buffers. */
  run(testInput: TestInput): Promise<Uint32Array[]>;
  release(): void;
}

export function createTestInput({ seed, program, launch }: Sample): TestInput {
  const random = new RandomSource(~seed);
  const salt = random.drawUint32();
  const edges = [0, 1, 2, 0xff, 0x80808080, 0x7fffffff, 0x80000000, 0xffffffff];
  const createRandomWords = (size: number): Uint32Array =>
    new Uint32Array(size / 4).map(() => (random.drawBoolean(0.2) ? random.pick(edges) : random.drawUint32()));
  const workItemCount = computeProduct(launch.global);
  // Repeating a pattern is much faster than drawing every word. Its prime length prevents strides from aligning with
  // it.
  const pattern = createRandomWords(4 * 1021);
  const createInput = (shift: number): Uint32Array => {
    const words = new Uint32Array(shift + getInputSize(workItemCount) / 4);
    Buffer.from(words.buffer).fill(Buffer.from(pattern.buffer));
    return words.slice(shift);
  };
  const createOutput = (): Uint32Array => createRandomWords(getOutputSize(workItemCount));
  const out = createOutput();
  const [w = 1, h = 1] = launch.global;
  return {
    source: printProgram(program),
    launch,
    buffers: [
      out,
      launch.aliased ? out : createOutput(),
      createOutput(),
      createRandomWords(counterSize),
      createOutput(),
      createInput(250),
      createInput(0),
      createInput(500),
    ],
    scalars: [w, h, workItemCount, launch.m, salt],
  };
}

/** Creates one buffer per distinct array, and returns the buffers in argument order. */
export function createBuffers<T>({ buffers }: TestInput, create: (data: Uint32Array) => T): T[] {
  const buffersByData = new Map([...new Set(buffers)].map((data) => [data, create(data)]));
  return buffers.map((data) => buffersByData.get(data) as T);
}
