import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NDRangeError } from "../src/index.ts";
import { openMock } from "./mock.ts";

const error = new NDRangeError("OUT_OF_RESOURCES", "it broke");
const formatStatuses = (...events) => events.map(({ status }) => status).join(" ");

describe.each([false, true])("with an adapter whose ordered is %s", (ordered) => {
  const open = () => openMock({ ordered });
  const openInPlace = () => openMock({ ordered, source: "kernel void k(global int *x) { ++*x; }" });

  test("a command is submitted before its predecessor has ended only if the adapter is ordered", async () => {
    const { backend, launch } = await open();
    backend.held = true;
    expect(formatStatuses(launch(), launch())).toBe(ordered ? "running running" : "running queued");
  });

  test("write, fill and launch copy the host's data during the call", async () => {
    const { backend, queue, buffer, launch } = await open();
    backend.held = true;
    launch();
    backend.held = false;
    const data = Buffer.from([1, 2]);
    const global = [5];
    queue.fill(buffer, data);
    queue.write(buffer, data, { offset: 1 });
    launch({ global });
    data.fill(9);
    global[0] = 9;
    await backend.end();
    expect([...(await queue.read(buffer, Uint8Array, { size: 6 }))]).toEqual([1, 1, 2, 2, 1, 2]);
    expect(backend.commands[3].geometry.global).toEqual([5, 1, 1]);
  });

  test("a failure reaches what reads its output and what waits for it; each queue reports it once", async () => {
    const { backend, context, queue, buffer, launch } = await openInPlace();
    const other = context.createQueue({ outOfOrder: true });
    backend.held = true;
    const first = launch();
    backend.held = false;
    const events = [first, launch(), launch({ waitFor: [first] }, other), launch({}, other)];
    await backend.end({ error });
    expect(formatStatuses(...events)).toBe("failed failed failed complete");
    await expect(queue.read(buffer, Uint8Array)).rejects.toBe(error);
    await expect(other.finish()).rejects.toBe(error);
    queue.fill(buffer, Int32Array.of(0));
    await Promise.all([launch().wait(), queue.finish(), other.finish()]);
  });

  test("an error that wait() delivered is not reported again, and later commands run", async () => {
    const { backend, queue, buffer, launch } = await openInPlace();
    backend.held = true;
    const [first, behind] = [launch(), launch()];
    const delivery = expect(first.wait()).rejects.toBe(error);
    await backend.end({ error });
    await delivery;
    queue.fill(buffer, Int32Array.of(0));
    const later = launch();
    if (ordered) await backend.end();
    await queue.finish();
    expect(formatStatuses(behind, later)).toBe("failed complete");
  });

  test("waiting for a failed event is a new failure", async () => {
    const { backend, queue, launch } = await open();
    backend.fault = error;
    const failed = launch();
    await expect(failed.wait()).rejects.toBe(error);
    launch({ waitFor: [failed] });
    await expect(queue.finish()).rejects.toBe(error);
    expect(backend.commands).toEqual([]);
  });

  test("an adapter that throws fails the command and its dependents, with a code", async () => {
    const { backend, queue, buffer, launch } = await openInPlace();
    backend.fault = new TypeError("no");
    const events = [launch(), launch()];
    await expect(queue.read(buffer, Int32Array)).rejects.toMatchObject({
      code: "OUT_OF_RESOURCES",
      message: "launch: no",
    });
    expect([formatStatuses(...events), backend.commands]).toEqual(["failed failed", []]);
    await queue.finish();
  });

  test("several undelivered failures are reported together", async () => {
    const { context, launch } = await open();
    const queue = context.createQueue({ outOfOrder: true });
    for (const reason of ["a", "b"]) launch({ signal: AbortSignal.abort(reason) }, queue);
    const { code, cause } = await queue.finish().catch((thrown) => thrown);
    expect([code, cause.errors.map((failure) => failure.cause)]).toEqual(["ABORTED", ["a", "b"]]);
    await queue.finish();
  });

  test("100,000 queued commands end, or fail, without deep recursion", async () => {
    const { backend, queue, launch } = await open();
    for (const outcome of [undefined, error]) {
      backend.held = true;
      let last = launch();
      backend.held = false;
      for (let count = 0; count < 100_000; count++) last = launch({ waitFor: [last] });
      await backend.end({ error: outcome });
      expect(await queue.finish().catch((thrown) => thrown)).toBe(outcome);
      expect(last.status).toBe(outcome ? "failed" : "complete");
    }
  });

  test("in any graph of commands, each ends after its dependencies, and fails if one that it waits for does", async () => {
    const step = fc.record({
      queue: fc.nat(2),
      waitFor: fc.array(fc.nat(), { maxLength: 2 }),
      end: fc.option(fc.nat(), { freq: 2 }),
    });
    const property = fc.property(fc.array(step, { maxLength: 30 }), async (steps) => {
      const { backend, context, launch } = await open();
      const queues = [context.queue, context.createQueue(), context.createQueue({ outOfOrder: true })];
      const nodes = [];
      const hasEnded = ({ status }) => status === "complete" || status === "failed";
      const end = async (pick) => {
        await backend.end({ index: pick % backend.running.length, error: pick % 5 === 1 && error, held: true });
        for (const { event, after } of nodes) expect(!hasEnded(event) || after.every(hasEnded)).toBe(true);
      };
      backend.held = true;
      for (const { queue, waitFor: picks, end: pick } of steps) {
        const waitFor = picks.flatMap((index) => nodes[index % nodes.length]?.event ?? []);
        const ahead = queue < 2 ? nodes.filter((node) => node.queue === queue).map(({ event }) => event) : [];
        nodes.push({ queue, waitFor, after: [...waitFor, ...ahead], event: launch({ waitFor }, queues[queue]) });
        if (pick !== null && backend.running.length > 0) await end(pick);
      }
      while (backend.running.length > 0) await end(0);
      for (const { event, waitFor } of nodes) {
        expect(hasEnded(event)).toBe(true);
        if (waitFor.some(({ status }) => status === "failed")) expect(event.status).toBe("failed");
      }
      context.release();
      expect([backend.freed, backend.closed]).toEqual([1, 1]);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test("finish waits for every command of an out-of-order queue", async () => {
  const { backend, context, launch } = await openMock();
  const queue = context.createQueue({ outOfOrder: true });
  backend.held = true;
  const events = [launch({}, queue), launch({}, queue)];
  let finished = 0;
  for (const finish of [queue.finish(), queue.finish()]) finish.then(() => finished++);
  await backend.end({ index: 1 });
  expect([formatStatuses(...events), finished]).toEqual(["running complete", 0]);
  await backend.end();
  expect(finished).toBe(2);
});

test("a launch that is aborted while queued never reaches the adapter", async () => {
  const { backend, launch } = await openMock();
  const controller = new AbortController();
  backend.held = true;
  launch();
  const event = launch({ signal: controller.signal });
  controller.abort();
  await backend.end();
  await expect(event.wait()).rejects.toMatchObject({ code: "ABORTED" });
  expect(backend.commands).toHaveLength(1);
});

test("empty commands complete and never reach the adapter", async () => {
  const { backend, queue, buffer, launch } = await openMock();
  await launch({ global: [7, 0], local: [2, 2] }).wait();
  await queue.write(buffer, new Uint8Array()).wait();
  await queue.copy(buffer, buffer, { size: 0 }).wait();
  expect(await queue.read(buffer, Float32Array, { offset: 16 })).toHaveLength(0);
  expect(backend.commands).toEqual([]);
});
