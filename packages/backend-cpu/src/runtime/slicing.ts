import { getEngineFeatures } from "../wasm/features.ts";
import type { Heap } from "./heap.ts";
import { type Executor, getTrapOutcome, type Job, stopIndex } from "./job.ts";
import type { Program } from "./program.ts";
import type { Run } from "./worker.ts";

type PausingRun = (...args: Parameters<Run>) => unknown;

/** JavaScript Promise Integration, which lets WebAssembly await a promise. */
declare const WebAssembly: {
  Suspending: new (pause: () => Promise<void>) => globalThis.WebAssembly.ImportValue;
  promising(run: Run): PausingRun;
};

const sliceMilliseconds = 8;

/**
 * For pages without shared memory: runs a job on the calling thread, in slices that leave the event loop free. A slice
 * ends between tiles, or inside a long loop if the engine can suspend it.
 */
export class SlicingExecutor implements Executor {
  readonly threads = 1;
  readonly isWarm = true;
  private readonly heap: Heap;
  private readonly runs = new WeakMap<Program, PausingRun>();
  private sliceEnd = 0;

  constructor(heap: Heap) {
    this.heap = heap;
  }

  warmUp(): void {}

  async run({ program, argumentBuffer, scratch, tiles }: Job): Promise<number> {
    const run = this.getRunFunction(program);
    this.sliceEnd = 0;
    for (let first = 0, count = 1; first < tiles;) {
      await this.pauseIfDue();
      const stop = Atomics.load(this.heap.words, stopIndex);
      if (stop !== 0) return stop;
      const start = performance.now();
      const end = Math.min(tiles, first + count);
      try {
        await run(argumentBuffer, program.constants, scratch, first, end);
      } catch {
        return getTrapOutcome(this.heap, scratch);
      }
      first = end;
      count = performance.now() - start < 1 ? 2 * count : Math.ceil(count / 2);
    }
    return 0;
  }

  close(): void {}

  private getRunFunction(program: Program): PausingRun {
    if (!getEngineFeatures().canSuspend) return program.run;
    const run =
      this.runs.get(program) ??
      WebAssembly.promising(program.instantiate(new WebAssembly.Suspending(() => this.pauseIfDue())));
    this.runs.set(program, run);
    return run;
  }

  private async pauseIfDue(): Promise<void> {
    if (performance.now() < this.sliceEnd) return;
    await waitForNextTask();
    this.sliceEnd = performance.now() + sliceMilliseconds;
  }
}

/** A message arrives at once, where a nested timer would wait 4 ms. */
function waitForNextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
