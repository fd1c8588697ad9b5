import { control, controlAddress, stops } from "../memory-map.ts";
import type { NativeVariant } from "../native/runtime/interface.ts";
import type { Heap } from "./heap.ts";
import type { Program } from "./program.ts";

/** A launch as the threads see it, with its argument buffer already in the heap. */
export interface Job {
  readonly program: Program;
  readonly argumentBuffer: number;
  /** Each thread has `scratchSize` bytes from here. */
  readonly scratch: number;
  readonly scratchSize: number;
  readonly tiles: number;
  /** A proved bound on its instructions, or `Infinity`. */
  readonly work: number;
}

/** What the calling thread needs to run chunks of a job. */
export interface Caller {
  readonly native: NativeVariant;
  readonly processor: number;
  /** Receives the time for which the job blocked the event loop. */
  recordBlocking(milliseconds: number): void;
}

/** Runs launches that are too long for the calling thread. Outcomes are values of the `stop` word. */
export interface Executor {
  readonly threads: number;
  /** Whether a job would start at once. */
  readonly isWarm: boolean;
  warmUp(): void;
  /** With `caller`, the calling thread may take the place of one of `threads` for a short time. */
  run(job: Job, caller?: Caller): Promise<number>;
  close(): void;
}

export const stopIndex: number = controlAddress / 4 + control.stop;

/** Runs a job on the calling thread, as `native` code if given, and returns its outcome. */
export function runOnCallingThread(
  heap: Heap,
  { program, argumentBuffer, scratch, tiles }: Job,
  native?: NativeVariant,
): number {
  if (native) return native.run(argumentBuffer, program.constants, scratch, 0, tiles) && getTrapOutcome(heap, scratch);
  try {
    program.run(argumentBuffer, program.constants, scratch, 0, tiles);
    return 0;
  } catch {
    return getTrapOutcome(heap, scratch);
  }
}

export function getTrapOutcome(heap: Heap, scratch: number): number {
  const failure = Atomics.exchange(heap.words, scratch / 4, 0);
  return Atomics.load(heap.words, stopIndex) || failure || stops.trapped;
}
