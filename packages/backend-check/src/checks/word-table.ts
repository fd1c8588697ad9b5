const pageBits = 8;
const pageMask = (1 << pageBits) - 1;

/**
 * A sparse table with an entry for each 32-bit word of a storage. A large buffer would exceed the capacity of a `Map`.
 */
export class WordTable<Entry> {
  readonly #pages: (Entry | undefined)[][] = [];

  get(byteOffset: number): Entry | undefined {
    const word = byteOffset >>> 2;
    return this.#pages[word >> pageBits]?.[word & pageMask];
  }

  set(byteOffset: number, entry: Entry | undefined): void {
    if (entry === this.get(byteOffset)) return;
    const word = byteOffset >>> 2;
    const page = this.#pages[word >> pageBits] ?? [];
    this.#pages[word >> pageBits] = page;
    page[word & pageMask] = entry;
  }
}
