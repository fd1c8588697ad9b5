/** A failed command invalidates the memory that it would have written. */
import type { CommandEvent, CommandOptions, Context, DeviceBuffer, Queue } from "@ndrange/core";
import { createCommandBuffer } from "@ndrange/extensions";
import type { Case } from "../case.ts";
import { expectStatuses } from "../support/counter.ts";
import { expectEqual, expectError } from "../support/expect.ts";

const source = `
  kernel void set(global int *out, int value) { out[get_global_id(0)] = value; }
  kernel void increment(global int *out, global int *in) { out[get_global_id(0)] = in[get_global_id(0)] + 1; }
  kernel void scatter(global int *out, global int *indices) { out[indices[get_global_id(0)]] = 1; }`;
const imageSource = `kernel void paint(write_only image2d_t image) {
  write_imagei(image, (int2)(get_global_id(0), get_global_id(1)), (int4)(7));
}`;
const imageOptions = { type: "2d", width: 2, height: 2, format: { order: "R", type: "SIGNED_INT32" } } as const;

interface Fixture {
  readonly context: Context;
  readonly queue: Queue;
  /** Three buffers of four zeros. */
  readonly a: DeviceBuffer;
  readonly b: DeviceBuffer;
  readonly c: DeviceBuffer;
  /** Launches one work-item for each element of `out`. */
  launch(name: string, out: DeviceBuffer, argument: DeviceBuffer | number, options?: CommandOptions): CommandEvent;
  expectValues(buffer: DeviceBuffer, expected: readonly number[]): Promise<void>;
  expectAborted(buffer: DeviceBuffer): Promise<unknown>;
}

const createAbortedOptions = (): CommandOptions => ({ signal: AbortSignal.abort() });
const getElements = (buffer: DeviceBuffer, first: number, count: number): DeviceBuffer =>
  buffer.subBuffer({ offset: 4 * first, size: 4 * count });

const cases: Readonly<Record<string, (fixture: Fixture) => Promise<void>>> = {
  async "an aborted request spares the one behind it"({ context, queue, a, b, launch, expectValues, expectAborted }) {
    const controller = new AbortController();
    const aborted = launch("set", a, 1, { waitFor: [context.createUserEvent()], signal: controller.signal });
    launch("set", b, 2);
    controller.abort();
    await expectError(() => aborted.wait(), "ABORTED");
    await expectValues(b, [2, 2, 2, 2]);
    await expectAborted(a);
    await queue.finish();
  },
  async "a kernel's fault rejects the reads of its output, and no others"({ context, queue, a, b, c, ...fixture }) {
    const { launch, expectValues } = fixture;
    const indices = context.createBuffer({ data: Int32Array.of(0, 1, 2, 4) });
    const faulting = launch("scatter", a, indices);
    launch("increment", b, a);
    launch("increment", c, indices);
    const reads = Promise.allSettled([a, b].map((buffer) => queue.read(buffer, Int32Array)));
    await expectValues(c, [1, 2, 3, 5]);
    const { error } = faulting;
    expectEqual(
      (await reads).map((read) => read.status === "rejected" && read.reason === error),
      [true, true],
    );
    launch("set", a, 4);
    await expectValues(a, [4, 4, 4, 4]);
    await expectError(() => queue.read(b, Int32Array), error?.code ?? "KERNEL_FAULT");
  },
  async "an unrelated read succeeds, and finish reports the failure"({ queue, a, b, launch, expectValues }) {
    launch("set", a, 1, createAbortedOptions());
    await expectValues(b, [0, 0, 0, 0]);
    await expectError(() => queue.finish(), "ABORTED");
    await queue.finish();
  },
  async "it spreads through launches and copies, but not to inputs"({ context, queue, a, b, c, launch, ...fixture }) {
    const input = context.createBuffer({ size: 16 });
    const events = [launch("increment", a, input, createAbortedOptions()), launch("increment", b, a), queue.copy(b, c)];
    for (const buffer of [c, b, a, a]) await fixture.expectAborted(buffer);
    expectStatuses(events, "failed failed failed");
    await fixture.expectValues(input, [0, 0, 0, 0]);
  },
  async "it spreads through a wait list to another queue's output"({ context, a, b, launch, expectAborted }) {
    const waitFor = [launch("set", a, 1, createAbortedOptions())];
    context.createQueue().fill(b, Int32Array.of(1), { waitFor });
    await expectAborted(b);
  },
  async "a barrier fails, and only dependent commands behind it do"({ context, a, b, c, expectValues, expectAborted }) {
    const queue = context.createQueue({ outOfOrder: true });
    const controller = new AbortController();
    queue.fill(a, Int32Array.of(1), { waitFor: [context.createUserEvent()], signal: controller.signal });
    const events = [queue.barrier(), queue.copy(a, b), queue.fill(c, Int32Array.of(2))];
    controller.abort();
    await expectError(() => queue.finish(), "ABORTED");
    expectStatuses(events, "failed failed complete");
    await expectAborted(b);
    await expectValues(c, [2, 2, 2, 2]);
  },
  async "it is tracked by byte range"({ queue, a, launch, expectValues, expectAborted }) {
    launch("set", getElements(a, 1, 2), 1, createAbortedOptions());
    launch("set", getElements(a, 3, 1), 4);
    queue.write(a, Int32Array.of(2), { offset: 4 });
    await expectValues(getElements(a, 0, 2), [0, 2]);
    await expectAborted(a);
    queue.fill(a, Uint8Array.of(0), { offset: 8, size: 3 });
    await expectAborted(a);
    queue.copy(a, a, { destinationOffset: 11, size: 1 });
    await expectValues(a, [0, 2, 0, 4]);
  },
  async "a launch overwrites only what it stores to"({ a, b, launch, expectValues }) {
    launch("set", a, 1, createAbortedOptions());
    await launch("scatter", a, b).wait();
    await expectError(() => expectValues(a, []), "ABORTED", /write or fill/);
    launch("set", a, 2);
    launch("increment", b, a);
    await expectValues(b, [3, 3, 3, 3]);
  },
  async "a discard makes its buffer valid, behind a pending failure"({ context, queue, a, b, c, launch, ...fixture }) {
    launch("scatter", a, context.createBuffer({ data: Int32Array.of(0, 1, 2, 4) }));
    const earlier = queue.copy(a, b);
    queue.discard(getElements(a, 0, 2));
    launch("scatter", getElements(a, 0, 2), c);
    await fixture.expectValues(getElements(a, 0, 1), [1]);
    expectStatuses([earlier], "failed");
    await expectError(() => queue.read(a, Int32Array), earlier.error?.code ?? "KERNEL_FAULT");
  },
  async "a discard that is aborted or rejected validates nothing"({ queue, a, b, launch, expectAborted }) {
    launch("set", a, 1, createAbortedOptions());
    queue.discard(a, createAbortedOptions());
    await expectAborted(a);
    const mapping = await queue.map(b, Int32Array);
    await expectError(() => queue.discard(b), "INVALID_OPERATION", /^discard: /);
    queue.unmap(mapping);
  },
  async "a rectangle leaves the bytes between its rows valid"({ queue, a, expectAborted, expectValues }) {
    const region = [4, 2];
    const [left, right] = [{ rowPitch: 8 }, { origin: [4], rowPitch: 8 }];
    queue.fillRect(a, Int32Array.of(1), { region, destination: left, ...createAbortedOptions() });
    expectEqual(await queue.readRect(a, Int32Array.of(9, 9), { region, source: right }), [0, 0]);
    await expectError(() => queue.readRect(a, new Int32Array(2), { region, source: left }), "ABORTED");
    queue.writeRect(a, Int32Array.of(5, 6), { region, destination: right });
    await expectAborted(a);
    queue.copyRect(a, a, { region, source: right, destination: left });
    await expectValues(a, [5, 5, 6, 6]);
  },
  async "a map reads, and an unmap overwrites"({ queue, a, launch, expectValues, expectAborted }) {
    launch("set", a, 1, createAbortedOptions());
    for (const mode of ["read", "write"] as const) {
      await expectError(() => queue.map(a, Int32Array, { mode }), "ABORTED");
    }
    const mapping = await queue.map(a, Int32Array, { mode: "write-invalidate" });
    mapping.data.fill(3);
    queue.unmap(mapping);
    await expectValues(a, [3, 3, 3, 3]);
    queue.unmap(await queue.map(a, Int32Array, { mode: "write" }), createAbortedOptions());
    await expectAborted(a);
  },
  async "an image is tracked by pixel"({ context, queue, a, expectAborted }) {
    const paint = (await context.buildProgram(imageSource)).kernel("paint");
    const image = context.createImage(imageOptions);
    queue.launch(paint, { global: [2, 2], args: [image], ...createAbortedOptions() });
    const column = { origin: [1, 0], region: [1, 2] };
    queue.fillImage(image, [3, 0, 0, 0], column);
    expectEqual(await queue.readImage(image, Int32Array, column), [3, 3]);
    await expectError(() => queue.readImage(image, Int32Array), "ABORTED");
    await expectError(() => queue.mapImage(image, Int32Array), "ABORTED");
    queue.copyImageToBuffer(image, a);
    await expectAborted(a);
    queue.launch(paint, { global: [2, 2], args: [image] });
    expectEqual(await queue.readImage(image, Int32Array), [7, 7, 7, 7]);
  },
  async "a replay may read what it has overwritten"({ context, queue, a, b, c, expectValues, expectAborted }) {
    using resetting = createCommandBuffer(context);
    resetting.fill(a, Int32Array.of(5));
    resetting.copy(a, b);
    resetting.finalize();
    using copying = createCommandBuffer(context);
    copying.copy(b, c);
    copying.fill(b, Int32Array.of(0));
    copying.finalize();
    resetting.replay(queue, createAbortedOptions());
    copying.replay(queue);
    for (const buffer of [a, b, c]) await expectAborted(buffer);
    resetting.replay(queue);
    copying.replay(queue);
    await expectValues(c, [5, 5, 5, 5]);
  },
  async "other queues see an abort before its turn"({ context, queue, a, b, launch, expectValues }) {
    const userEvent = context.createUserEvent();
    const controller = new AbortController();
    launch("increment", b, a, { waitFor: [userEvent] });
    launch("set", a, 1, { signal: controller.signal });
    controller.abort();
    const other = context.createQueue();
    await expectError(() => other.read(a, Int32Array), "ABORTED");
    await other.fill(a, Int32Array.of(0), { size: 8 }).wait();
    userEvent.complete();
    await expectValues(b, [1, 1, 1, 1]);
    await expectValues(getElements(a, 0, 2), [0, 0]);
    await expectError(() => queue.read(a, Int32Array), "ABORTED");
  },
};

export function createFailureCases(): Case[] {
  return Object.entries(cases).map(([name, run]) => ({
    area: "failures",
    name,
    run: async ({ context }) => run(await createFixture(context)),
  }));
}

async function createFixture(context: Context): Promise<Fixture> {
  const program = await context.buildProgram(source);
  const { queue } = context;
  const createBuffer = (): DeviceBuffer => context.createBuffer({ size: 16 });
  return {
    context,
    queue,
    a: createBuffer(),
    b: createBuffer(),
    c: createBuffer(),
    launch: (name, out, argument, options) =>
      queue.launch(program.kernel(name), { global: [out.size / 4], args: [out, argument], ...options }),
    expectValues: async (buffer, expected) => expectEqual(await queue.read(buffer, Int32Array), expected),
    expectAborted: (buffer) => expectError(() => queue.read(buffer, Int32Array), "ABORTED"),
  };
}
