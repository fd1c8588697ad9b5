/**
 * With a worker for each processor, the host still occupies one when it wakes them. Linux then often queues two workers
 * on one processor, and leaves them there for milliseconds. So each worker is pinned to its own while it sleeps. A
 * running worker is not pinned, because the job would wait for its chunk whenever another process took that processor.
 */
import type { Library } from "../native/runtime/ffi.ts";
import type { Signatures } from "../native/runtime/signatures.ts";

export interface WakeAffinity {
  /**
   * Call it before the thread sleeps. Returns the processor, unless it does nothing because the thread may not run on
   * exactly `workerCount` processors.
   */
  pin(): number | undefined;
  /** Call it once the thread is awake. Keeps an affinity that was set from outside since `pin`. */
  unpin(): void;
}

type AffinityFunction = (threadId: 0, maskSize: bigint, mask: Uint32Array) => number;

/** It is started from its source text, with the same limits as `runWorker`. */
export function createWakeAffinity(
  library: Library,
  signatures: Signatures,
  workerIndex: number,
  workerCount: number,
): WakeAffinity {
  const getAffinity = library.getFunction<AffinityFunction>("sched_getaffinity", signatures.sched_getaffinity);
  const setAffinity = library.getFunction<AffinityFunction>("sched_setaffinity", signatures.sched_setaffinity);
  /** The words of a `cpu_set_t`. */
  const wordCount = 32;
  const maskSize = BigInt(4 * wordCount);
  const allowedMask = new Uint32Array(wordCount);
  const pinnedMask = new Uint32Array(wordCount);
  const currentMask = new Uint32Array(wordCount);
  let isPinned = false;
  return {
    pin() {
      if (getAffinity(0, maskSize, allowedMask) !== 0) return undefined;
      let processorCount = 0;
      let processor = 0;
      pinnedMask.fill(0);
      for (let index = 0; index < wordCount; index++)
        for (let bits = allowedMask[index] as number; bits !== 0; bits &= bits - 1)
          if (processorCount++ === workerIndex) processor = 32 * index + 31 - Math.clz32(bits & -bits);
      pinnedMask[processor >> 5] = 1 << processor;
      isPinned = processorCount === workerCount && setAffinity(0, maskSize, pinnedMask) === 0;
      return isPinned ? processor : undefined;
    },
    unpin() {
      if (!isPinned || getAffinity(0, maskSize, currentMask) !== 0) return;
      isPinned = false;
      if (currentMask.every((bits, index) => bits === pinnedMask[index])) setAffinity(0, maskSize, allowedMask);
    },
  };
}
