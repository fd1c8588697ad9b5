import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { getElement } from "./lists.ts";

export interface RandomSource {
  /** 32 random bits, unsigned. */
  drawUint32(): number;
  /** An integer in [0, `limit`). */
  drawBelow(limit: number): number;
  /** A number in [0, 1). */
  drawFraction(): number;
  pick<T>(list: ArrayLike<T>): T;
}

export function createRandomSource(seed: number): RandomSource {
  const generator = xoroshiro128plus(seed);
  // Skips ahead, because the first outputs for a small seed are poorly distributed.
  generator.jump();
  const drawUint32 = (): number => generator.next() >>> 0;
  const drawFraction = (): number => drawUint32() / 2 ** 32;
  const drawBelow = (limit: number): number => Math.floor(drawFraction() * limit);
  return { drawUint32, drawFraction, drawBelow, pick: (list) => getElement(list, drawBelow(list.length)) };
}
