import * as fc from "fast-check";
import { expect, test } from "vitest";
import { guardSize } from "../src/memory-map.ts";
import { Heap, heapCapacity, Segment } from "../src/runtime/heap.ts";

const readContents = (heap, { address, size }) => Buffer.from(heap.bytes.subarray(address, address + size));

test("blocks start zeroed, keep their bytes, and merge again when released", async () => {
  const step = fc.record({ size: fc.oneof(fc.nat(300), fc.nat(400_000)), victim: fc.option(fc.nat(), { freq: 2 }) });
  const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const heap = new Heap(true);
    const live = [];
    const release = ({ block, mark }) => {
      expect(readContents(heap, block).equals(Buffer.alloc(block.size, mark))).toBe(true);
      heap.release(block);
    };
    for (const [index, { size, victim }] of steps.entries()) {
      if (victim !== null && live.length > 0) release(live.splice(victim % live.length, 1)[0]);
      const block = heap.allocate(size);
      const end = block.address + block.size;
      expect(block.size).toBeGreaterThanOrEqual(size);
      expect(block.address % 128).toBe(0);
      expect(block.address).toBeGreaterThanOrEqual(guardSize);
      expect(end + guardSize).toBeLessThanOrEqual(heap.bytes.length);
      expect(readContents(heap, block).equals(Buffer.alloc(block.size))).toBe(true);
      heap.bytes.fill(index + 1, block.address, end);
      live.push({ block, mark: index + 1 });
    }
    live.forEach(release);
    expect(() => heap.allocate(heapCapacity + 1)).toThrow(`its largest free range has ${heapCapacity} bytes`);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a reused block holds its data, then zeros", () => {
  const heap = new Heap(true);
  const old = heap.allocate(128, new Uint8Array(128).fill(9));
  heap.release(old);
  const block = heap.allocate(128, Uint8Array.of(1, 2));
  expect(block).toEqual(old);
  expect([...readContents(heap, block)]).toEqual([1, 2, ...new Uint8Array(126)]);
});

test("pinned segments keep their bytes, and evicted ones are reloaded and leave no gap", async () => {
  const sizes = fc.array(fc.constantFrom(128, 2 ** 22, 7 * 2 ** 20, 12 * 2 ** 20), { minLength: 4, maxLength: 4 });
  const jobs = fc.array(fc.uniqueArray(fc.nat(3), { maxLength: 2 }), { maxLength: 8, size: "max" });
  const property = fc.property(sizes, jobs, (segmentSizes, segmentIndicesByJob) => {
    const heap = new Heap(true);
    const segments = segmentSizes.map((size, index) => new Segment(size, Buffer.alloc(128, index + 1)));
    for (const indices of segmentIndicesByJob) {
      const addresses = indices.map((index) => heap.pinSegment(segments[index]));
      heap.release(heap.allocate(256));
      expect(addresses.map((address) => heap.bytes[address + 127] - 1)).toEqual(indices);
      heap.unpinSegments();
    }
    expect(() => heap.allocate(heapCapacity + 1)).toThrow(`its largest free range has ${heapCapacity} bytes`);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
