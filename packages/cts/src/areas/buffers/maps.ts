import type { Context, DeviceBuffer } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectError, expectTrue } from "../../support/expect.ts";

const doublingSource = "kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }";

/** Each check receives a buffer that contains the ints 1 to 4. */
const checks: Record<string, (context: Context, buffer: DeviceBuffer) => Promise<void>> = {
  async "map for reading waits for earlier commands"(context, buffer): Promise<void> {
    context.queue.launch((await context.buildProgram(doublingSource)).kernel("twice"), { global: [4], args: [buffer] });
    using mapping = await context.queue.map(buffer, Int32Array, { offset: 4, size: 8 });
    expectEqual(mapping.data, [4, 6]);
  },

  async "map for writing shows the contents and reaches a kernel"(context, buffer): Promise<void> {
    const { queue } = context;
    const mapping = await queue.map(buffer.subBuffer({ offset: 4 }), Int32Array, { mode: "write", offset: 4 });
    expectEqual(mapping.data, [3, 4]);
    mapping.data[1] = 50;
    queue.unmap(mapping);
    queue.launch((await context.buildProgram(doublingSource)).kernel("twice"), { global: [4], args: [buffer] });
    expectEqual(await queue.read(buffer, Int32Array), [2, 4, 6, 100]);
  },

  async "map with write-invalidate at an odd offset"({ queue }, buffer): Promise<void> {
    {
      using mapping = await queue.map(buffer, Uint16Array, { mode: "write-invalidate", offset: 5, size: 2 });
      mapping.data[0] = 0x0101;
    }
    expectEqual(await queue.read(buffer, Int32Array), [1, 0x01_01_02, 3, 4]);
  },

  async "a mapping survives the growth of memory"(context, buffer): Promise<void> {
    const mapping = await context.queue.map(buffer, Int32Array, { mode: "write" });
    const { data } = mapping;
    context.createBuffer({ size: 2 ** 26 });
    data[0] = 9;
    context.queue.unmap(mapping);
    expectEqual(await context.queue.read(buffer, Int32Array), [9, 2, 3, 4]);
  },

  async "a mapping keeps a released buffer's storage"(context, buffer): Promise<void> {
    using mapping = await context.queue.map(buffer, Int32Array, { mode: "write" });
    buffer.release();
    const next = context.createBuffer({ size: 16 });
    expectEqual(mapping.data, [1, 2, 3, 4]);
    mapping.data.fill(7);
    expectEqual(await context.queue.read(next, Int32Array), [0, 0, 0, 0]);
  },

  async "maps may overlap for reading, and touch for writing"({ queue }, buffer): Promise<void> {
    using _first = await queue.map(buffer, Int32Array, { size: 8 });
    using _second = await queue.map(buffer, Int32Array, { size: 4 });
    using _third = await queue.map(buffer, Int32Array, { mode: "write", offset: 8 });
    expectEqual(await queue.read(buffer, Int32Array, { size: 8 }), [1, 2]);
  },

  async "a range that is mapped for writing is the host's alone"(context, buffer): Promise<void> {
    const { queue } = context;
    const kernel = (await context.buildProgram(doublingSource)).kernel("twice");
    const other = context.createBuffer({ size: 16 });
    const pending = queue.map(buffer.subBuffer({ offset: 8 }), Int32Array, { mode: "write" });
    for (const action of [
      () => queue.map(buffer.subBuffer({ offset: 12 }), Int32Array, { mode: "write-invalidate" }),
      () => queue.map(buffer, Int32Array),
      () => queue.read(buffer, Int32Array),
      () => queue.write(buffer, new Int32Array(3)),
      () => queue.fill(buffer, new Int32Array(1)),
      () => queue.copy(buffer, other),
      () => queue.copyRect(other, buffer, { region: [8, 2] }),
      () => queue.launch(kernel, { global: [4], args: [buffer] }),
    ]) {
      await expectError(action, "INVALID_OPERATION", /mapped/);
    }
    queue.unmap(await pending);
    expectEqual(await queue.read(buffer, Int32Array), [1, 2, 3, 4]);
  },

  async "a range that is mapped for reading may not be written"({ queue }, buffer): Promise<void> {
    using _mapping = await queue.map(buffer, Int32Array);
    await expectError(() => queue.write(buffer, new Int32Array(1)), "INVALID_OPERATION");
    await expectError(() => queue.map(buffer, Int32Array, { mode: "write" }), "INVALID_OPERATION");
  },

  async "a mapping ends once"({ queue }, buffer): Promise<void> {
    const mapping = await queue.map(buffer, Int32Array);
    await queue.unmap(mapping).wait();
    expectTrue(!mapping.mapped, "it is still mapped");
    await expectError(() => mapping.data, "INVALID_OPERATION");
    await expectError(() => queue.unmap(mapping), "INVALID_VALUE");
  },

  async "a map that fails maps nothing"(context, buffer): Promise<void> {
    const { queue } = context;
    const kernel = (await context.buildProgram(doublingSource)).kernel("twice");
    const failed = queue.launch(kernel, { global: [4], args: [buffer], signal: AbortSignal.abort() });
    await expectError(() => queue.map(buffer, Int32Array, { mode: "write", waitFor: [failed] }), "ABORTED");
    // This write would be rejected if the range were still mapped.
    queue.write(buffer, Int32Array.of(1, 2, 3, 4));
    expectEqual(await queue.read(buffer, Int32Array), [1, 2, 3, 4]);
  },
};

export function createMapCases(): Case[] {
  return Object.entries(checks).map(([name, check]) => ({
    area: "buffers",
    name,
    run: ({ context }) => check(context, context.createBuffer({ data: Int32Array.of(1, 2, 3, 4) })),
  }));
}
