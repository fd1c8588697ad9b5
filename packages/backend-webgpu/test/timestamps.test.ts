import { describeOnGpu } from "@ndrange/testing";
import { afterEach, expect, test, vi } from "vitest";
import { globals } from "webgpu";
import { openContext, range } from "./harness.ts";

const { prototype } = globals.GPUDevice;

/** Makes `createQuerySet` fail after `limit` calls, as Metal does. */
function limitQuerySets(limit) {
  const { createQuerySet } = prototype;
  let callCount = 0;
  vi.spyOn(prototype, "createQuerySet").mockImplementation(function (descriptor) {
    return createQuerySet.call(this, callCount++ < limit ? descriptor : { ...descriptor, count: 2 ** 20 });
  });
}

describeOnGpu("timestamps", () => {
  afterEach(() => vi.restoreAllMocks());

  test.for([
    [1, "device"],
    [0, "host"],
  ])("with %i query sets left, concurrent launches use the %s clock", async ([limit, expectedClock]) => {
    limitQuerySets(limit);
    using context = await openContext();
    const kernel = (await context.buildProgram("kernel void k(global int *x) { x[0]++; }")).kernel("k");
    const buffers = range(3, () => context.createBuffer({ size: 4 }));
    await context.queue.read(buffers[0], Int32Array);
    const events = buffers.map((buffer) =>
      context.createQueue({ profiling: true }).launch(kernel, { global: [1], args: [buffer] }),
    );
    for (const [index, event] of events.entries()) {
      await event.wait();
      expect(event.profile.clock).toBe(expectedClock);
      expect([...(await context.queue.read(buffers[index], Int32Array))]).toEqual([1]);
    }
  });
});
