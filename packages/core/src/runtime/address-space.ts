/** Assigns each allocation an address for its lifetime, so that a stored pointer stays valid between launches. */
import { firstArgumentAddress } from "@ndrange/compiler";

export const addressLimit: number = 2 ** 32;

export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

/** A next-fit allocator: it reuses a range as late as possible, so that a dangling pointer points into nothing. */
export class AddressSpace {
  readonly #ranges = new Set<AddressRange>();
  /** The unused part of the current gap. */
  #gap: AddressRange = { start: firstArgumentAddress, end: addressLimit };

  /** Returns `undefined` if no gap has `size` bytes. */
  reserve(size: number): AddressRange | undefined {
    const gap = this.#gap.end - this.#gap.start >= size ? this.#gap : this.#findGap(size);
    if (!gap) return undefined;
    const range = { start: gap.start, end: gap.start + size };
    this.#gap = { start: range.end, end: gap.end };
    this.#ranges.add(range);
    return range;
  }

  release(range: AddressRange): void {
    this.#ranges.delete(range);
  }

  #findGap(size: number): AddressRange | undefined {
    const ranges = [...this.#ranges].sort((a, b) => a.start - b.start);
    const gaps = [firstArgumentAddress, ...ranges.map(({ end }) => end)]
      .map((start, index) => ({ start, end: ranges[index]?.start ?? addressLimit }))
      .filter(({ start, end }) => end - start >= size);
    return gaps.find(({ start }) => start >= this.#gap.start) ?? gaps[0];
  }
}
