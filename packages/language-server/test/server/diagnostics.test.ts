import { expect, test } from "vitest";
import { serve } from "../../src/index.ts";
import { createDiskHost } from "../../src/node/host.ts";
import { LoweringThread } from "../../src/node/lowering-thread.ts";
import { convertUriToPath } from "../../src/server/locations.ts";
import { formatRange, pollUntil, startEditor } from "./editor.ts";

const wrapInKernel = (body) => `kernel void k(global int *p) {\n${body}\n}\n`;
const formatDiagnostics = (diagnostics) => diagnostics.map(({ range, message }) => `${formatRange(range)} ${message}`);

test("errors in unsaved text are published and cleared", async () => {
  const editor = await startEditor({ files: { "a.cl": wrapInKernel("p[0] = 1;") } });
  expect(await editor.open("a.cl")).toEqual([]);
  expect(formatDiagnostics(await editor.replace("a.cl", "= 1;", "= x;\np[1] = 2"))).toEqual([
    "2:8-2:8 expected ';' after expression",
    "1:7-1:8 use of undeclared identifier 'x'",
  ]);
  expect(await editor.replace("a.cl", "x;\np[1] = 2", "2;")).toEqual([]);
  await editor.replace("a.cl", "2;", "2");
  editor.close("a.cl");
  await pollUntil(() => editor.getMessages("a.cl")).toEqual([]);
});

test("a burst of edits ends with the last one's diagnostics", async () => {
  const editor = await startEditor();
  await editor.open("a.cl", wrapInKernel("p[0] = 0;"));
  for (let n = 0; n < 30; n++) editor.change("a.cl", [{ text: wrapInKernel(`p[0] = v${n};`) }]).catch(() => {});
  expect(formatDiagnostics(await editor.replace("a.cl", "v29", "last"))).toEqual([
    "1:7-1:11 use of undeclared identifier 'last'",
  ]);
  const versions = editor.getReceived("textDocument/publishDiagnostics").map(({ version }) => version);
  expect(versions).toEqual(versions.toSorted((a, b) => a - b));
});

test.each([
  ["CRLF", wrapInKernel("\np[0] = x;").replaceAll("\n", "\r\n"), "2:7-2:8"],
  ["characters of two UTF-16 units", wrapInKernel("/* 😀é */ p[0] = x;"), "1:17-1:18"],
  ["#line", wrapInKernel('#line 500 "other.cl"\np[0] = x;'), "2:7-2:8"],
  ["a byte order mark", `\ufeff${wrapInKernel("p[0] = x;")}`, "1:7-1:8"],
])("positions are right with %s", async (_, text, range) => {
  const editor = await startEditor();
  expect((await editor.open("a.cl", text)).map((each) => formatRange(each.range))).toEqual([range]);
});

test("an error in a macro shows at its use, and points into its body", async () => {
  const editor = await startEditor();
  const [error] = await editor.open("a.cl", `#define GET p[nothing]\n${wrapInKernel("GET = 1;")}`);
  expect(formatRange(error.range)).toBe("2:0-2:3");
  const [{ message, location }] = error.relatedInformation;
  expect([message, formatRange(location.range)]).toEqual(["expanded from macro 'GET'", "0:14-0:21"]);
});

test("an untitled file has the workspace's headers and project", async () => {
  const files = { "n.h": "#define N 1", "ndrange.json": '{ "defines": { "M": 2 } }' };
  const editor = await startEditor({ files });
  await editor.open("untitled:Untitled-1", `#include "n.h"\n${wrapInKernel("p[N] = M + x;")}`);
  expect(editor.getMessages("untitled:Untitled-1")).toEqual(["use of undeclared identifier 'x'"]);
});

test("an old revision of a header does not shadow the file", async () => {
  const editor = await startEditor({ files: { "n.h": "#define N 1" } });
  await editor.open(editor.getUri("n.h").replace("file:", "git:"), "#error old");
  expect(await editor.open("a.cl", '#include "n.h"')).toEqual([]);
});

test("every spelling of a Windows drive is one path", async () => {
  const spellings = ["file:///C:/My%20Kernels/caf%C3%A9.cl", "file:///c%3A/My Kernels/café.cl"];
  expect(spellings.map((uri) => convertUriToPath(uri))).toEqual(["c:/My Kernels/café.cl", "c:/My Kernels/café.cl"]);
  expect(convertUriToPath("file://server/share/a.cl")).toBe("//server/share/a.cl");
  const editor = await startEditor();
  await editor.open("file:///C:/My%20Kernels/n.h", "int f(void) { return x; }");
  const [error] = await editor.open("file:///c%3A/My%20Kernels/a.cl", '#include "n.h"');
  expect(error.relatedInformation[0].location.uri).toBe("file:///C:/My%20Kernels/n.h");
});

test("an exception in one analysis does not affect the others", async () => {
  const host = createDiskHost(() => new LoweringThread(new URL("data:text/javascript,throw new Error('no thread')")));
  const readFile = () => {
    throw new Error("out of order");
  };
  const editor = await startEditor({ serve: (connection) => serve(connection, { ...host, readFile }) });
  expect(formatDiagnostics(await editor.open("a.cl", '#include "a.h"'))).toEqual([
    "0:0-1:0 not checked: Error: out of order",
  ]);
  expect(await editor.replace("a.cl", '#include "a.h"', wrapInKernel("barrier(1);"))).toEqual([]);
  await pollUntil(() => editor.getReceived("window/logMessage").at(-1).message).toMatch(/Could not lower .*no thread/);
  expect(await editor.getLenses("a.cl")).toEqual(["0: local 0 B / 16 KiB (0%)"]);
});

test("a lowering that never ends blocks nothing, and is terminated after an edit", async () => {
  const thread = new LoweringThread(new URL("data:text/javascript,for(;;);"));
  const jobs = [];
  const lower = (job, signal) => {
    jobs.push(job.source);
    return thread.lower(job, signal);
  };
  const editor = await startEditor({
    serve: (connection) => serve(connection, { ...createDiskHost(() => thread), lower }),
  });
  await editor.open("a.cl", wrapInKernel("barrier(1);"));
  await pollUntil(() => jobs).toHaveLength(1);
  expect(await editor.replace("a.cl", "(1)", "(x)")).toHaveLength(1);
  await editor.replace("a.cl", "(x)", "(2)");
  await pollUntil(() => jobs).toEqual([wrapInKernel("barrier(1);"), wrapInKernel("barrier(2);")]);
});

test("a kernel is lowered again only when code that it reaches has changed", async () => {
  const jobs = [];
  const lower = async ({ source }) => {
    jobs.push(source.match(/\d/g).join(""));
    return new Map();
  };
  const editor = await startEditor({
    serve: (connection) => serve(connection, { ...createDiskHost(() => ({ stop() {} })), lower }),
  });
  await editor.open("a.cl", `int f(void) { return 1; } int g(void) { return 2; } ${wrapInKernel("barrier(f());")}`);
  await pollUntil(() => jobs).toEqual(["12"]);
  await editor.replace("a.cl", "2", "3");
  // Builds are lowered sequentially, so once b.cl is done, any lowering of a.cl has started.
  await editor.open("b.cl", wrapInKernel("barrier(9);"));
  await editor.replace("a.cl", "3", "4");
  await pollUntil(() => jobs).toEqual(["12", "9"]);
  await editor.replace("a.cl", "1", "5");
  await pollUntil(() => jobs).toEqual(["12", "9", "54"]);
});

test("inactive branches reach our own client by notification, and others as hints", async () => {
  const text = "#if 0\r\nint a;\r\n  int b;\r\n#else\r\n#endif\r\n#ifdef X\r\n#endif\r\n";
  const capabilities = { textDocument: { publishDiagnostics: { tagSupport: { valueSet: [1, 2] } } } };
  const ours = await startEditor({ capabilities, options: { runsKernels: false } });
  expect(await ours.open("a.cl", text)).toEqual([]);
  await pollUntil(() => ours.getAnalyzedParams("a.cl")?.inactive.map(formatRange)).toEqual(["1:0-2:8"]);
  const [hint] = await (await startEditor({ capabilities })).open("a.cl", text);
  expect([formatRange(hint.range), hint.severity, hint.tags]).toEqual(["1:0-2:8", 4, [1]]);
});
