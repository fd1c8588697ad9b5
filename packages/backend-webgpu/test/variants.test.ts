import { getAdapterContext } from "@ndrange/core";
import { describeOnGpu } from "@ndrange/testing";
import { afterEach, expect, test, vi } from "vitest";
import { Planner } from "../src/launch/planner.ts";
import { openContext, range, useGpu } from "./harness.ts";

describeOnGpu("variants", () => {
  const gpu = useGpu();
  afterEach(() => vi.restoreAllMocks());

  async function prepare(length) {
    const source = `kernel void k(global int *out, int n) {
      int i = get_global_id(0);
      for (int j = 0; j < n; j++) out[i] += i + j;
    }`;
    const kernel = (await gpu.context.buildProgram(source)).kernel("k");
    const { recorder } = getAdapterContext("test", gpu.context);
    return {
      waited: vi.spyOn(recorder.device, "createComputePipeline"),
      inBackground: vi.spyOn(recorder.device, "createComputePipelineAsync"),
      dispatch: vi.spyOn(recorder, "dispatch"),
      async launch(n) {
        const out = gpu.buffer(new Int32Array(length));
        gpu.context.queue.launch(kernel, { global: [length], args: [out, n] });
        expect(await gpu.read(out)).toEqual(range(length, (i) => n * i + (n * (n - 1)) / 2));
      },
    };
  }

  test("a cheap launch that repeats runs the generic variant until its specialized one is ready", async () => {
    const { waited, inBackground, dispatch, launch } = await prepare(4099);
    await launch(3);
    expect(inBackground).not.toHaveBeenCalled();
    await launch(3);
    await vi.waitFor(() => expect(inBackground).toHaveResolved(), { timeout: 30_000 });
    await launch(3);
    expect(dispatch.mock.lastCall[0]).toBe(inBackground.mock.settledResults[0].value);
    expect([waited.mock.calls.length, inBackground.mock.calls.length]).toEqual([1, 1]);
  });

  test("the generic variant stays in use if the specialized one's private arrays do not fit in a buffer", async () => {
    using context = await openContext();
    vi.spyOn(context.device.backend.info.limits, "maxBufferSize", "get").mockReturnValue(2 ** 22);
    const build = vi.spyOn(Planner.prototype, "buildInBackground");
    const program = await context.buildProgram(`kernel void k(global int *out) {
      int i = get_global_id(0);
      volatile int words[8192];
      words[i] = out[i];
      out[i] = words[i] + 1;
    }`);
    const out = context.createBuffer({ size: 4 * 4096 });
    const launch = () => context.queue.launch(program.kernel("k"), { global: [4096], args: [out] }).wait();
    await Promise.all([launch(), launch()]);
    await vi.waitFor(() => expect(build).toHaveBeenCalled(), { timeout: 30_000 });
    await Promise.allSettled([build.mock.results[0].value]);
    await launch();
    expect(new Set(await context.queue.read(out, Int32Array))).toEqual(new Set([3]));
  });

  test.for([
    [3, 0],
    [6000, 1],
  ])("a repeated launch of few work-items with %i iterations gets %i specialized variants", async ([n, count]) => {
    const { waited, inBackground, launch } = await prepare(64);
    for (let repeat = 0; repeat < 3; repeat++) await launch(n);
    await vi.waitFor(() => expect(waited.mock.calls.length + inBackground.mock.calls.length).toBe(1 + count));
  });

  test("an expensive launch waits for its specialized variant, but a bound that keeps changing stops being specialized", async () => {
    const { waited, inBackground, launch } = await prepare(8192);
    for (let n = 200; n < 210; n++) await launch(n);
    expect([waited.mock.calls.length, inBackground.mock.calls.length]).toEqual([4, 0]);
  });
});
