import { createContext } from "ndrange";
import { afterAll, expect, test } from "vitest";
import { runLaunch } from "../src/index.ts";
import { evaluateSize } from "../src/tune/expression.ts";
import { getCommonGroupSizes } from "../src/tune/group-sizes.ts";
import { tune } from "../src/tune/index.ts";

const context = await createContext({ device: "cpu" });
afterAll(() => context.release());

/** `mapResult` observes or replaces each run result. */
function runSweep(source, launch, { mapResult = (result) => result, ...options } = {}) {
  const run = async (candidate, more) => mapResult(await runLaunch(candidate, { ...more, source }));
  return tune({ version: 1, source: "k.cl", ...launch }, { context, run, ...options });
}

const getOutcomes = ({ ranked, rejected }, key) =>
  Object.fromEntries(
    [...ranked, ...rejected].map((trial) => [key(trial), `${trial.status} ${trial.reason ?? ""}`.trim()]),
  );

const scale = `kernel void k(global float *x, int n) {
  for (int i = 0; i < W; i++) x[get_global_id(0) * W + i] *= n;
}`;

test("sizes follow a macro, and every candidate has the same inputs", async () => {
  const launches = [];
  const mapResult = (result) => launches.push(result.launch) && result;
  const result = await runSweep(scale, { tune: { defines: { W: [1, 3, 4] }, global: ["n / W"] } }, { mapResult });
  expect(getOutcomes(result, ({ defines }) => defines.W)).toEqual({
    1: "timed",
    3: "pruned global: n / W is 341.33333, not a whole number above 0",
    4: "timed",
  });
  expect(new Set(launches.map(({ global }) => global[0]))).toEqual(new Set([1024, 256]));
  for (const { args } of launches) expect(args).toEqual({ x: { generate: "random", length: 1024 }, n: 1024 });
  expect(result).toMatchObject({ checkedAgainst: "reference", reference: { defines: { W: 1 } }, total: 3 });
});

test("the ranking is by the minimum time, and not by the first launch", async () => {
  const built = new Set();
  function mapResult(result) {
    const { W } = result.launch.defines;
    const kernel = built.has(W) ? { 1: 90, 2: 50, 4: 60 }[W] : 9000 + W;
    built.add(W);
    return { ...result, times: { ...result.times, kernel } };
  }
  const result = await runSweep(scale, { tune: { defines: { W: [1, 2, 4] }, global: ["n / W"] } }, { mapResult });
  expect(result.ranked.map(({ defines, time }) => `${defines.W}: ${time}`)).toEqual(["2: 50", "4: 60", "1: 90"]);
  expect(result.best).toBe(result.ranked[0]);
  expect(Math.min(...result.ranked.map(({ launches }) => launches))).toBeGreaterThanOrEqual(5);
});

test("what does not build or fit is pruned, and the rest goes on past a fault or an endless loop", async () => {
  const source = `kernel void k(volatile global int *x) {
    local int t[MODE == 1 ? 1 << 20 : 64];
#if MODE == 0
#error no such mode
#endif
    t[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (MODE == 2 && x[0] >= 0);
    x[get_global_id(0) + (MODE == 3 ? 64 : 0)] = t[0];
  }`;
  const tuning = { defines: { MODE: [0, 1, 2, 3, 4] }, local: [[16], [24], [8192]], timeout: 0.5 };
  // Only the endless candidate gets the timeout's signal, since any other may be that slow on a loaded machine.
  const run = (candidate, { signal, ...options }) =>
    runLaunch(candidate, { ...options, source, signal: candidate.defines.MODE === 2 ? signal : undefined });
  const result = await runSweep(source, { global: [64], args: { x: { length: 64, fill: 0 } }, tune: tuning }, { run });
  expect(getOutcomes(result, ({ defines, local }) => `${defines.MODE} ${local}`)).toMatchObject({
    "0 16": expect.stringMatching(/^pruned k.cl:4:\d+: .*no such mode/),
    "1 16": expect.stringMatching(/^pruned a group needs 4194304 bytes of local memory/),
    "2 16": "timeout stopped after 0.5 s",
    "3 16": expect.stringMatching(/^failed k.cl:9:\d+: store outside/),
    "4 16": "timed",
    "4 24": expect.stringMatching(/^pruned .*does not divide/),
    "4 8192": expect.stringMatching(/^pruned .*makes groups of 8192/),
  });
});

const constant = "kernel void k(global float *x) { x[get_global_id(0)] = V; }";
const values = { defines: { V: ["2.0f", "1.0f", "1.000001f"] } };

test("expectations take precedence over the reference", async () => {
  const result = await runSweep(constant, { global: [4], args: { x: { expect: { fill: 1, ulp: 9 } } }, tune: values });
  expect(result.rejected).toMatchObject([{ status: "wrong", reason: expect.stringContaining("x[0] is 2, not 1") }]);
  expect(result).toMatchObject({ checkedAgainst: "expectations", reference: undefined, ranked: { length: 2 } });
});

test("the launch's own settings are the reference, and rounding is allowed", async () => {
  const result = await runSweep(constant, { global: [4], defines: { V: "1.0f" }, tune: values });
  expect(result.rejected).toMatchObject([{ status: "wrong", defines: { V: "2.0f" } }]);
  expect(result.best.defines.V).not.toBe("2.0f");
});

test("a reference that no other candidate agrees with gives no best", async () => {
  expect(await runSweep(constant, { global: [4], tune: values })).toMatchObject({
    best: undefined,
    ranked: { length: 1 },
  });
});

test("with no sweep the usual groups are tried, and an ignored buffer follows them", async () => {
  const source = `kernel void k(global int *counts, local int *t) {
    t[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    counts[get_group_id(0)] = get_local_size(0) * t[0];
  }`;
  const result = await runSweep(source, {
    global: [64],
    tune: { ignore: ["counts"], localBytes: { t: "8 * local0" } },
  });
  expect(getOutcomes(result, ({ local, localMemory }) => `${local} ${localMemory}`)).toEqual({
    "16 128": "timed",
    "32 256": "timed",
    "64 512": "timed",
  });
  expect(result.checkedAgainst).toBe("nothing");
});

test("in a cross product of tile and group sizes, the reference is a matching pair", async () => {
  const source = `kernel void k(global int *x) {
    local int t[TILE];
    t[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = t[0] + get_local_id(0) + TILE - get_local_size(0);
  }`;
  const result = await runSweep(source, { global: [64], tune: { defines: { TILE: [16, 8] }, local: [[8], [16]] } });
  expect(result.ranked.map(({ defines, local }) => `${defines.TILE} ${local}`).sort()).toEqual(["16 16", "8 8"]);
  expect(result.best).toBe(result.ranked[0]);
});

test("a macro that the source overrides is pruned", async () => {
  const result = await runSweep(`#define V 1\n${constant}`, { global: [4], tune: { defines: { V: [1, 2] } } });
  expect(result.rejected).toMatchObject([{ defines: { V: 2 }, reason: expect.stringContaining("#ifndef V") }]);
});

test("an abort returns partial results", async () => {
  const controller = new AbortController();
  const onProgress = ({ done }) => done === 1 && controller.abort();
  const result = await runSweep(constant, { global: [4], tune: values }, { signal: controller.signal, onProgress });
  expect(result).toMatchObject({ stopped: "aborted", total: 3, ranked: { length: 1 }, rejected: [] });
});

const hundred = Array.from({ length: 100 }, (_, index) => index);
test.each([
  [{ defines: { V: hundred, B: hundred, C: hundred, D: hundred } }, "100 x 100 x 100 x 100 = 100000000 candidates"],
  [{ defines: { V: [1] }, global: ["m"] }, "m is not one of the known names (V)"],
  [{ defines: { V: [1] }, ignore: ["y"] }, 'no buffer or image "y"; it has x'],
  [{ defines: { V: ["?", "!"] } }, "does not compile"],
])("a bad sweep is refused: %#", async (tuning, message) => {
  await expect(runSweep(constant, { tune: tuning })).rejects.toThrow(message);
});

test("sizes are arithmetic, and nothing else", () => {
  const names = new Map(Object.entries({ n: 100, A: "(B << 1)", B: "4", C: "C + 1" }));
  const evaluateText = (text) => evaluateSize(text, names, ["tune"]);
  expect(["ceil(n / A) * A", "n % 7 + max(B, 2) - 1", "n >> 3"].map(evaluateText)).toEqual([104, 5, 12]);
  for (const text of ["C", "n.x", "'1'", "n ? 1 : 2", "constructor(1)", "(", "1 2", ""]) {
    expect(() => evaluateText(text), text).toThrow("cannot work out");
  }
});

test.each([[[1000]], [[1920, 1080]], [[64, 64, 6]], [[7]]])("the usual groups for %j divide it and fit", (global) => {
  const sizes = getCommonGroupSizes(global, { maxWorkGroupSize: 256, maxWorkItemSizes: [256, 256, 4] });
  expect(sizes.length).toBeGreaterThan(0);
  for (const size of sizes) {
    expect(size.map((side, axis) => global[axis] % side)).toEqual(global.map(() => 0));
    expect(size.reduce((a, b) => a * b) <= 256 && (size[2] ?? 1) <= 4).toBe(true);
  }
});
