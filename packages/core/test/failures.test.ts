import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { RangeMap } from "../src/failures/range-map.ts";
import { NDRangeError } from "../src/index.ts";
import { openMock } from "./mock.ts";

const source = "kernel void k(global char *out, global char *in) { out[get_global_id(0)] = in[get_global_id(0)]; }";
const createFault = (message = "fault") => new NDRangeError("OUT_OF_RESOURCES", message);

afterEach(() => vi.restoreAllMocks());

describe.each([false, true])("with an adapter whose ordered is %s", (ordered) => {
  test("failures that are reported late and in any order match a sequential model", async () => {
    const step = fc.record({
      kind: fc.constantFrom("launch", "copy", "fill", "read"),
      sourceOffset: fc.nat(12),
      offset: fc.nat(12),
      size: fc.integer({ min: 1, max: 4 }),
      isForward: fc.boolean(),
      outcome: fc.constantFrom("success", "success", "success", "success", "fault", "abort"),
      completionIndex: fc.option(fc.nat(), { freq: 2 }),
    });
    const property = fc.property(fc.array(step, { maxLength: 25, size: "max" }), async (steps) => {
      const { backend, context, queue, kernel } = await openMock({ ordered, source });
      const buffers = [0, 1].map(() => ({ buffer: context.createBuffer({ size: 16 }), errors: Array(16).fill("") }));
      const errorsByStep = steps.map((_, index) => createFault(`step ${index}`));
      const [expected, actual] = [[], []];
      // A launch command carries its signal, which identifies the step.
      const faultsBySignal = new Map();
      backend.held = true;
      const completeCommand = async (pick) => {
        const index = pick % backend.running.length;
        await backend.end({ index, error: faultsBySignal.get(backend.running[index].command.signal), held: true });
      };

      for (const [
        index,
        { kind, sourceOffset, offset, size, isForward, outcome, completionIndex },
      ] of steps.entries()) {
        const [from, to] = isForward ? buffers : buffers.toReversed();
        const input = from.buffer.subBuffer({ offset: sourceOffset, size });
        const output = to.buffer.subBuffer({ offset, size });
        const controller = new AbortController();
        const options = { signal: controller.signal };
        const isFaulting = outcome === "fault" && kind === "launch";
        if (isFaulting) faultsBySignal.set(controller.signal, errorsByStep[index]);
        if (outcome === "abort") controller.abort(`step ${index}`);
        const commands = {
          launch: () => queue.launch(kernel, { global: [size], args: [output, input], ...options }).wait(),
          copy: () => queue.copy(input, output, options).wait(),
          fill: () => queue.fill(output, Uint8Array.of(1), options).wait(),
          read: () => queue.read(input, Uint8Array, options),
        };
        actual.push(
          commands[kind]().then(
            () => "",
            (error) => error.cause ?? error.message,
          ),
        );

        const inherited = kind === "fill" ? "" : from.errors.slice(sourceOffset, sourceOffset + size).find(Boolean);
        const message = outcome === "abort" ? `step ${index}` : inherited || (isFaulting ? `step ${index}` : "");
        expected.push(message);
        if (kind !== "read") to.errors.fill(message, offset, offset + size);
        if (completionIndex !== null && backend.running.length > 0) await completeCommand(completionIndex);
      }
      while (backend.running.length > 0) await completeCommand(backend.running.length - 1);
      // Of several invalid inputs, any one may be reported.
      const messages = await Promise.all(actual);
      expect(messages.map(Boolean)).toEqual(expected.map(Boolean));
      if (new Set(expected.filter(Boolean)).size === 1) expect(messages).toEqual(expected);
      await queue.finish();
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("a launch with a known invalid input never reaches the adapter, even behind a running command", async () => {
    const { backend, context, queue, buffer, launch } = await openMock({ ordered, source });
    const other = context.createBuffer({ size: 16 });
    queue.fill(buffer, Uint8Array.of(1), { signal: AbortSignal.abort() });
    backend.held = true;
    queue.fill(other, Uint8Array.of(1));
    const event = launch({ args: [other, buffer] });
    await backend.end();
    expect([event.error.code, backend.commands.length]).toEqual(["ABORTED", 1]);
  });

  test("a marker fails with a command that is pending ahead of it, unless it has a wait list", async () => {
    const { backend, queue, launch } = await openMock({ ordered });
    const completed = queue.marker();
    backend.held = true;
    launch();
    const markers = [queue.marker(), queue.marker({ waitFor: [completed] })];
    await backend.end({ error: createFault() });
    expect(markers.map(({ error }) => error?.message)).toEqual(["fault", undefined]);
  });
});

test.each([
  ["nothing", () => {}, 1],
  ["wait", ({ event }) => event.wait(), 0],
  ["event.error", ({ event }) => event.error, 0],
  ["finish", ({ queue }) => queue.finish(), 0],
  ["a read on another queue", ({ context, buffer }) => context.createQueue().read(buffer, Uint8Array), 0],
])("release warns of a failure only if it was never received (by %s)", async (_, receiveError, warningCount) => {
  const mock = await openMock();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  mock.backend.held = true;
  const event = mock.queue.fill(mock.buffer, Uint8Array.of(1));
  await mock.backend.end({ error: createFault("the fill's fault") });
  await Promise.allSettled([receiveError({ ...mock, event })]);
  mock.context.release();
  expect(write.mock.calls).toEqual(Array(warningCount).fill([expect.stringContaining("the fill's fault")]));
});

test("a RangeMap agrees with an array, and keeps no more entries than runs", async () => {
  const size = 24;
  const update = fc.record({ bounds: fc.uniqueArray(fc.nat(size), { maxLength: 6 }), value: fc.nat(2) });
  const property = fc.property(fc.array(update), (updates) => {
    const map = new RangeMap();
    const expected = Array(size).fill(0);
    for (const { bounds, value } of updates) {
      const sorted = bounds.toSorted((a, b) => a - b);
      const ranges = sorted.flatMap((end, index) => (index % 2 === 1 ? { start: sorted[index - 1], end } : []));
      map.update(ranges, () => value || undefined);
      for (const { start, end } of ranges) expected.fill(value, start, end);
    }
    const entries = [...map.findOverlaps([{ start: 0, end: size }])];
    const actual = Array(size).fill(0);
    for (const { start, end, value } of entries) actual.fill(value, start, end);
    expect(actual).toEqual(expected);
    expect(entries).toHaveLength(expected.filter((value, index) => value && value !== expected[index - 1]).length);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
