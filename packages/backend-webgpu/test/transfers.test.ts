import { describeOnGpu } from "@ndrange/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { range, useGpu } from "./harness.ts";

const size = 20_003;
const createBytes = (length, seed) => Uint8Array.from({ length }, (_, i) => (i * 7 + seed * 13 + (i >> 8)) & 255);

describeOnGpu("transfers", () => {
  const gpu = useGpu();

  test("a read too large for one staging buffer sees no later write", async () => {
    const data = new Int32Array(2 ** 25 + 3).map((_, i) => i);
    const buffer = gpu.buffer(data);
    const reading = gpu.context.queue.read(buffer, Int32Array, { offset: 4 });
    gpu.context.queue.fill(buffer, new Int32Array([7]));
    const read = await reading;
    expect([read.length, read.findIndex((value, i) => value !== i + 1)]).toEqual([data.length - 1, -1]);

    const rereading = gpu.context.queue.readRect(buffer, data, { region: [data.byteLength, 1, 1] });
    buffer.release();
    expect((await rereading).findIndex((value) => value !== 7)).toBe(-1);
  });

  test("any sequence at any offsets matches a model", async () => {
    const command = fc.record({
      kind: fc.constantFrom("write", "fill", "copy", "read"),
      target: fc.nat(1),
      source: fc.nat(1),
      offset: fc.nat(9_999),
      length: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 5_000 })),
      power: fc.nat(13),
      seed: fc.nat(255),
    });
    const property = fc.property(fc.array(command, { minLength: 8, maxLength: 20 }), async (commands) => {
      const { queue } = gpu.context;
      const models = [createBytes(size, 1), createBytes(size, 2)];
      const buffers = models.map(gpu.buffer);
      const reads = [];
      for (const { kind, target, source, offset, length, power, seed } of commands) {
        const [buffer, model] = [buffers[target], models[target]];
        if (kind === "write") {
          const data = createBytes(length + 1, seed).subarray(1);
          model.set(data, offset);
          queue.write(buffer, data, { offset });
          data.fill(0);
        } else if (kind === "fill") {
          const pattern = seed < 32 ? new Uint8Array(2 ** power) : createBytes(2 ** power, seed);
          const start = offset - (offset % pattern.length);
          const filled = Math.ceil(length / pattern.length) * pattern.length;
          for (let at = 0; at < filled; at += pattern.length) model.set(pattern, start + at);
          queue.fill(buffer, pattern, { offset: start, size: filled });
        } else if (kind === "copy") {
          const sourceOffset = size - length - (seed % 4);
          if (source === target && offset + length > sourceOffset) continue;
          model.set(models[source].slice(sourceOffset, sourceOffset + length), offset);
          queue.copy(buffers[source], buffer, { sourceOffset, destinationOffset: offset, size: length });
        } else {
          reads.push([queue.read(buffer, Uint8Array, { offset, size: length }), model.slice(offset, offset + length)]);
        }
      }
      for (const [i, buffer] of buffers.entries()) reads.push([queue.read(buffer, Uint8Array), models[i]]);
      for (const [read, expected] of reads) expect(Buffer.compare(await read, expected)).toBe(0);
      for (const buffer of buffers) buffer.release();
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("a large write does not overtake the launch before it", async () => {
    const { context } = gpu;
    const program = await context.buildProgram("kernel void k(global int *sum, global int *x) { *sum += x[4095]; }");
    const [sum, x] = [gpu.buffer(new Int32Array(1)), gpu.buffer(new Int32Array(4096))];
    for (const value of [1, 10, 100]) {
      context.queue.write(x, new Int32Array(4096).fill(value));
      context.queue.launch(program.kernel("k"), { global: [1], args: [sum, x] });
    }
    expect(await gpu.read(sum)).toEqual([111]);
  });

  test("thousands of launches and small writes keep their own arguments", async () => {
    const { context } = gpu;
    const source = "kernel void k(global int *out, global int *x, int i) { out[i] = *x + i; }";
    const kernel = (await context.buildProgram(source)).kernel("k");
    const [out, x] = [gpu.buffer(new Int32Array(1500)), gpu.buffer(new Int32Array(1))];
    for (let i = 0; i < 1500; i++) {
      if (i % 2) context.queue.write(x, Int32Array.of(i));
      else context.queue.fill(x, Uint16Array.of(i), { size: 2 });
      context.queue.launch(kernel, { global: [1], args: [out, x, i] });
    }
    expect(await gpu.read(out)).toEqual(range(1500, (i) => 2 * i));
  });

  test("a small write that wraps the ring buffer keeps its data", async () => {
    const { queue } = gpu.context;
    const count = 1100;
    // An unaligned write takes two slots, so one of these passes splits a pair at the end of the ring.
    for (const _ of range(2)) {
      const buffer = gpu.buffer(new Uint16Array(count));
      queue.write(buffer, new Uint32Array(1));
      for (let i = 0; i < count; i++) queue.write(buffer, Uint16Array.of(i + 1), { offset: 2 * i });
      expect(await gpu.read(buffer, Uint16Array)).toEqual(range(count, (i) => i + 1));
    }
  });

  test("data may be in shared memory", async () => {
    const data = new Int32Array(new SharedArrayBuffer(40_000)).fill(5);
    const buffer = gpu.buffer(data);
    gpu.context.queue.write(buffer, data.fill(6).subarray(5_000));
    expect(await gpu.read(buffer)).toEqual(range(10_000, (i) => (i < 5_000 ? 6 : 5)));
  });
});
