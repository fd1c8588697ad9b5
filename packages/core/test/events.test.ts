import { getEventListeners } from "node:events";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { buildSource, createContext, local, NDRangeError, registerAdapter, workGroupInfoOf } from "../src/index.ts";
import { createMockAdapter, limits, MockBackend, openMock } from "./mock.ts";

describe.each([false, true])("with an adapter whose ordered is %s", (ordered) => {
  test("under any mix of barriers, user events and aborts, commands keep their order, end, and free their memory", async () => {
    const step = fc.record({
      queue: fc.nat(1),
      kind: fc.constantFrom("launch", "launch", "marker", "barrier", "gate"),
      waitFor: fc.array(fc.nat(), { maxLength: 2 }),
      act: fc.constantFrom("nothing", "end", "abort", "complete", "fail"),
      pick: fc.nat(),
    });
    const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), async (steps) => {
      const { backend, context, launch } = await openMock({ ordered });
      const queues = [context.queue, context.createQueue({ outOfOrder: true })];
      const [nodes, userEvents] = [[], []];
      backend.held = true;
      for (const { queue, kind, waitFor: picks, act, pick } of steps) {
        const controller = new AbortController();
        const dependencies = kind === "gate" ? [] : picks.flatMap((index) => nodes[index % nodes.length] ?? []);
        const options = { waitFor: dependencies.map(({ event }) => event), signal: controller.signal };
        const id = nodes.length + 1;
        const factories = {
          gate: () => context.createUserEvent(),
          launch: () => launch({ ...options, global: [id] }, queues[queue]),
        };
        const event = factories[kind]?.() ?? queues[queue][kind](options);
        nodes.push({ id, event, controller, after: dependencies, inOrder: queue === 0 && kind === "launch" });
        if (kind === "gate") userEvents.push(event);
        if (act === "abort") nodes[pick % nodes.length].controller.abort();
        if (act === "end" && backend.running.length > 0) await backend.end({ held: true });
        if (act === "complete" || act === "fail") userEvents.splice(pick % userEvents.length, 1)[0]?.[act]();
      }
      for (const userEvent of userEvents) userEvent.complete();
      while (backend.running.length > 0) await backend.end({ held: true });

      const ran = backend.commands.map(({ geometry }) => geometry.global[0]);
      for (const { id, event, after: dependencies } of nodes) {
        expect(["complete", "failed"]).toContain(event.status);
        if (event.status === "failed") expect(ran).not.toContain(id);
        if (dependencies.some((node) => node.event.status === "failed")) expect(event.status).toBe("failed");
        if (ran.includes(id))
          for (const node of dependencies) expect(ran.indexOf(node.id)).toBeLessThan(ran.indexOf(id));
      }
      const inOrder = ran.filter((id) => nodes[id - 1].inOrder);
      expect(inOrder).toEqual(inOrder.toSorted((a, b) => a - b));
      context.release();
      expect([backend.freed, backend.closed]).toEqual([1, 1]);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("a lost device fails running, waiting and later commands", async () => {
    const backend = new MockBackend(ordered);
    const { promise, resolve } = Promise.withResolvers();
    backend.lost = promise;
    registerAdapter(createMockAdapter("losing", "cpu", backend));
    const context = await createContext({ device: "losing" });
    const buffer = context.createBuffer({ size: 4 });
    const fill = (options) => context.createQueue().fill(buffer, Int32Array.of(1), options);
    const userEvent = context.createUserEvent();
    backend.held = true;
    const events = [fill(), fill({ waitFor: [userEvent] })];
    const loss = new NDRangeError("DEVICE_LOST", "gone");
    resolve(loss);
    expect(await context.lost).toBe(loss);
    userEvent.complete();
    await backend.end();
    for (const event of [...events, fill()]) await expect(event.wait()).rejects.toBe(loss);
    expect(backend.commands).toHaveLength(1);
  });
});

test("20,000 waiting commands share one listener, and one abort ends them with one error", async () => {
  const { context, queue, launch } = await openMock();
  const controller = new AbortController();
  const { signal } = controller;
  let last = context.createUserEvent();
  for (let count = 0; count < 20_000; count++) last = launch({ waitFor: [last], signal });
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  controller.abort("stop");
  expect(last.status).toBe("failed");
  await expect(queue.finish()).rejects.toMatchObject({ code: "ABORTED", cause: "stop" });
});

test.each([
  [undefined, { started: 105, duration: 3, clock: "host" }],
  [2, { started: 106, duration: 2, clock: "device" }],
])("a profile leaves out code generation (device's time: %s)", async (deviceDuration, expected) => {
  const { backend, context, launch } = await openMock();
  const now = vi.spyOn(performance, "now").mockReturnValue(100);
  backend.execute = ({ timer }) => {
    now.mockReturnValue(105);
    timer.start();
    now.mockReturnValue(108);
    timer.stop(deviceDuration);
  };
  const { profile } = launch({}, context.createQueue({ profiling: true }));
  now.mockRestore();
  expect(profile).toEqual({ queued: 100, submitted: 100, ended: 108, ...expected });
});

test("work-group info needs no device", () => {
  const target = { name: "gpu", extensions: [], needsUniformBarriers: true, localMemoryUnit: 4 };
  const source =
    "kernel void k(local int *a) { local char b[5]; b[a[0]] = 1; barrier(CLK_LOCAL_MEM_FENCE); a[1] = b[0]; }";
  const { kernels, uniformGroups } = buildSource(source, target, { options: "-cl-std=CL2.0" });
  const { localMemory } = workGroupInfoOf(kernels[0], { target, limits, uniformGroups, args: [local(8)] });
  expect(localMemory.map(({ name, size }) => `${name} ${size}`)).toEqual([
    "b 5",
    "a 8",
    "(padding) 3",
    "(smaller last group) 16",
  ]);
});
