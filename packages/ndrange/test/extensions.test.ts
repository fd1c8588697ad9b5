import { describeOnEachDevice, describeOnGpu } from "@ndrange/testing";
import { expect, test, vi } from "vitest";
import {
  CustomArgument,
  createCommandBuffer,
  createContext,
  defaultMemoryTopology,
  getDevices,
  memoryChannel,
  onChipMemory,
  registerAdapter,
  registerExtension,
  standardExtensions,
} from "../src/index.ts";

const store = "kernel void k(global int *x, int at, int value) { x[at] = value; }";

async function openContext(options) {
  const context = await createContext({ device: "cpu", ...options });
  const kernel = (await context.buildProgram(store)).kernel("k");
  return { context, kernel, x: context.createBuffer({ size: 8 }), commands: createCommandBuffer(context) };
}

describeOnEachDevice("the extensions", (device) => {
  test("are listed, so that their conformance cases run", async () => {
    using context = await createContext({ device });
    const missing = standardExtensions
      .map(({ name }) => name)
      .filter((name) => !context.device.extensions.includes(name));
    expect(missing).toEqual(device === "cpu" ? ["cl_ndrange_on_chip_memory"] : []);
  });
});

test("the cpu starts each channel at its own offset in a page", async () => {
  using context = await createContext({ device: "cpu" });
  const starts = [0, 1, 2, 7, 9].map((channel) => {
    const { allocation } = context.createBuffer({ size: 1000, properties: [memoryChannel(channel)] });
    return allocation.memory.address % 4096;
  });
  expect(starts).toEqual([0, 512, 1024, 3584, 512]);
});

test("layers see each command as it is recorded, and each replay once", async () => {
  const seen = [];
  const createSpy =
    (next, name) =>
    (queue, ...rest) => {
      seen.push(queue.recording ? `record ${name}` : name);
      return next[name](queue, ...rest);
    };
  const layer = { intercept: (next) => ({ launch: createSpy(next, "launch"), replay: createSpy(next, "replay") }) };
  const { kernel, x, commands } = await openContext({ layers: [layer] });
  commands.launch(kernel, { global: [1], args: [x, 0, 1] });
  commands.finalize();
  commands.replay();
  await commands.replay().wait();
  expect(seen).toEqual(["record launch", "replay", "replay"]);
});

test("a failed command fails its replay and stops the rest", async () => {
  const { context, kernel, x, commands } = await openContext();
  for (const at of [0, 100, 1]) commands.launch(kernel, { global: [1], args: [x, at, 7] });
  commands.finalize();
  await expect(commands.replay().wait()).rejects.toMatchObject({ name: "NDRangeError" });
  await expect(context.queue.read(x, Int32Array)).rejects.toThrow("store outside");
  // This mapping is a view of the device's own bytes.
  using mapping = await context.queue.map(x, Int32Array, { mode: "write-invalidate" });
  expect([...mapping.data]).toEqual([7, 0]);
});

test("a command buffer rejects the objects of another context", async () => {
  const [mine, other] = [await openContext(), await openContext()];
  const expectedError = expect.objectContaining({ code: "INVALID_CONTEXT" });
  expect(() => mine.commands.launch(other.kernel, { global: [1], args: [other.x, 0, 1] })).toThrow(expectedError);
  mine.commands.finalize();
  expect(() => mine.commands.replay(other.context.queue)).toThrow(expectedError);
});

test("storage is freed when an update or a release drops its last reference", async () => {
  const { context, kernel, x, commands } = await openContext();
  const y = context.createBuffer({ size: 8 });
  const frees = [x, y].map(({ allocation }) => vi.spyOn(allocation.memory, "free"));
  const getFreeCounts = () => frees.map((free) => free.mock.calls.length);
  const step = commands.launch(kernel, { global: [1], args: [x, 0, 1] });
  x.release();
  expect(getFreeCounts()).toEqual([0, 0]);
  step.update({ x: y });
  y.release();
  expect(getFreeCounts()).toEqual([1, 0]);
  commands.release();
  expect(getFreeCounts()).toEqual([1, 1]);
});

test("a third party adds a property and a kind of argument", async () => {
  class AllOnes extends CustomArgument {
    description = "all ones";
    bytesFor = ({ kind, size }) => (kind === "scalar" ? new Uint8Array(size).fill(255) : undefined);
  }
  registerExtension({
    name: "cl_example_last_channel",
    supports: (device) => device.memory.channels > 0,
    bufferProperties: { lastChannel: (_, { device }) => ({ channel: device.memory.channels - 1 }) },
  });
  const { context, kernel } = await openContext();
  const x = context.createBuffer({ size: 4, properties: [{ name: "lastChannel", value: true }] });
  context.queue.launch(kernel, { global: [1], args: [x, 0, new AllOnes()] });
  expect(context.device.extensions).toContain("cl_example_last_channel");
  expect([x.placement.channel, ...(await context.queue.read(x, Int32Array))]).toEqual([7, -1]);
});

test("an adapter may offer a pool of on-chip memory", async () => {
  const { info, target } = (await getDevices()).find(({ id }) => id === "cpu").backend;
  let remaining = 100;
  const backend = {
    onChipObstacle: (size) => (size > remaining ? `${remaining} bytes are left` : undefined),
    allocate(size, _, { onChip }) {
      const allocated = onChip ? size : 0;
      remaining -= allocated;
      return { size, free: () => (remaining += allocated) };
    },
  };
  const memory = { ...defaultMemoryTopology, onChip: "a pool" };
  const device = { info: { ...info, memory }, target, open: async () => backend };
  registerAdapter({ name: "pool", discover: async () => device });
  const context = await createContext({ device: "pool" });
  const create = (policy) => context.createBuffer({ size: 60, properties: [onChipMemory(policy)] });
  const first = create("require");
  expect(() => create("require")).toThrow("40 bytes are left");
  expect(create("prefer").placement.onChip).toBe(false);
  first.release();
  expect(create("prefer").placement.onChip).toBe(true);
});

describeOnGpu("on-chip memory on webgpu", () => {
  test("64 KiB is bound as a uniform, and a byte more is not on chip", async () => {
    using context = await createContext({ device: "webgpu" });
    const create = (options) =>
      context.createBuffer({ ...options, access: "read-only", properties: [onChipMemory("prefer")] });
    expect(create({ size: 65_537 }).placement.onChip).toBe(false);
    const table = create({ data: Int32Array.from({ length: 16_384 }, (_, index) => index) });
    const shaders = vi.spyOn(table.allocation.memory.recorder.device, "createShaderModule");
    const program = await context.buildProgram("kernel void k(global int *y, constant int *t) { *y = t[*y]; }");
    const y = context.createBuffer({ data: Int32Array.of(16_383) });
    context.queue.launch(program.kernel("k"), { global: [1], args: [y, table] });
    expect([...(await context.queue.read(y, Int32Array))]).toEqual([16_383]);
    expect(shaders.mock.calls[0][0].code).toMatch(/var<uniform> buffer\d: array<vec4<u32>, 4096>/);
  });
});
