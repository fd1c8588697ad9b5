// A controller and a session in one process, connected as the editor and the playground connect them.
import { afterAll, describe, expect, test } from "vitest";
import { comparePrinted } from "../src/compare-printed.ts";
import { findRenamedKernel, getVerdict, migrateStoredLaunch, RunController } from "../src/controller/index.ts";
import { readScalars, runLaunch } from "../src/index.ts";
import { RunSession } from "../src/session/index.ts";

const session = new RunSession({ threads: 1 });
afterAll(() => session.release());

function createClient(host = {}) {
  const files = new Map();
  const storage = {
    readEdits: (path) => JSON.parse(files.get(path) ?? "{}"),
    writeEdits: (path, edits) => files.set(path, JSON.stringify(edits)),
  };
  const controller = new RunController({ storage, abort: async () => session.abort(), onState() {}, ...host });

  /** `source` is a text, or a function from a device id to a text. */
  async function run(source, { args, path = "k.cl", kernel = "k", kernelNames = [kernel], ...settings } = {}) {
    const { devices = ["cpu"], launchFile, launch: base, onStart } = settings;
    const launch = { version: 1, source: path, kernel, global: [1], ...base };
    const runOnDevice = (deviceLaunch, options) =>
      runLaunch(deviceLaunch, { ...options, source: source.call?.(null, options.context.device.id) ?? source });
    const execute = (request, onProgress) => session.run(request, { runLaunch: runOnDevice, onProgress, onStart });
    const changes = args && {
      args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, { value }])),
    };
    await controller.run(
      { path, kernel, kernelNames },
      async () => ({ launch, launchFile, devices, execute }),
      changes,
    );
    return controller.state;
  }
  return { controller, storage, run };
}

function readOutput() {
  const { bytes, element } = session.getMemory({ run: 0, memory: 0 });
  return readScalars(bytes, element);
}

const createGainKernel = (declaration, name = "k", expression = "gain") =>
  `kernel void ${name}(global float *out, ${declaration}) { *out = ${expression}; }`;

describe("edited arguments", () => {
  test.each([
    ["float gain", "gain"],
    ["const int gain", "gain"],
    ["float2 gain", "gain.y"],
  ])("a value for int gain still applies to %s", async (declaration, expression) => {
    const { run } = createClient();
    await run(createGainKernel("int gain"), { args: { gain: 10 } });
    expect((await run(createGainKernel(declaration, "k", expression))).notices).toEqual([]);
    expect(readOutput()).toEqual([10]);
  });

  test("a buffer keeps its values when const is removed", async () => {
    const { run } = createClient();
    await run(createGainKernel("global const int *gain", "k", "gain[1]"), { args: { gain: [3, 9] } });
    await run(createGainKernel("global int *gain", "k", "gain[1]"));
    expect(readOutput()).toEqual([9]);
  });

  test("a value that does not fit is reported, and applies again when it does", async () => {
    const { run } = createClient();
    await run(createGainKernel("float gain"), { args: { gain: 1.5 } });
    expect((await run(createGainKernel("int gain"))).notices).toEqual([
      "gain is inferred, because 1.5 does not fit int.",
    ]);
    expect((await run(createGainKernel("global int *gain", "k", "*gain"))).notices).toHaveLength(1);
    expect((await run(createGainKernel("int other", "k", "other"))).status).toBe("done");
    await run(createGainKernel("float gain"));
    expect(readOutput()).toEqual([1.5]);
  });

  test("a struct keeps its members' values when one is added and another removed", async () => {
    const { run } = createClient();
    const createSource = (members) => `typedef struct { ${members} } S; ${createGainKernel("S s", "k", "s.a")}`;
    await run(createSource("int a, b;"), { args: { s: { a: 7, b: 8 } } });
    const { start } = await run(createSource("float a; struct { float c; } inner; union { int d; float e; };"));
    expect(start.launch.args.s).toEqual({ a: 7, inner: { c: 0.5 }, d: 4 });
  });

  test("they follow a renamed kernel, and reach no other kernel or file", async () => {
    const { run, controller } = createClient();
    const runGain = async (kernel, kernelNames, settings) =>
      (await run(createGainKernel("float gain", kernel), { kernel, kernelNames, ...settings })).start.launch.args.gain;
    await runGain("a", ["a", "b"], { args: { gain: 10 } });
    expect(await runGain("a", ["a", "b"], { path: "other/k.cl" })).toBe(0.5);
    expect(await runGain("b", ["b"])).toBe(0.5);
    expect(await runGain("c", ["c", "b"])).toBe(10);
    controller.resetEdits(controller.state.subject);
    expect(await runGain("c", ["c", "b"])).toBe(0.5);
    expect(findRenamedKernel("b", ["a", "b"], ["c", "d"])).toBe("d");
  });

  test("they are stored although the build fails, and lapse when the launch file changes", async () => {
    const { run } = createClient();
    const createSettings = (digest) => ({
      launchFile: { path: "k.launch.json", digest },
      launch: { args: { gain: 2 } },
    });
    expect((await run("broken", { ...createSettings("old"), args: { gain: 3 } })).status).toBe("failed");
    const runGain = async (digest) =>
      (await run(createGainKernel("int gain"), createSettings(digest))).launch.args.gain;
    expect([await runGain("old"), await runGain("new")]).toEqual([3, 2]);
  });

  test("an invalid launch still reports the kernel's parameters", async () => {
    const state = await createClient().run(createGainKernel("int gain"), { launch: { args: { gian: 1 } } });
    expect(state).toMatchObject({
      status: "failed",
      parameters: [{ kind: "buffer" }, { name: "gain", kind: "value" }],
    });
  });

  test("a launch in the first stored format runs as it did, with its cleared settings inferred", async () => {
    const { run, storage } = createClient();
    const stored = { launch: { global: [2], args: { gain: 3 } }, signature: [{ name: "out" }, { name: "gain" }] };
    storage.writeEdits("k.cl", { k: migrateStoredLaunch(stored) });
    const { launch } = await run(createGainKernel("int gain"), { launch: { local: [1], args: { out: [1, 2] } } });
    expect(launch).toEqual({ version: 1, source: "k.cl", kernel: "k", ...stored.launch });
  });
});

describe("comparing devices", () => {
  const devices = ["cpu", "check"];

  test("different printf output is a difference", async () => {
    const createSource = (id) => `kernel void k(global int *out) { *out = 1; printf("same\\n${id}\\n"); }`;
    const { outcome } = await createClient().run(createSource, { devices });
    expect(getVerdict(outcome)).toBe("devices-differ");
    expect(outcome.comparisons).toMatchObject([
      { kind: "memory", difference: undefined },
      { kind: "printf", difference: { index: 1, expected: "cpu\n", actual: "check\n", count: 1 } },
    ]);
  });

  test.each([
    ["x 1.000000\n", "x 1.000001\n", {}, false],
    ["x 1.000000\n", "x 1.000001\n", { ulp: 1 }, true],
    ["x 1.000000\n", "x 1.000009\n", { ulp: 1 }, false],
    ["x 1.5e+10\n", "x 1.6e+10\n", { ulp: 1 }, true],
    ["x 7\n", "x 8\n", { ulp: 4 }, false],
    ["x 7\n", "y 7\n", { tolerance: 4 }, false],
    ["a\n", "a\nb\n", {}, false],
    ["a\n", "a", {}, false],
    ["", "a", {}, false],
  ])("%j and %j with %j match: %s", (expected, actual, limits, matches) => {
    expect(comparePrinted(expected, actual, limits).difference === undefined).toBe(matches);
  });

  test("truncated output is neither a match nor a difference", async () => {
    const source = 'kernel void k() { for (int i = 0; i < 32000; i++) printf("", (long16)i); }';
    const { printed } = (await createClient().run(source)).outcome.runs[0];
    const comparison = comparePrinted(`a${printed}`, `b${printed}`, {});
    expect(comparison).toEqual({ isTruncated: true });
    expect(getVerdict({ runs: [], errors: [], comparisons: [comparison] })).toBe("finished");
  });

  test.each(devices)("a build failure on %s hides no other device's results", async (broken) => {
    const createSource = (id) => (id === broken ? "broken" : createGainKernel("float gain"));
    const { status, outcome } = await createClient().run(createSource, { devices });
    expect([status, getVerdict(outcome), readOutput()]).toEqual(["done", "failed", [0.5]]);
    expect(outcome.errors).toEqual([{ device: broken, message: expect.stringContaining("error") }]);
  });
});

describe("stopping", () => {
  const endless = 'kernel void k(volatile global int *flag) { printf("started"); while (*flag >= 0); }';

  test.each(["cpu", "check"])("a stopped kernel's output is kept on %s", async (device) => {
    const { run, controller } = createClient();
    // Nothing signals that the kernel has reached its loop, so the delay grows until it has.
    for (let delay = 50; delay < 10_000 && !controller.state?.outcome?.runs[0].printed; delay *= 4)
      await run(endless, { devices: [device], onStart: () => setTimeout(() => controller.stop(), delay) });
    expect(controller.state).toMatchObject({ status: "stopped", outcome: { runs: [{ printed: "started" }] } });
  });

  test("a new run supersedes the one in progress, and terminates a session that cannot abort it", async () => {
    let terminationCount = 0;
    const terminate = () => terminationCount++ + Number(session.abort());
    const { run } = createClient({ abort: async () => false, terminate });
    await new Promise((onStart) => run(endless, { onStart }));
    expect([(await run(createGainKernel("float gain"))).status, terminationCount]).toEqual(["done", 1]);
  });
});
