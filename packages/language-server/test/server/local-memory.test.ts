import { expect, test } from "vitest";
import { resolveTarget } from "../../src/analysis/index.ts";
import { formatRange, fullRange, pollUntil, startEditor } from "./editor.ts";

const source = `#include "size.h"
kernel void
first(global float *p, local float *scratch) {
  local float tile[SIZE][16];
  p[0] = tile[1][1];
}

__attribute__((reqd_work_group_size(8, 1, 1)))
kernel void second(global int *p) {
  local int counts[256];
}
`;
const files = { "a.cl": source, "size.h": "#define SIZE 32" };
const lenses = ["1: local 2.0 KiB + scratch / 16 KiB (13%)", "7: local 1.0 KiB / 16 KiB (7%)"];
const capabilities = {
  textDocument: { hover: { contentFormat: ["markdown"] } },
  workspace: { codeLens: { refreshSupport: true } },
};

test("the lens follows an edit, and is refreshed when a header changes", async () => {
  const editor = await startEditor({ files, capabilities });
  await editor.open("a.cl");
  expect(await editor.getLenses("a.cl")).toEqual(lenses);
  await editor.open("size.h", "#define SIZE 512");
  await pollUntil(() => editor.getReceived("workspace/codeLens/refresh")).toHaveLength(1);
  expect(editor.getMessages("a.cl")).toEqual([
    "kernel 'first' needs 32,768 bytes of local memory, but the Portable target has 16,384 bytes",
  ]);
  await editor.replace("a.cl", "[16]", "[1]");
  expect(await editor.getLenses("a.cl")).toEqual(lenses);
});

test("a client that runs kernels gets their lenses, and their ranges", async () => {
  const editor = await startEditor({ files, options: { runsKernels: true } });
  await editor.open("a.cl");
  const commands = (await editor.sendRequest("codeLens", "a.cl")).slice(0, 5).map(({ command }) => command);
  expect(commands.map(({ title }) => title)).toEqual(["Run", "Run on...", "Debug", "Check", "Compare devices"]);
  expect(commands[0]).toMatchObject({ command: "ndrange.run", arguments: [editor.getUri("a.cl"), "first"] });
  await pollUntil(() => editor.getAnalyzedParams("a.cl")).toBeDefined();
  const kernels = editor.getAnalyzedParams("a.cl").kernels.map(({ name, range }) => `${name} ${formatRange(range)}`);
  expect(kernels).toEqual(["first 1:0-5:1", "second 7:0-10:1"]);
});

test.each([
  ["a missing semicolon", "[1][1];", "[1][1]"],
  ["an unclosed brace", "p[0] =", "if (p) { p[0] ="],
  ["an unclosed comment", "p[0] =", "/* p[0] ="],
  ["a half-typed declaration", "tile[SIZE]", "[SIZE]"],
  ["a half-typed macro", "[SIZE]", "[SI]"],
  ["an empty size", "[SIZE]", "[]"],
  ["a broken parameter list", "*scratch)", "*scratch,"],
  ["a header that is not found", "size.h", "siz"],
])("lenses stay through %s", async (_, old, text) => {
  const editor = await startEditor({ files });
  await editor.open("a.cl");
  expect(await editor.replace("a.cl", old, text)).not.toEqual([]);
  const getFigures = async () => (await editor.getLenses("a.cl")).map((lens) => lens.replace(", before the error", ""));
  expect(await getFigures()).toEqual(lenses);
  await editor.replace("a.cl", "#include", "\n#include");
  expect(await getFigures()).toEqual(lenses.map((lens) => lens.replace(/\d/, (line) => Number(line) + 1)));
});

test.each([
  ["an error elsewhere", "p[0] =", "q[0] =", "", ""],
  ["an error that hides the size", "[SIZE]", "[SI]", ", before the error", " (before the error)"],
])("the over-limit warning stays through %s", async (_, old, text, lensSuffix, warningSuffix) => {
  const editor = await startEditor({ files: { ...files, "size.h": "#define SIZE 512" } });
  await editor.open("a.cl");
  await editor.replace("a.cl", old, text);
  expect(await editor.getLenses("a.cl")).toEqual([
    `1: local 32.0 KiB + scratch / 16 KiB (200%)${lensSuffix}`,
    lenses[1],
  ]);
  expect(editor.getMessages("a.cl")).toContain(
    `kernel 'first' needs 32,768 bytes of local memory, but the Portable target has 16,384 bytes${warningSuffix}`,
  );
});

test("sizes still update after an error, and a deleted kernel has no lens", async () => {
  const editor = await startEditor({ files });
  await editor.open("a.cl", source.replace("p[0] =", "q[0] ="));
  await editor.replace("a.cl", "[16]", "[8]");
  expect(await editor.getLenses("a.cl")).toEqual(["1: local 1.0 KiB + scratch / 16 KiB (7%)", lenses[1]]);
  await editor.replace("a.cl", source.slice(source.indexOf("__attribute__")), "");
  expect(await editor.getLenses("a.cl")).toHaveLength(1);
});

test("what the compiler adds is counted once the kernel is lowered, and kept through edits", async () => {
  const editor = await startEditor({ capabilities });
  await editor.open("a.cl", "kernel void k(global int *p) { local int a[4096]; if (p[0]) barrier(1); }");
  await pollUntil(() => editor.getMessages("a.cl")).toEqual([expect.stringContaining("needs 16,400 bytes")]);
  await pollUntil(() => editor.getReceived("workspace/codeLens/refresh")).toHaveLength(1);
  await editor.replace("a.cl", "4096", "4");
  expect(await editor.getLenses("a.cl")).toEqual(["0: local 32 B / 16 KiB (1%)"]);
  await editor.replace("a.cl", "barrier(1)", "");
  expect(await editor.getLenses("a.cl")).toEqual(["0: local 16 B / 16 KiB (1%)"]);
});

test("sizes stand after local variables, and the hover breaks the figure down", async () => {
  const editor = await startEditor({ files });
  await editor.open("a.cl");
  expect(await editor.sendRequest("inlayHint", "a.cl", { range: fullRange })).toMatchObject([
    { position: editor.findPosition("a.cl", "[16];", 4), label: "2.0 KiB" },
    { position: editor.findPosition("a.cl", "[256];", 5), label: "1.0 KiB" },
  ]);
  const getHover = async (text) =>
    (await editor.sendRequest("hover", "a.cl", { position: editor.findPosition("a.cl", text) })).contents.value;
  const [memory, symbolHover] = (await getHover("tile")).split("\n\n---\n\n");
  expect(memory.split("\n")).toEqual([
    "**local 2.0 KiB + scratch / 16 KiB (13%)**",
    "",
    "| Local memory | Size | |",
    "|:--|--:|:--|",
    "| `tile` | 2,048 bytes | variable |",
    "| `scratch` | set by the launch | argument |",
    "",
    "8 groups fit in the 16,384 bytes of the Portable target, before the arguments, which may take 14,336 bytes.",
  ]);
  expect(symbolHover).toContain("float[32][16]");
  expect(await getHover("first")).toContain(memory);
  expect(await getHover("p[0]")).not.toContain("Local memory");
});

test("the client's target overrides the project's, until it is cleared", async () => {
  const editor = await startEditor({ files: { ...files, "ndrange.json": '{ "target": "cpu" }' } });
  await editor.open("a.cl");
  const getLensForTarget = async (target) => {
    await editor.connection.sendNotification("ndrange/setTarget", { target });
    return (await editor.getLenses("a.cl"))[1];
  };
  const { target, limits } = await resolveTarget("webgpu");
  const device = { label: "A GPU", target, limits: { ...limits, localMemorySize: 49_152 } };
  expect(await getLensForTarget(device)).toBe("7: local 1.0 KiB / 48 KiB (3%)");
  await pollUntil(() => editor.getAnalyzedParams("a.cl").target).toBe("A GPU");
  expect(await getLensForTarget("abacus")).toBe("7: local 1.0 KiB / 48 KiB (3%)");
  expect(editor.getReceived("window/showMessage")[0].message).toContain('there is no target "abacus"');
  expect(await getLensForTarget(null)).toBe("7: local 1.0 KiB / 256 KiB (1%)");
});
