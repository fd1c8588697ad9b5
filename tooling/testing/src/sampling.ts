/**
 * CI has no time for every long sweep. With `NDRANGE_TEST_SAMPLE` set to an integer, a sweep runs one of its shards.
 */

export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** One of `count` shards, or a shard that holds everything if tests are not sampled. */
export function getShard(count: number): Shard {
  const sample = process.env.NDRANGE_TEST_SAMPLE;
  return sample ? { index: Number(sample) % count, count } : { index: 0, count: 1 };
}

export function sampleItems<Item>(items: readonly Item[], shardCount: number): Item[] {
  const { index, count } = getShard(shardCount);
  return items.filter((_, position) => position % count === index);
}
