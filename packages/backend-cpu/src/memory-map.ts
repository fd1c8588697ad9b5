/**
 * The fixed regions of a context's memory. Nothing is allocated within `guardSize` of either end, so a gang may load
 * past the end of a buffer, and an address may be split into a base and a displacement.
 */

/** The maximum distance of a gang's load from a valid address, and the maximum displacement. */
export const maximumReach = 0x1_0000;
export const guardSize: number = 2 * maximumReach;

export const cacheLineSize = 64;

/** The address of the threads' control words: in the lower guard region, which no checked store can reach. */
export const controlAddress = 0x8000;

/** Indices of the control words. Each contended one has a cache line to itself. */
export const control = {
  /** Nonzero once the running job should stop: a check's number from 1, or one of `stops`. */
  stop: 0,
  /** The job, written before its tickets are issued. */
  programId: 1,
  codeAddress: 2,
  codeSize: 3,
  argumentBuffer: 4,
  constants: 5,
  scratch: 6,
  scratchSize: 7,
  tiles: 8,
  chunksPerQueue: 9,
  /** Nonzero if the calling thread runs chunks of the job instead of one worker. */
  isShared: 10,
  /** The number of finished tickets, of all queues together. */
  finished: 48,
  /** The number of workers that have started. */
  ready: 64,
  /** Nonzero once the workers should end. */
  closed: 65,
  /** Nonzero once a chunk of the running job has run as native code. */
  ranNativeCode: 66,
  /** The number of tickets claimed from each queue. This word and the next two repeat `queueStride` words apart. */
  claimed: 96,
  /**
   * The number of tickets of every queue that this queue's worker may claim. One ticket is one chunk of tiles. The
   * counts only increase, so a late worker cannot claim a ticket of another job.
   */
  issued: 112,
  /** While that worker is pinned, its processor plus 1. */
  pinnedProcessor: 113,
  queueStride: 32,
  length: (96 + 32 * 256) as number,
} as const;

export const maximumQueueCount: number = (control.length - control.claimed) / control.queueStride;

export const stops = { trapped: -1, aborted: -2 } as const;

/**
 * A thread's scratch memory starts with the index of a failed check, the discard slot for inactive lanes' stores, and
 * the saved results of an unmasked loop, where shuffles and scatters also stage their lanes.
 */
export const scratchHeader = { failure: 0, discard: 16, results: 64, size: 512 } as const;
