import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { createContext, registerAdapter } from "../src/index.ts";
import { captureError, createMockAdapter, MockBackend } from "./mock.ts";

const directory = mkdtempSync(join(tmpdir(), "ndrange layers é-"));
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

async function openContext(options) {
  const backend = new MockBackend();
  registerAdapter(createMockAdapter("mock", "cpu", backend));
  const context = await createContext({ device: "mock", ...options });
  const buffer = context.createBuffer({ size: 4 });
  return { backend, context, buffer, fill: () => context.queue.fill(buffer, Uint8Array.of(1)) };
}

const findSlices = (json, name) =>
  JSON.parse(json).traceEvents.filter((event) => event.ph === "X" && event.name === name);

test("a process that exits with unreleased objects reports its leaks and leaves a complete trace", () => {
  const script = `
    import { openMock } from ${JSON.stringify(new URL("mock.ts", import.meta.url))};
    const { launch, kernel } = await openMock();
    launch();
    kernel.release();
    process.exit(3);`;
  const env = { ...process.env, NDRANGE_CHECK_LEAKS: "1", NDRANGE_TRACE: join(directory, "exit-%p.json") };
  const args = ["--conditions=ndrange-source", "--input-type=module", "-e", script];
  const { status, stderr, pid } = spawnSync(process.execPath, args, { env, encoding: "utf8", timeout: 60_000 });
  expect(status).toBe(3);
  expect(stderr.match(/\d+ \w+(?= was never released)/g)).toEqual(["1 context", "1 program", "1 buffer"]);
  expect(stderr.match(/at openMock /g)).toHaveLength(3);
  expect(findSlices(readFileSync(join(directory, `exit-${pid}.json`), "utf8"), "launch k")).toHaveLength(2);
}, 60_000);

test("nothing is reported when all is released, and no exit listener is left", async () => {
  const listeners = process.listenerCount("exit");
  const checkLeaks = vi.fn();
  const { context, buffer, fill } = await openContext({ checkLeaks, trace: () => {} });
  fill();
  buffer.release();
  context.release();
  await new Promise(setImmediate);
  expect(checkLeaks).not.toHaveBeenCalled();
  expect(process.listenerCount("exit")).toBe(listeners);
});

test("a trace file is valid after every write, and contexts can share it", async () => {
  const trace = join(directory, "shared.json");
  const readFillSlices = () => findSlices(readFileSync(trace, "utf8"), "fill");
  const both = [await openContext({ trace }), await openContext({ trace })];
  expect(readFillSlices()).toEqual([]);
  for (const { fill } of both) for (let i = 0; i < 1200; i++) fill();
  expect(readFillSlices().length).toBeGreaterThan(2000);
  for (const { context } of both) context.release();
  expect(readFillSlices()).toHaveLength(2 * 2 * 1200);
  expect(new Set(readFillSlices().map(({ pid }) => pid)).size).toBe(2);
});

test("tracing records a failure, and leaves it for finish to report", async () => {
  const trace = vi.fn();
  const { backend, context, fill } = await openContext({ trace });
  backend.held = true;
  fill();
  await backend.end({ error: new Error("burnt") });
  expect(await captureError(() => context.queue.finish())).toContain("burnt");
  context.release();
  expect(findSlices(trace.mock.lastCall[0], "fill").at(-1).args.error).toContain("burnt");
});

test("a command that outlasts its context is in the trace", async () => {
  const trace = vi.fn();
  const { backend, context, fill } = await openContext({ trace });
  backend.held = true;
  fill();
  context.release();
  await backend.end();
  expect(findSlices(trace.mock.lastCall[0], "fill")).toHaveLength(2);
});

test("a command of a profiling queue has the times of its profile", async () => {
  const trace = vi.fn();
  const { context, buffer } = await openContext({ trace });
  const { profile } = context.createQueue({ profiling: true }).fill(buffer, Uint8Array.of(1));
  context.release();
  const [command] = findSlices(trace.mock.lastCall[0], "fill");
  expect([command.ts, command.ts + command.dur]).toEqual(
    [profile.started, profile.ended].map((ms) => Math.round(ms * 1000)),
  );
});

test("an option overrides its environment variable", async () => {
  vi.stubEnv("NDRANGE_LIMITS", "webgpu-compatibility");
  vi.stubEnv("NDRANGE_TRACE", join(directory, "unwanted.json"));
  const getMaxGroupSize = async (limits) =>
    (await openContext({ limits, trace: false })).context.device.limits.maxWorkGroupSize;
  expect(await getMaxGroupSize(undefined)).toBe(128);
  expect(await getMaxGroupSize({ maxWorkGroupSize: 200 })).toBe(200);
  expect(await getMaxGroupSize(false)).toBe(256);
  expect(readdirSync(directory)).not.toContain("unwanted.json");
});

test.for([
  [{ limits: "tiny" }, 'limits is "tiny", but must be an object or one of "webgpu-minimum"'],
  [{ limits: null }, "limits is null"],
  [{ limits: { localMemory: 1 } }, 'there is no limit "localMemory"'],
  [{ limits: { maxWorkGroupSize: 0 } }, "limits.maxWorkGroupSize is 0"],
  [{ limits: { maxWorkItemSizes: [1, 1] } }, "must be an array of 3"],
  [{ checkLeaks: "yes" }, "a boolean or a function"],
  [{ trace: true }, "a file's path or a function"],
  [{ trace: join(directory, "absent", "trace.json") }, "cannot write the trace"],
])("%j is rejected", async ([options, message]) => {
  expect(await captureError(() => openContext(options))).toContain(message);
});
