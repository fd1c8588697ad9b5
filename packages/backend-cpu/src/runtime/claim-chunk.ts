import type { control } from "../memory-map.ts";

/**
 * Claims one of the first `issued` tickets of a queue, starting with queue `index`. Returns its range of tiles, which
 * may be empty, or undefined if no ticket is left. Workers get it as source text, with the same limits as `runWorker`.
 */
export function claimChunk(
  words: Int32Array,
  layout: typeof control,
  queueCount: number,
  index: number,
  issued: number,
): { firstTile: number; endTile: number } | undefined {
  for (let emptyQueueCount = 0; emptyQueueCount < queueCount;) {
    const queue = (index + emptyQueueCount) % queueCount;
    const claimedIndex = layout.claimed + queue * layout.queueStride;
    const ticket = Atomics.load(words, claimedIndex);
    const remainingCount = (issued - ticket) | 0;
    if (remainingCount <= 0) emptyQueueCount++;
    if (remainingCount <= 0 || Atomics.compareExchange(words, claimedIndex, ticket, ticket + 1) !== ticket) continue;

    // The job can't end, and so can't change, before this thread has reported its tickets.
    const chunksPerQueue = words[layout.chunksPerQueue] as number;
    const tilesPerChunk = (words[layout.tiles] as number) / (chunksPerQueue * queueCount);
    const chunk = (queue + 1) * chunksPerQueue - remainingCount;
    return { firstTile: Math.round(chunk * tilesPerChunk), endTile: Math.round((chunk + 1) * tilesPerChunk) };
  }
  return undefined;
}
