/** The addresses of variables, as a kernel sees them when it stores a pointer or casts one to an integer. */
import type { MemoryObject } from "./ir/nodes.ts";
import { alignUp } from "./sizes.ts";

const firstVariableAddress = 4096;
/** Objects lie this far apart at least, so that the end of one is not the start of the next. */
const addressSpacing = 128;
const firstConstantAddress = 0x0400_0000;
const constantSlotCount = 0x0800_0000 / addressSpacing;

/** The `local` arguments of a launch whose buffers have persistent addresses start here. */
export const firstLocalArgumentAddress = 0x0e00_0000;

/** Assigns addresses to the variables of one kernel. */
export class StaticAddresses {
  private readonly addresses = new Map<MemoryObject, number>();
  private readonly constantRanges: { readonly start: number; readonly end: number }[] = [];
  private nextAddress = firstVariableAddress;

  getAddress(object: MemoryObject): number {
    return this.addresses.getOrInsertComputed(object, () => this.allocate(object));
  }

  private allocate({ name, size = 0, align, contents }: MemoryObject): number {
    const spacing = Math.max(addressSpacing, align);
    if (!contents) {
      const address = alignUp(this.nextAddress, spacing);
      this.nextAddress = address + size + 1;
      return address;
    }
    // A pointer to a constant outlives its launch, so the address must not depend on which kernel asks for it.
    const hash = contents.reduce(mixHash, Array.from(name, (letter) => letter.charCodeAt(0)).reduce(mixHash, size));
    let start = alignUp(firstConstantAddress + ((hash >>> 8) % constantSlotCount) * addressSpacing, spacing);
    for (;;) {
      const collision = this.constantRanges.find((range) => start <= range.end && range.start <= start + size);
      if (!collision) break;
      start = alignUp(collision.end + 1, spacing);
    }
    this.constantRanges.push({ start, end: start + size });
    return start;
  }
}

function mixHash(hash: number, value: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e37_79b1);
}
