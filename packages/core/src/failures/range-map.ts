import { at } from "@ndrange/compiler";

/** The bytes from `start` up to, but not including, `end`. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

interface Entry<T> extends ByteRange {
  readonly value: T;
}

/** A longer replacement could exceed the engine's limit on the arguments of `splice`. */
const maximumSpliceLength = 1024;

/** Maps disjoint byte ranges to values. Every `ranges` parameter is sorted and disjoint. */
export class RangeMap<T> {
  /** Sorted. Adjacent entries have different values. */
  #entries: Entry<T>[] = [];

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  clone(): RangeMap<T> {
    const copy = new RangeMap<T>();
    copy.#entries = this.#entries.slice();
    return copy;
  }

  /** Yields the entries that overlap `ranges`, clipped to them. */
  *findOverlaps(ranges: readonly ByteRange[]): Generator<Entry<T>> {
    for (const { start, end } of ranges) {
      for (let index = this.#findIndex(start); index < this.#entries.length; index++) {
        const entry = at(this.#entries, index);
        if (entry.start >= end) break;
        yield { start: Math.max(start, entry.start), end: Math.min(end, entry.end), value: entry.value };
      }
    }
  }

  /** Replaces the value of each byte in `ranges` with `getValue(previous)`, where `undefined` means no entry. */
  update(ranges: readonly ByteRange[], getValue: (previous: T | undefined) => T | undefined): void {
    if (ranges.length === 0) return;
    const entries = this.#entries;
    // The window includes the adjacent entries, which may merge with the new ones.
    const firstIndex = this.#findIndex(at(ranges, 0).start - 1);
    const endIndex = Math.min(this.#findIndex(at(ranges, ranges.length - 1).end) + 1, entries.length);
    const replacement: Entry<T>[] = [];
    let index = firstIndex;
    let position = 0;

    function advanceTo(limit: number, transform: typeof getValue): void {
      while (position < limit) {
        const entry = index < endIndex ? entries[index] : undefined;
        const isInside = entry !== undefined && entry.start <= position;
        const end = Math.min(limit, isInside ? entry.end : (entry?.start ?? limit));
        const value = transform(isInside ? entry.value : undefined);
        if (value !== undefined) appendEntry(replacement, { start: position, end, value });
        if (end === entry?.end) index++;
        position = end;
      }
    }

    for (const { start, end } of ranges) {
      advanceTo(start, (previous) => previous);
      advanceTo(end, getValue);
    }
    advanceTo(Infinity, (previous) => previous);
    if (replacement.length <= maximumSpliceLength) entries.splice(firstIndex, endIndex - firstIndex, ...replacement);
    else this.#entries = entries.slice(0, firstIndex).concat(replacement, entries.slice(endIndex));
  }

  /** The index of the first entry that ends after `offset`. */
  #findIndex(offset: number): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (at(this.#entries, middle).end <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function appendEntry<T>(entries: Entry<T>[], entry: Entry<T>): void {
  const last = entries.at(-1);
  if (last?.end === entry.start && last.value === entry.value)
    entries[entries.length - 1] = { ...last, end: entry.end };
  else entries.push(entry);
}

/** The union of `ranges`, sorted and disjoint. */
export function mergeRanges(ranges: readonly ByteRange[]): ByteRange[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}
