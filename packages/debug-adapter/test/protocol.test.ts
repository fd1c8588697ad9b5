import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { describe, expect, onTestFinished, test } from "vitest";
import { TestClient } from "./client.ts";

const directory = join(import.meta.dirname, "kernels");
const [steps, header, values, bugs] = ["steps.cl", "util.h", "values.cl", "bugs.cl"].map((name) =>
  join(directory, name),
);
const matmul = join(import.meta.dirname, "../../../examples/race/matmul.cl");
const getTemporaryPath = createTemporaryDirectory({
  "broken.cl": "kernel void k(global int *x) { *x = y; }",
  "dialect.cl":
    "kernel void k(global int *x) {\nint i = get_global_id(0);\nint r[] = {[0 ... 1] = i ?: 9};\nx[i] = r[1];\n}",
});

async function launch(args, capabilities) {
  const client = new TestClient();
  onTestFinished(() => client.request("disconnect"));
  await client.launchKernel(args, capabilities);
  return client;
}
const launchSteps = (args, capabilities) =>
  launch({ program: join(directory, "steps.launch.json"), ...args }, capabilities);
const launchBug = (kernel, args) => {
  const contents = { version: 1, source: "bugs.cl", global: [8], local: [4], args: { x: { length: 8, fill: 0 } } };
  return launch({ program: bugs, cwd: directory, kernel, launch: contents, ...args });
};
async function stopInSteps(line, args, capabilities) {
  const client = await launchSteps(args, capabilities);
  await client.setLineBreakpoints(steps, { line });
  await client.resume("configurationDone");
  return client;
}

describe("launch", () => {
  test("without breakpoints, it prints and exits", async () => {
    const client = await launchSteps();
    const exited = client.waitForEvent("exited", 60_000);
    expect(await client.resume("configurationDone")).toBeUndefined();
    expect((await exited).body.exitCode).toBe(0);
    expect(client.output).toBe(Array.from({ length: 12 }, (_, id) => `done ${id}\n`).join(""));
  });

  test("the temporaries of ?: and of a range designator add no steps", async () => {
    const client = await launch({ program: getTemporaryPath("dialect.cl"), stopOnEntry: true });
    expect(await client.traceSteps("configurationDone", "stepIn", "stepIn")).toEqual(["k:2", "k:3", "k:4"]);
    expect(await client.readValues("Locals")).toEqual({ i: "0", r: "{9, 9}" });
  });

  test("noDebug ignores breakpoints and findings", async () => {
    const client = await launchBug("bounds", { noDebug: true });
    await client.setLineBreakpoints(bugs, { line: 2 });
    expect(await client.resume("configurationDone")).toBeUndefined();
    expect(client.output).toContain("[out-of-bounds]");
  });

  test.each([
    [{ program: getTemporaryPath("broken.cl") }, /broken.cl:1:37: error: use of undeclared identifier 'y'/],
    [{ program: bugs }, /has several kernels/],
    [{ program: getTemporaryPath("missing.cl") }, /cannot read .*missing.cl/],
    [{ program: join(directory, "steps.launch.json"), workItem: 12 }, /no work-item 12: its global ids are 0 to 11/],
    [{ workItem: "first" }, /"program".*"workItem"/],
  ])("%j is rejected", async (args, message) => {
    const client = new TestClient();
    await expect(client.request("launch", args)).rejects.toThrow(message);
  });

  test("the group of workItem runs first, unless groups share atomics", async () => {
    const client = await launchSteps({ workItem: 9, stopOnEntry: true });
    expect(await client.resume("configurationDone")).toMatchObject({ reason: "entry", threadId: 10 });
    expect(await client.evaluateText("out[0]")).toBe("0");
    await client.resume("continue");
    expect(
      client.output
        .match(/\d+/g)
        .toSorted((a, b) => a - b)
        .join(),
    ).toBe("0,1,2,3,4,5,6,7,8,9,10,11");

    const ticket = await launchBug("ticket", { workItem: [6], stopOnEntry: true });
    await ticket.resume("configurationDone");
    await ticket.resume("next");
    expect(await ticket.evaluateText("ticket")).toBe("6");
  });

  test("edits replace arguments", async () => {
    const client = await launchSteps({
      stopOnEntry: true,
      edits: { args: { out: { value: { length: 20, fill: 3 } } } },
    });
    await client.resume("configurationDone");
    expect(await client.evaluateText("out[19]")).toBe("3");
  });

  test("lastWrite stops at the statement that stores an element", async () => {
    const client = await launchSteps({ lastWrite: { argument: "out", byteOffset: 24, size: 4 } });
    expect(await client.resume("configurationDone")).toMatchObject({ threadId: 7 });
    expect(await client.traceSteps("next")).toEqual(["steps:13"]);
    expect(await client.evaluateText("out[6]")).toBe("5");

    const unwritten = await launchSteps({ lastWrite: { argument: "out", byteOffset: 400, size: 4 } });
    expect(await unwritten.resume("configurationDone")).toBeUndefined();
    expect(unwritten.output).toContain("no work-item writes 'out' at byte offset 400");
  });

  test("a document that is not on disk has breakpoints and frames under its URI", async () => {
    const text = '#include "util.h"\nkernel void k(global int *x) {\n  x[get_global_id(0)] = twice(1);\n}';
    const source = { path: "untitled:Untitled-1" };
    const client = await launch({ program: "Untitled-1", cwd: directory, document: { uri: source.path, text } });
    await client.request("setBreakpoints", { source, breakpoints: [{ line: 3 }] });
    await client.resume("configurationDone");
    await client.resume("stepIn");
    expect(await client.getFrames()).toMatchObject([{ source: { path: header } }, { source, line: 3 }]);
  });

  test("a client may count from 0 and use URIs", async () => {
    const client = await launchSteps({}, { linesStartAt1: false, columnsStartAt1: false, pathFormat: "uri" });
    const source = { path: pathToFileURL(steps).href };
    await client.request("setBreakpoints", { source, breakpoints: [{ line: 6 }] });
    await client.resume("configurationDone");
    expect(await client.getFrames()).toMatchObject([{ source, line: 6, column: 2 }]);
    await expect(client.request("goto")).rejects.toThrow("not supported");
  });
});

describe("breakpoints", () => {
  test("they bind in headers, and say why they do not bind", async () => {
    const client = await launchSteps();
    const results = await client.setLineBreakpoints(
      steps,
      { line: 2 },
      { line: 5, condition: "sum" },
      { line: 6, hitCondition: "x" },
    );
    expect(results.map(({ verified, message }) => verified || message)).toEqual([
      "No statement of kernel 'steps' starts on line 2.",
      "use of undeclared identifier 'sum'",
      "the hit count 'x' must be like 5, >= 5, < 5 or % 5",
    ]);
    expect(await client.setLineBreakpoints(bugs, { line: 2 })).toMatchObject([
      { message: "Kernel 'steps' has no code in this file." },
    ]);
    const [{ id }] = await client.setLineBreakpoints(header, { line: "return result" });
    expect(await client.resume("configurationDone")).toMatchObject({ reason: "breakpoint", hitBreakpointIds: [id] });
    expect(await client.getFrames()).toMatchObject([{ name: "twice", source: { path: header }, line: 3 }, { line: 6 }]);
  });

  test("a column selects a statement of the line", async () => {
    const client = await launchSteps();
    const { breakpoints } = await client.request("breakpointLocations", { source: { path: steps }, line: 9 });
    expect(breakpoints).toEqual([
      { line: 9, column: 3 },
      { line: 9, column: 19 },
    ]);
    await client.setLineBreakpoints(steps, breakpoints[1]);
    expect(await client.resume("configurationDone")).toBeUndefined();
  });

  test("conditions, hit counts and logpoints", async () => {
    const client = await launchSteps();
    await client.setLineBreakpoints(
      steps,
      { line: 7, condition: "get_global_id(0) == 5 && sum > 0" },
      { line: 12, hitCondition: "7" },
      { line: 6, logMessage: "id {id} {(int2)(id, 1)}", condition: "id < 2" },
    );
    expect(await client.resume("configurationDone")).toMatchObject({ threadId: 6 });
    expect(client.output).toMatch(/^id 0 \(0, 1\)\nid 1 \(1, 1\)\ndone 0/);
    expect(await client.resume("continue")).toMatchObject({ threadId: 7 });
    expect(await client.resume("reverseContinue")).toMatchObject({ threadId: 6 });
    expect(await client.resume("continue")).toMatchObject({ threadId: 7 });
    expect(await client.resume("continue")).toBeUndefined();
    expect(client.output.match(/done/g)).toHaveLength(12);
  });

  test("the group that a condition names runs first", async () => {
    const client = await launchSteps();
    await client.setLineBreakpoints(steps, { line: 12, condition: "get_global_id(0) == 9" });
    expect(await client.resume("configurationDone")).toMatchObject({ threadId: 10 });
    expect(client.output).toBe("done 8\n");
  });

  test.each([
    ["cell == 21", 22, 5],
    ["cell > width && cell % 7 == 0 && total == 3", 15, 3],
    ["x[cell] == 1", 31, 7],
    ["total == 3 && cell == 21", 22, 5],
    ["shifted == 21", 21, 0],
  ])("with %s, thread %i stops, and group %i runs first", async (condition, threadId, firstGroup) => {
    const values = Array.from({ length: 32 }, (_, index) => Number(index === 30));
    const launchFile = { version: 1, source: "bugs.cl", global: [32], local: [4], args: { x: { values }, width: 8 } };
    const client = await launchBug("indices", { launch: launchFile });
    await client.setLineBreakpoints(bugs, { line: "x[cell] = total", condition });
    expect(await client.resume("configurationDone")).toMatchObject({ reason: "breakpoint", threadId });
    expect(Number.parseInt(client.output, 10)).toBe(firstGroup);
  });

  test("a condition that faults stops with its cause", async () => {
    const client = await launchSteps();
    await client.setLineBreakpoints(steps, { line: 6, condition: "out[-1]" });
    expect((await client.resume("configurationDone")).text).toMatch(
      /condition failed: .* at offset -4 of global 'out'/,
    );
  });

  test("data breakpoints stop after an access to a local or global element", async () => {
    const client = await stopInSteps(5);
    await client.setLineBreakpoints(steps);
    const { variablesReference } = await client.findVariable("Local memory", "tile");
    const local = await client.request("dataBreakpointInfo", { variablesReference, name: "[2]" });
    const global = await client.request("dataBreakpointInfo", { name: "out[9]" });
    expect(await client.request("dataBreakpointInfo", { name: "out" })).toMatchObject({ dataId: null });
    const watch = (...breakpoints) => client.request("setDataBreakpoints", { breakpoints });
    await watch({ dataId: local.dataId, accessType: "read" });
    expect(await client.resume("continue")).toMatchObject({
      reason: "data breakpoint",
      text: "work-item 1 read tile[2] on line 12",
    });
    await watch({ dataId: global.dataId });
    expect(await client.resume("continue")).toMatchObject({ text: "work-item 9 wrote out[9] on line 12" });
    await watch({ dataId: local.dataId });
    expect(await client.resume("reverseContinue")).toMatchObject({ text: "work-item 10 wrote tile[2] on line 10" });
    expect((await watch({ dataId: "stale" })).breakpoints).toMatchObject([{ verified: false }]);
  });
});

describe("stepping", () => {
  test("in, over and out of functions and macros", async () => {
    const client = await stopInSteps(6);
    expect(
      await client.traceSteps("stepIn", "next", "next", "next", "stepIn", "next", "stepOut", "stepBack", "next"),
    ).toEqual([
      "twice:2 steps:6",
      "twice:3 steps:6",
      "twice:4 steps:6",
      "steps:7",
      "SWAP:7 steps:7",
      "SWAP:8 steps:7",
      "steps:9",
      "steps:7",
      "steps:9",
    ]);
  });

  test("goto returns to its label", async () => {
    const launchFile = { version: 1, source: "steps.cl", global: [52], local: [4], args: { out: { length: 52 } } };
    const client = await stopInSteps(9, { cwd: directory, launch: launchFile, workItem: 50 });
    expect(await client.traceSteps("next", "next", "next")).toEqual(["steps:9", "steps:9", "steps:10"]);
  });

  test("a step over a barrier runs the rest of the group up to it", async () => {
    const client = await stopInSteps(11, { workItem: 5 });
    expect((await client.request("threads")).threads.map(({ name }) => name)).toEqual([
      "work-item 4 (waiting)",
      "work-item 5",
      "work-item 6 (not started)",
      "work-item 7 (not started)",
    ]);
    expect(await client.evaluateText("tile")).toBe("{4, 5, <uninitialised>, <uninitialised>}");
    expect(await client.resume("next")).toMatchObject({ reason: "step", threadId: 6 });
    expect(await client.evaluateText("tile")).toBe("{4, 5, 6, 7}");
    expect(await client.readValues("Across the group", "sum")).toEqual({
      "work-item 4": "4",
      "work-item 5": "5",
      "work-item 6": "6",
      "work-item 7": "7",
    });
    expect(await client.evaluateText(":group sum * get_local_id(0)")).toBe("0, 5, 12, 21");
    expect(await client.resume("next", { threadId: 8 })).toMatchObject({ threadId: 8 });
  });

  test("going back restores global memory, across groups too", async () => {
    const client = await launchSteps();
    await client.setLineBreakpoints(steps, { line: 13, condition: "sum % 5 == 0" });
    await client.resume("configurationDone");
    await client.resume("continue");
    expect(await client.evaluateText("out[5]")).toBe("6");
    expect(await client.traceSteps("stepBack")).toEqual(["steps:12"]);
    expect(await client.evaluateText("(int2)(out[4], out[5])")).toBe("(7, 0)");
    expect(await client.resume("reverseContinue")).toMatchObject({ reason: "breakpoint", threadId: 1 });
    expect(await client.evaluateText("(int3)(out[0], out[1], out[4])")).toBe("(3, 0, 0)");
    expect(await client.resume("reverseContinue")).toMatchObject({ reason: "entry" });
  });

  test("any work-item can be reached by its id", async () => {
    const client = await stopInSteps(12);
    const select = (expression) => client.resume("evaluate", { expression, context: "repl" });
    expect(await select(":workitem 10")).toMatchObject({ reason: "entry", threadId: 11 });
    expect(await client.resume("continue")).toMatchObject({ reason: "breakpoint", threadId: 11 });
    expect(await client.readValues("Work-item")).toEqual({ "global id": "10", "local id": "2", "group id": "2" });
    await client.request("evaluate", { expression: ":workitem all", context: "repl" });
    expect(await client.resume("continue")).toMatchObject({ threadId: 12 });
    await expect(select(":workitem 99")).rejects.toThrow("no work-item 99");
  });

  test("pause and terminate work in an endless loop", async () => {
    const client = await launchBug("endless");
    await client.request("configurationDone");
    await expect(client.getFrames(1)).rejects.toThrow("not paused");
    expect(await client.resume("pause")).toMatchObject({ reason: "pause" });
    await client.request("continue", { threadId: 1 });
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(await client.resume("pause")).toMatchObject({ reason: "pause" });
    await client.request("continue", { threadId: 1 });
    expect(await client.resume("terminate")).toBeUndefined();
  });
});

describe("findings", () => {
  test.each([
    ["bounds", "out-of-bounds", 8, 3, "i", "7"],
    ["unset", "uninitialised", 6, 8, "value", "<uninitialised>"],
    ["divergent", "divergent-barrier", 1, 12, "get_local_id(0)", "0"],
  ])("%s stops at its statement", async (kernel, exceptionId, threadId, line, expression, value) => {
    const client = await launchBug(kernel);
    expect(await client.resume("configurationDone")).toMatchObject({ reason: "exception", threadId });
    expect(await client.request("exceptionInfo", { threadId })).toMatchObject({ exceptionId });
    expect(await client.getFrames()).toMatchObject([{ line }]);
    expect(await client.evaluateText(expression)).toBe(value);
    await client.resume("stepBack");
    expect(await client.resume("continue")).toMatchObject({ reason: "exception", threadId });
    expect(await client.resume("continue")).toBeUndefined();
  });

  test("the filter turns them off", async () => {
    const client = await launchBug("bounds");
    await client.request("setExceptionBreakpoints", { filters: [] });
    expect(await client.resume("configurationDone")).toBeUndefined();
  });

  test("a race shows each work-item before its access", async () => {
    const client = await launch({
      program: matmul,
      edits: { global: { value: [8, 8] }, local: { value: [4, 4] }, args: { n: { value: 8 } } },
    });
    expect(await client.resume("configurationDone")).toMatchObject({ description: "Paused on data-race" });
    const other = (await client.request("threads")).threads.find(({ name }) => name.includes("conflicting"));
    expect(await client.getFrames()).toMatchObject([{ line: 15 }]);
    expect(await client.getFrames(other.id)).toMatchObject([{ line: 12 }]);
    expect([await client.evaluateText("start"), await client.evaluateText("start", other.id)]).toEqual(["0", "4"]);
    expect(await client.resume("next", { threadId: other.id })).toMatchObject({ threadId: other.id });
    expect(await client.getFrames()).toMatchObject([{ line: 13 }]);
  });

  test("a race between groups, chosen by the launch", async () => {
    const client = await launchBug("groups", { finding: { kind: "data-race", line: 18 } });
    await client.setLineBreakpoints(bugs, { line: 15 });
    expect(await client.resume("configurationDone")).toMatchObject({ reason: "exception", threadId: 7 });
    expect((await client.request("threads")).threads.map(({ id }) => id)).toEqual([2, 5, 6, 7, 8]);
    expect(await client.evaluateText("i", 2)).toBe("1");
  });
});

describe("variables", () => {
  async function stopInValues() {
    const args = { data: { values: [1.5, 2, 3] }, small: 200, picture: { shape: [3, 2] } };
    const client = await launch({
      program: values,
      cwd: directory,
      launch: { version: 1, source: "values.cl", global: [1], args },
    });
    await client.setLineBreakpoints(values, { line: "data[0] =" });
    await client.resume("configurationDone");
    return client;
  }

  test("they have their C names, types and values", async () => {
    const client = await stopInValues();
    expect(await client.readValues("Locals")).toEqual({
      unset: "<uninitialised>",
      taken: "-4",
      wide: "1.5",
      flag: "true",
      bytes: "(-1, <uninitialised>, 2)",
      item: "{.x = 5, .v = (0.1, -2), .bits = 1065353216, .real = 1}",
      grid: "{{<uninitialised>, <uninitialised>}, {9, <uninitialised>}}",
      before: "global 'data' - 4 bytes (4 elements)",
      none: "NULL",
    });
    expect(await client.readValues("Arguments")).toEqual({
      data: "global 'data' (3 elements)",
      small: "200",
      picture: "image2d_t",
    });
    expect(await client.readValues("Statics")).toEqual({ primes: "{2, 3, 5}" });
    expect(await client.readValues("Locals", "before")).toMatchObject({ "[0]": "<out of bounds>", "[1]": "1.5" });
    expect(await client.findVariable("Locals", "item", "v", "y")).toMatchObject({
      type: "float",
      evaluateName: "item.v.y",
    });
    await client.resume("stepIn");
    expect(await client.readValues("Arguments")).toMatchObject({
      item: expect.stringContaining(".x = 5"),
      extra: "private 'taken' (1 element)",
    });
    const [, caller] = await client.getFrames();
    expect(
      await client.request("evaluate", { expression: "flag", frameId: caller.id, context: "hover" }),
    ).toMatchObject({ result: "true", type: "bool" });
    expect(await client.traceSteps("stepOut")).toEqual(["values:27"]);
    expect(await client.evaluateText("wide")).toBe("18446744073709551615");
  });

  test("expressions are OpenCL C, and change nothing", async () => {
    const client = await stopInValues();
    const expectedResults = {
      "SCALE(LIMIT) + primes[2] + sizeof(Item)": "50",
      "sum(item, &taken)": "1",
      "fmax(item.v.yx, 0) * 2": "(0, 0.2)",
      "before[2]": "2",
      "&grid[1][0]": "private 'grid' + 8 bytes (2 elements)",
      "*&small + unset": "<uninitialised>",
      "get_image_width(picture)": "3",
      later: expect.stringContaining("undeclared identifier 'later'"),
      "item.y": expect.stringContaining("no member named 'y'"),
      "1 +": "expected expression",
      "1 2": "unexpected '2' after the expression",
      "taken++": expect.stringContaining("'++' is not allowed"),
      "clear(&taken), 1": expect.stringContaining("writes to 'taken'"),
      "data[3] + 1": expect.stringContaining("at offset 12 of global 'data'"),
      'printf("a")': expect.stringContaining("cannot use atomics, printf"),
      "spin(1)": expect.stringContaining("did not end"),
      taken: "-4",
    };
    const results = {};
    for (const text of Object.keys(expectedResults))
      results[text] = await client.evaluateText(text).catch(({ message }) => message);
    expect(results).toEqual(expectedResults);
    expect(await client.resume("continue")).toBeUndefined();
    expect(client.output).not.toContain("error");
  });

  test("memory comes in pages, or in ranges for a client without paging", async () => {
    const paged = await stopInSteps(13);
    const out = await paged.findVariable("Arguments", "out");
    expect(out.indexedVariables).toBe(1000);
    expect(await paged.listChildren(out, { filter: "indexed", start: 998, count: 5 })).toMatchObject([
      { name: "[998]" },
      { name: "[999]" },
    ]);
    expect(await paged.listChildren(out, { filter: "named" })).toEqual([]);
    const ranged = await stopInSteps(13, {}, {});
    expect(await ranged.findVariable("Arguments", "out", "[0..99]", "[0]")).toMatchObject({ value: "3" });
  });
});
