import { type Context, type ContextOptions, createContext, type Leak, limitProfiles, local } from "@ndrange/core";
import type { Case } from "../case.ts";
import { expectEqual, expectError, expectTrue } from "../support/expect.ts";
import { getElement } from "../support/lists.ts";

interface TraceEvent {
  readonly name: string;
  readonly ph: string;
  readonly tid: number;
  readonly args: { readonly name?: string };
}

const source = `
  kernel void group_size(global uint *out) {
    if (get_global_id(0) + get_global_id(1) == 0) vstore2((uint2)(get_local_size(0), get_local_size(1)), 0, out);
  }
  kernel void scratch(global uint *out, local uint *shared) { shared[0] = 7; out[0] = shared[0]; }`;

type ContextFactory = (options: ContextOptions) => Promise<Context>;

/** Layers are fixed at context creation, so each case creates its own contexts on the device. */
function createLayerCase(
  name: string,
  run: (openContext: ContextFactory, baseContext: Context) => Promise<void>,
): Case {
  return {
    area: "layers",
    name,
    async run({ context }): Promise<void> {
      const opened: Context[] = [];
      const openContext: ContextFactory = async (options) => {
        const layered = await createContext({ ...options, device: context.device });
        opened.push(layered);
        return layered;
      };
      try {
        await run(openContext, context);
      } finally {
        for (const openedContext of opened) openedContext.release();
      }
    },
  };
}

export function createLayerCases(): Case[] {
  return [
    createLayerCase("leaks", checkLeakReport),
    createLayerCase("trace", checkTrace),
    createLayerCase("limits_only_lower", checkLimitsOnlyDecrease),
    createLayerCase("limits_enforced", checkLimitsEnforced),
    createLayerCase("limits_default_group", checkDefaultGroupSizes),
  ];
}

async function checkLeakReport(openContext: ContextFactory): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<readonly Leak[]>();
  const context = await openContext({ checkLeaks: resolve });
  context.createBuffer({ size: 4 }).release();
  for (let i = 0; i < 3; i++) context.queue.fill(context.createBuffer({ size: 4 }), Uint8Array.of(1));
  await context.buildProgram(source);
  context.release();
  const leaks = await promise;
  const actual = leaks.map(({ kind, count }) => `${count} ${kind}`);
  expectEqual(actual, ["3 buffer", "1 program"], "leaks");
  expectTrue(getElement(leaks, 0).stack.includes(checkLeakReport.name), "the stack should name the creator");
}

async function checkTrace(openContext: ContextFactory): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<string>();
  const context = await openContext({ trace: resolve });
  const out = context.createBuffer({ size: 8 });
  const kernel = (await context.buildProgram(source)).kernel("group_size");
  const filled = context.createQueue().fill(out, Uint8Array.of(0));
  context.queue.launch(kernel, { global: [4], local: [2], args: [out], waitFor: [filled] });
  expectEqual(await context.queue.read(out, Uint32Array), [2, 1]);
  context.release();
  const events: TraceEvent[] = JSON.parse(await promise).traceEvents;
  const getSliceNames = (track: string): string[] => {
    const id = events.find(({ name, args }) => name === "thread_name" && args.name === track)?.tid;
    return events.filter(({ ph, tid }) => ph === "X" && tid === id).map(({ name }) => name);
  };
  const creations = ["createBuffer", "buildProgram", "createKernel", "createQueue"];
  expectEqual(getSliceNames("calls"), [...creations, "fill", "launch group_size", "read", "release"], "calls");
  expectEqual(getSliceNames("default queue"), ["launch group_size", "read"], "the default queue");
  expectEqual(getSliceNames("queue 1"), ["fill"], "the second queue");
}

async function checkLimitsOnlyDecrease(openContext: ContextFactory, baseContext: Context): Promise<void> {
  const { localMemorySize, maxBufferSize } = baseContext.device.limits;
  const { limits } = (await openContext({ limits: { localMemorySize: 2 * localMemorySize, maxBufferSize: 64 } }))
    .device;
  expectEqual([limits.localMemorySize, limits.maxBufferSize], [localMemorySize, 64], "custom limits");
  expectEqual([baseContext.device.limits.maxBufferSize], [maxBufferSize], "the other context's limit");
  const minimum = (await openContext({ limits: "webgpu-minimum" })).device.limits.localMemorySize;
  const guaranteed = limitProfiles["webgpu-minimum"].localMemorySize ?? 0;
  expectEqual([minimum], [Math.min(localMemorySize, guaranteed)], "the profile's limit");
}

async function checkLimitsEnforced(openContext: ContextFactory): Promise<void> {
  const context = await openContext({
    limits: { localMemorySize: 64, maxWorkGroupSize: 8, maxWorkItemSizes: [8, 2, 1], maxBufferSize: 16 },
  });
  const out = context.createBuffer({ size: 16 });
  const kernel = (await context.buildProgram(source)).kernel("scratch");
  const launch = (group: number[], bytes: number): unknown =>
    context.queue.launch(kernel, { global: group, local: group, args: [out, local(bytes)] });
  await expectError(() => context.createBuffer({ size: 17 }), "INVALID_BUFFER_SIZE");
  await expectError(() => launch([8, 2], 4), "INVALID_WORK_GROUP_SIZE");
  await expectError(() => launch([1, 4], 4), "INVALID_WORK_ITEM_SIZE");
  await expectError(() => launch([1], 68), "OUT_OF_RESOURCES", /64/);
  launch([1], 64);
  expectEqual(await context.queue.read(out, Uint32Array), [7, 0, 0, 0]);
}

async function checkDefaultGroupSizes(openContext: ContextFactory): Promise<void> {
  const context = await openContext({ limits: { maxWorkGroupSize: 10, maxWorkItemSizes: [5, 10, 10] } });
  const out = context.createBuffer({ size: 8 });
  const kernel = (await context.buildProgram(source)).kernel("group_size");
  for (const global of [
    [256, 1],
    [48, 36],
    [7, 49],
    [1, 64],
  ]) {
    context.queue.launch(kernel, { global, args: [out] });
    const [x = 0, y = 0] = await context.queue.read(out, Uint32Array);
    const fits = x <= 5 && x * y <= 10 && getElement(global, 0) % x === 0 && getElement(global, 1) % y === 0;
    expectTrue(fits, `a grid of ${global} got groups of ${x},${y}`);
  }
}
