import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A weight and a generator. The generator returns undefined if the choice does not apply. */
export type WeightedChoice<T> = readonly [weight: number, create: () => T | undefined];

/** The seeded random source of one sample. */
export class RandomSource {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;
  private readonly weightFactors = new Map<string, number>();

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Skips ahead, because the first outputs for a small seed are poorly distributed.
    this.generator.jump();
  }

  drawUint32(): number {
    return this.generator.next() >>> 0;
  }

  drawBelow(limit: number): number {
    return Math.floor((this.drawUint32() / 2 ** 32) * limit);
  }

  drawBoolean(probability: number): boolean {
    return this.drawUint32() < probability * 2 ** 32;
  }

  pick<T>(list: readonly T[]): T {
    return list[this.drawBelow(list.length)] as T;
  }

  /**
   * Draws from `choices` until one applies; the first must always apply. Each sample disables some choices and favors
   * others (swarm testing), since an optimization often needs a kernel that lacks a feature.
   */
  choose<T>(choices: Readonly<Record<string, WeightedChoice<T>>>): T {
    const weighted = Object.entries(choices).map(([name, [weight, create]], index) => {
      const factor = this.weightFactors.getOrInsertComputed(name, () => this.pick(index === 0 ? [1] : [0, 0, 1, 1, 3]));
      return { weight: weight * factor, create };
    });
    const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
    for (;;) {
      let remainingWeight = this.drawBelow(total);
      for (const { weight, create } of weighted) {
        const created = remainingWeight >= 0 && remainingWeight < weight ? create() : undefined;
        if (created !== undefined) return created;
        remainingWeight -= weight;
      }
    }
  }
}
