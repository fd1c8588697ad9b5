import { at } from "@ndrange/compiler";

export interface Block {
  readonly address: number;
  readonly size: number;
}

/** A first-fit allocator of one address range. */
export class FreeList {
  /** Sorted by address, with no two adjacent. */
  private readonly blocks: Block[];

  constructor(range: Block) {
    this.blocks = [range];
  }

  get largestSize(): number {
    return this.blocks.reduce((maximum, block) => Math.max(maximum, block.size), 0);
  }

  allocate(size: number): Block | undefined {
    const index = this.blocks.findIndex((block) => block.size >= size);
    if (index < 0) return undefined;
    const { address, size: available } = at(this.blocks, index);
    if (available === size) this.blocks.splice(index, 1);
    else this.blocks[index] = { address: address + size, size: available - size };
    return { address, size };
  }

  release(block: Block): void {
    const { blocks } = this;
    let [low, high] = [0, blocks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (at(blocks, middle).address < block.address) low = middle + 1;
      else high = middle;
    }
    const [before, after] = [blocks[low - 1], blocks[low]];
    const left = before && before.address + before.size === block.address ? before : undefined;
    const right = after?.address === block.address + block.size ? after : undefined;
    const merged = { address: (left ?? block).address, size: (left?.size ?? 0) + block.size + (right?.size ?? 0) };
    blocks.splice(left ? low - 1 : low, (left ? 1 : 0) + (right ? 1 : 0), merged);
  }
}
