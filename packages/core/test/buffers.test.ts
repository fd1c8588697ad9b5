import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { captureError, openMock } from "./mock.ts";

const createBytes = (...values) => Uint8Array.from(values);

test("sub-buffers share their parent's bytes in every command", async () => {
  const { context, queue } = await openMock();
  const parent = context.createBuffer({
    data: createBytes(9, 0, 1, 2, 3, 4, 5, 6, 7).subarray(1),
    access: "read-only",
  });
  const [low, high] = [parent.subBuffer({ offset: 1, size: 2 }), parent.subBuffer({ offset: 4 })];
  queue.write(low, createBytes(10), { offset: 1 });
  queue.fill(high, createBytes(20), { offset: 3 });
  queue.copy(low, high, { destinationOffset: 1 });
  expect(await queue.read(parent, Uint8Array)).toEqual(createBytes(0, 1, 10, 3, 4, 1, 10, 20));
  expect(await queue.read(high, Uint8Array, { offset: 2, size: 1 })).toEqual(createBytes(10));
  expect([high.size, high.access]).toEqual([4, "read-only"]);
});

test.each([
  [({ context }) => context.createBuffer({}), "INVALID_BUFFER_SIZE createBuffer: it needs either data or a size"],
  [({ context }) => context.createBuffer({ size: 0 }), "INVALID_BUFFER_SIZE createBuffer: size is 0"],
  [({ context }) => context.createBuffer({ size: 2 ** 32 }), "the device's limit of 2147483648"],
  [({ context }) => context.createBuffer({ size: 4, data: createBytes(1) }), "INVALID_BUFFER_SIZE"],
  [({ context }) => context.createBuffer({ data: [1, 2] }), "INVALID_VALUE createBuffer: data is [1, 2]"],
  [({ context }) => context.createBuffer(createBytes(1)), "options is a Uint8Array, but must be an object"],
  [({ context }) => context.createBuffer({ size: 4, access: "read" }), 'INVALID_VALUE createBuffer: access is "read"'],
  [({ buffer }) => buffer.subBuffer({ offset: 8, size: 9 }), "INVALID_SIZE subBuffer: 9 bytes at offset 8"],
  [({ buffer }) => buffer.subBuffer({ offset: 16 }), "INVALID_BUFFER_SIZE"],
  [({ buffer }) => buffer.subBuffer({}).subBuffer({}), "INVALID_MEM_OBJECT"],
  [
    ({ context }) => context.createBuffer({ size: 4, access: "read-only" }).subBuffer({ access: "read-write" }),
    'must be "read-only"',
  ],
  [
    ({ queue, buffer }) => queue.write(buffer, createBytes(1, 2), { offset: 15 }),
    "INVALID_SIZE write: 2 bytes at offset 15",
  ],
  [({ queue, buffer }) => queue.write(buffer, createBytes(1), { offset: -1 }), "INVALID_SIZE write: offset is -1"],
  [
    ({ queue, buffer }) => queue.write(buffer, createBytes(1), { waitFor: [null] }),
    "INVALID_EVENT_WAIT_LIST write: waitFor[0] is null",
  ],
  [({ queue, kernel }) => queue.write(kernel, createBytes(1)), "INVALID_MEM_OBJECT write: the buffer is a kernel"],
  [({ queue, buffer }) => queue.fill(buffer, 0), "INVALID_VALUE fill: pattern is 0"],
  [({ queue, buffer }) => queue.fill(buffer, createBytes()), "INVALID_SIZE fill: the pattern's size is 0"],
  [({ queue, buffer }) => queue.fill(buffer, createBytes(1, 2, 3), { size: 6 }), "must be a power of two"],
  [({ queue, buffer }) => queue.fill(buffer, createBytes(1), { size: 0 }), "INVALID_SIZE fill: size is 0"],
  [({ queue, buffer }) => queue.fill(buffer, new Uint8Array(32)), "at least the pattern's 32 bytes"],
  [({ queue, buffer }) => queue.fill(buffer, createBytes(1, 2), { size: 3 }), "size is 3, but must be a multiple"],
  [
    ({ queue, buffer }) => queue.fill(buffer, createBytes(1, 2), { offset: 1, size: 2 }),
    "offset is 1, but must be a multiple",
  ],
  [({ queue, buffer }) => queue.copy(buffer, buffer.subBuffer({ offset: 4 }), { size: 5 }), "MEM_COPY_OVERLAP"],
  [({ queue, buffer }) => queue.copy(buffer, buffer.subBuffer({ offset: 4 })), "16 bytes at destinationOffset 0"],
  [({ queue, buffer }) => queue.copy(buffer, buffer, { srcOffset: 8 }), 'there is no option "srcOffset"'],
  [({ queue, buffer }) => queue.read(buffer, Float32Array, { size: 6 }), "INVALID_SIZE read: size is 6"],
  [({ queue, buffer }) => queue.read(buffer, Array), "INVALID_VALUE read: type is a function"],
  [
    async ({ queue }) => queue.read((await openMock()).buffer, Int8Array),
    "INVALID_CONTEXT read: the buffer belongs to another",
  ],
])("rejected call %# names its cause and changes nothing", async (action, expected) => {
  const mock = await openMock();
  expect(await captureError(() => action(mock))).toContain(expected);
  await mock.queue.finish();
  expect(mock.backend.commands).toEqual([]);
});

test.each([
  ["buffer", "INVALID_MEM_OBJECT launch k: argument 0"],
  ["kernel", "INVALID_KERNEL launch: the kernel has been released"],
  ["queue", "INVALID_COMMAND_QUEUE"],
  ["context", "INVALID_CONTEXT"],
  ["program", "accepted"],
])("a launch after its %s is released", async (name, expected) => {
  const mock = await openMock();
  mock[name][Symbol.dispose]();
  mock[name].release();
  expect(await captureError(mock.launch)).toContain(expected);
});

test("memory outlives its pending commands and its sub-buffers", async () => {
  const { backend, buffer, launch } = await openMock();
  const part = buffer.subBuffer({ size: 4 });
  buffer.release();
  backend.held = true;
  launch({ args: [part] });
  part.release();
  expect(backend.freed).toBe(0);
  await backend.end();
  expect(backend.freed).toBe(1);
});

test("a released context ends its commands, frees each buffer once, then closes", async () => {
  const { backend, context, queue, buffer, launch } = await openMock();
  backend.held = true;
  launch();
  const result = queue.read(buffer, Int32Array);
  context.release();
  expect(backend.closed).toBe(0);
  await backend.end();
  buffer.release();
  expect([(await result).length, backend.freed, backend.closed]).toEqual([4, 1, 1]);
});

test("unreferenced buffers and contexts are reclaimed, and a referenced one is not", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const kept = await openMock();
  kept.context.createBuffer({ size: 4 });
  const unreferenced = await openMock().then(({ backend }) => backend);
  await vi.waitFor(
    () => {
      collectGarbage();
      expect([kept.backend.freed, unreferenced.freed, unreferenced.closed]).toEqual([1, 1, 1]);
    },
    { timeout: 20_000 },
  );
  await kept.launch().wait();
  expect(kept.backend.closed).toBe(0);
});
