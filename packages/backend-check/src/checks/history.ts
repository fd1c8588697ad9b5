import type { SyncNode } from "./happens-before.ts";
import { WordTable } from "./word-table.ts";

/** The word offsets in an access entry. An entry whose time is 0 is empty. */
export const entryFields = { time: 0, item: 1, action: 2 } as const;
export const entryLength = 3;

/** A shadow cell has one entry for a write, then two for reads. */
export const cellLength: number = 3 * entryLength;

const pageBits = 10;
const pageSize = 1 << pageBits;

export interface Page {
  /** The byte offset of the page's first cell. */
  readonly start: number;
  /** Log2 of the bytes per cell: 2 until the page has a sub-word access, then 0. */
  readonly cellBits: 0 | 2;
  readonly entries: Int32Array;
}

/** Shadow memory: the latest accesses to each cell of a storage. Pages are allocated on first access. */
export class AccessHistory {
  /** The last release through each atomic word. */
  readonly releases: WordTable<SyncNode> = new WordTable();
  readonly #size: number;
  readonly #pages: (Page | undefined)[];

  constructor(size: number) {
    this.#size = size;
    this.#pages = new Array(Math.ceil(size / pageSize));
  }

  getPage(byte: number, isWordAligned: boolean): Page {
    const page = this.#pages[byte >> pageBits];
    return page && (isWordAligned || page.cellBits === 0)
      ? page
      : this.#createPage(byte >> pageBits, isWordAligned ? 2 : 0);
  }

  #createPage(index: number, cellBits: Page["cellBits"]): Page {
    const start = index * pageSize;
    const cellCount = Math.min(pageSize, this.#size - start) >> cellBits;
    const entries = new Int32Array(cellCount * cellLength);
    const coarse = this.#pages[index]?.entries;
    for (let cell = 0; coarse && cell < cellCount; cell++) {
      const from = (cell >> 2) * cellLength;
      entries.set(coarse.subarray(from, from + cellLength), cell * cellLength);
    }
    const page = { start, cellBits, entries };
    this.#pages[index] = page;
    return page;
  }
}
