const pageBits = 9;

/** Keeps a copy of each page from before its first write, so its size is bounded by the memory that was written. */
export class UndoLog {
  readonly #pages = new Map<DataView["buffer"], Map<number, Uint8Array>>();
  /** The latest page that was written, as a range of its view. The next write is usually in it. */
  #latestView: DataView | undefined;
  #latestStart = 0;
  #latestEnd = 0;

  /** Must be called before `size` bytes at `start` in `view` are written. */
  recordWrite(view: DataView, start: number, size: number): void {
    if (view !== this.#latestView || start < this.#latestStart || start + size > this.#latestEnd)
      this.#copyPages(view, start, size);
  }

  undo(): void {
    for (const [buffer, pages] of this.#pages) {
      const bytes = new Uint8Array(buffer);
      for (const [page, contents] of pages) bytes.set(contents, page << pageBits);
    }
  }

  clear(): void {
    this.#pages.clear();
    this.#latestView = undefined;
  }

  #copyPages(view: DataView, start: number, size: number): void {
    const { buffer, byteOffset } = view;
    const pages = this.#pages.getOrInsertComputed(buffer, createPageTable);
    const lastPage = (byteOffset + start + size - 1) >> pageBits;
    for (let page = (byteOffset + start) >> pageBits; page <= lastPage; page++) {
      if (!pages.has(page)) pages.set(page, new Uint8Array(buffer.slice(page << pageBits, (page + 1) << pageBits)));
    }
    this.#latestView = view;
    this.#latestStart = (lastPage << pageBits) - byteOffset;
    this.#latestEnd = this.#latestStart + (1 << pageBits);
  }
}

const createPageTable = (): Map<number, Uint8Array> => new Map();
