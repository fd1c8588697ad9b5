import { globSync, mkdtempSync, writeFileSync } from "node:fs";
import { renderDiagnostics } from "@ndrange/compiler";
import { observePasses } from "@ndrange/compiler/passes";
import { describeOnGpu } from "@ndrange/testing";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { runOnBuildThread } from "../../core/src/building/build-thread-client.ts";
import { type Context, createContext, local } from "../src/index.ts";

vi.mock("../../core/src/building/build-thread-client.ts", { spy: true });

const padding = `\n/* ${"x".repeat(40_000)} */`;
const addSource = `kernel void add(global int *p, int4 v) { p[get_global_id(0)] += v.y + AMOUNT; }`;
const getPath = createTemporaryDirectory({});

/** The names of the passes that run on this thread until the test ends. */
function recordPasses() {
  const names = [];
  onTestFinished(observePasses(({ name }) => names.push(name)));
  return names;
}

describe("a large program on cpu", () => testLargePrograms("cpu"));
describeOnGpu("a large program on webgpu", () => testLargePrograms("webgpu"));

function testLargePrograms(device) {
  let context: Context;
  beforeEach(async () => {
    context = await createContext({ device });
  });
  afterEach(() => {
    context.release();
    vi.unstubAllEnvs();
  });

  async function runAdd(source, options) {
    const program = await context.buildProgram(source, { options });
    const buffer = context.createBuffer({ size: 4 });
    context.queue.launch(program.kernel("add"), { global: [1], args: [buffer, [0, 0, 0, 0]] });
    return (await context.queue.read(buffer, Int32Array))[0];
  }

  test("runs no pass on this thread, and keeps the order and the arguments of its launches", async () => {
    const passes = recordPasses();
    const { queue } = context;
    const kernel = (await context.buildProgram(addSource + padding, { options: "-DAMOUNT=1" })).kernel("add");
    const buffer = context.createBuffer({ data: Int32Array.of(10, 20) });
    const options = { global: [2], args: [buffer, [0, 100, 0, 0]] };
    queue.launch(kernel, options);
    queue.write(buffer, Int32Array.of(5));
    options.args[1][1] = 1000;
    options.global[0] = 1;
    queue.launch(kernel, options);
    options.args[1][1] = 7;
    const result = queue.read(buffer, Int32Array);
    buffer.release();
    expect([...(await result)]).toEqual([1006, 121]);
    expect(passes).toEqual([]);
  });

  test("has its diagnostics, whether or not it builds", async () => {
    const source = `#define BAD(x) x.y\n#warning old\nkernel void k(global int *p) { *p = EXTRA; }`;
    const build = (text, options) => context.buildProgram(text, { options }).catch((error) => error);
    for (const options of ["-DEXTRA=1", "-DEXTRA=BAD(p)"]) {
      const [small, large] = [await build(source, options), await build(source + padding, options)];
      expect(small.diagnostics).not.toEqual([]);
      expect(renderDiagnostics(large.diagnostics)).toBe(renderDiagnostics(small.diagnostics));
      expect([large.code, large.message]).toEqual([small.code, small.message]);
    }
  });

  test("can abort a launch that waits for its code", async () => {
    const kernel = (await context.buildProgram(addSource + padding, { options: "-DAMOUNT=2" })).kernel("add");
    const [aborted, other] = [0, 1].map(() => context.createBuffer({ size: 4 }));
    const controller = new AbortController();
    const launch = (buffer, signal) =>
      context.queue.launch(kernel, { global: [1], args: [buffer, [0, 0, 0, 0]], signal });
    const event = launch(aborted, controller.signal);
    controller.abort();
    await expect(event.wait()).rejects.toMatchObject({ code: "ABORTED" });
    launch(other);
    expect([...(await context.queue.read(other, Int32Array))]).toEqual([2]);
  });

  test("answers a synchronous query, and reports the line of a stray store", async () => {
    const source = `kernel void reverse(global int *p, local int *t) {
      t[get_local_id(0)] = p[get_local_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      p[get_global_id(0)] = t[1 - get_local_id(0)];
    }`;
    const program = await context.buildProgram(source + padding);
    const kernel = program.kernel("reverse");
    const args = [context.createBuffer({ data: Int32Array.of(1, 2) }), local(16)];
    expect(kernel.workGroupInfo(args).localMemorySize).toBe(16);
    context.queue.launch(kernel, { global: [2], local: [2], args });
    expect([...(await context.queue.read(args[0], Int32Array))]).toEqual([2, 1]);
    await expect(context.queue.launch(kernel, { global: [4], local: [2], args }).wait()).rejects.toThrow(
      "program.cl:4",
    );
  });

  test("prints and keeps program-scope variables, with kernels from the build thread and from the cache", async () => {
    vi.stubEnv("NDRANGE_CACHE", mkdtempSync(getPath("cache-")));
    const source = `global int total = 40;
      global int *global cursor = &total;
      void report(constant char *name) { printf("%s %d\\n", name, total); }
      kernel void add(int n) { *cursor += n; printf("added %v2hlf\\n", (float2)(n, 0.5f)); report("total"); }
      kernel void show(int n) { printf("%d: ", n); report("still"); }`;
    const passes = recordPasses();
    const run = async (...names) => {
      runOnBuildThread.mockClear();
      const program = await context.buildProgram(source + padding, { options: "-cl-std=CL2.0" });
      const output = [];
      const onPrint = (text) => output.push(text);
      for (const name of names) context.queue.launch(program.kernel(name), { global: [1], args: [2], onPrint });
      await context.queue.finish();
      return [runOnBuildThread.mock.calls.length > 0 ? "built" : "cached", ...output];
    };
    const added = "added 2.000000,0.500000\ntotal 42\n";
    expect(await run("show", "add")).toEqual(["built", "2: still 40\n", added]);
    expect(await run("add", "show")).toEqual(["cached", added, "2: still 42\n"]);
    expect(passes).toEqual([]);
  });

  test("comes from the disk cache until an input changes or an entry is damaged", async () => {
    const directory = mkdtempSync(getPath("cache-"));
    vi.stubEnv("NDRANGE_CACHE", directory);
    const writeHeader = (amount) => writeFileSync(getPath("amount.h"), `#define AMOUNT (${amount} * SCALE)${padding}`);
    const run = async (scale) => {
      runOnBuildThread.mockClear();
      const result = await runAdd(`#include "amount.h"\n${addSource}`, `-I ${getPath()} -DSCALE=${scale}`);
      return [result, runOnBuildThread.mock.calls.length > 0 ? "built" : "cached"];
    };
    writeHeader(3);
    expect(await run(1)).toEqual([3, "built"]);
    expect(await run(1)).toEqual([3, "cached"]);
    expect(await run(2)).toEqual([6, "built"]);
    writeHeader(4);
    expect(await run(1)).toEqual([4, "built"]);
    for (const path of globSync(`${directory}/*/*`)) writeFileSync(path, "damaged", { flag: "r+" });
    expect(await run(1)).toEqual([4, "built"]);
    expect(await run(1)).toEqual([4, "cached"]);
    vi.stubEnv("NDRANGE_CACHE", "off");
    expect(await run(1)).toEqual([4, "built"]);
  });

  test("may be a short source with a long kernel", async () => {
    const source = `#define TIMES4(x) x x x x
      int advance(int x) { TIMES4(TIMES4(TIMES4(x = x + 1;))) return x; }
      kernel void add(global int *p, int4 v) { TIMES4(TIMES4(TIMES4(*p = advance(*p);))) }`;
    const passes = recordPasses();
    expect(await runAdd(source)).toBe(4096);
    expect(passes).toEqual([]);
    expect(await runAdd(addSource, "-DAMOUNT=1")).toBe(1);
    expect(passes).toContain("inline-calls");
  });
}
