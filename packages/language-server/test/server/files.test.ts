import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatRange, pollUntil, startEditor } from "./editor.ts";

const main = 'typedef float real;\n#define SCALE 2\n#include "lib/outer.h"\n';
const files = {
  "main.cl": main,
  "lib/outer.h": '#include "inner.h"\n',
  "lib/inner.h": "real twice(real x) { return x * SCALE; }\n",
};

describe("headers", () => {
  test("an unsaved header's error shows in it, and at the includer's #include until it is closed", async () => {
    const editor = await startEditor({ files });
    await editor.open("main.cl");
    await editor.open("lib/inner.h");
    const [own] = await editor.replace("lib/inner.h", "x * ", "y * ");
    expect([formatRange(own.range), own.message]).toEqual(["0:28-0:29", "use of undeclared identifier 'y'"]);
    await pollUntil(() => editor.getMessages("main.cl")).toEqual(["in inner.h: use of undeclared identifier 'y'"]);
    const [{ range, relatedInformation }] = editor.getDiagnostics("main.cl");
    expect(formatRange(range)).toBe("2:9-2:22");
    expect(relatedInformation[0].location).toEqual({ uri: editor.getUri("lib/inner.h"), range: own.range });
    editor.close("lib/inner.h");
    await pollUntil(() => editor.getMessages("main.cl")).toEqual([]);
  });

  test("a header opened alone is read as a file on disk includes it", async () => {
    const editor = await startEditor({ files: { ...files, "main.cl": `${main}int f(void) { return mistake; }` } });
    expect(await editor.open("lib/inner.h")).toEqual([]);
    await editor.open("main.cl");
    await editor.replace("main.cl", "SCALE", "OTHER");
    await pollUntil(() => editor.getMessages("lib/inner.h")).toEqual(["use of undeclared identifier 'SCALE'"]);
  });

  test("a brace that it leaves open shows in it", async () => {
    const editor = await startEditor({ files: { ...files, "main.cl": `${main}kernel void k(void) {}` } });
    await editor.open("lib/inner.h");
    const found = await editor.replace("lib/inner.h", "}", "");
    expect(found.map(({ range, message }) => [formatRange(range), message])).toEqual([
      ["0:19-0:20", "this '{' is never closed"],
    ]);
  });

  test("an included .cl file is read in its includer too, and has nothing to run", async () => {
    const part = "kernel void k(global real *p) {}";
    const included = { "all.cl": 'typedef float real;\n#include "part.cl"', "part.cl": part };
    const editor = await startEditor({ files: included, options: { runsKernels: true } });
    expect(await editor.open("part.cl")).toEqual([]);
    expect(await editor.getLenses("part.cl")).toEqual(["0: local 0 B / 16 KiB (0%)"]);
  });

  test("with no includer, its unknown names make one remark, and other errors stay", async () => {
    const editor = await startEditor();
    const found = await editor.open("lone.h", "number f(number x) { return g(x) * SCALE }");
    expect(found.map(({ severity }) => severity)).toEqual([1, 3]);
    expect(found[1].message).toContain("No file is known to include this header");
    await editor.open("user.cl", 'typedef int number;\n#define g\n#define SCALE 1\n#include "lone.h"');
    await pollUntil(() => editor.getMessages("lone.h")).toEqual(["expected ';' after return statement"]);
  });

  test("an open header is used under any name that leads to it", async () => {
    const editor = await startEditor({ files });
    symlinkSync(join(editor.directory, "lib"), join(editor.directory, "link"), "junction");
    await editor.open("link/inner.h", "#error unsaved");
    await editor.open("main.cl");
    expect(editor.getMessages("main.cl")).toEqual(["in inner.h: unsaved"]);
  });

  test("only what every inclusion leaves out is inactive", async () => {
    const twice = '#include "t.h"\n#define A\n#include "t.h"';
    const header = "#ifdef A\ntypedef int a;\n#endif\n#ifdef B\ntypedef int b;\n#endif";
    const editor = await startEditor({ files: { "a.cl": twice, "t.h": header } });
    await editor.open("t.h");
    await pollUntil(() => editor.getAnalyzedParams("t.h")?.inactive.map(formatRange)).toEqual(["4:0-4:14"]);
  });
});

describe("the disk is watched", () => {
  test("for a header that appears, saved as UTF-16, and goes", async () => {
    const editor = await startEditor();
    await editor.open("a.cl", '#include "new/n.h"');
    const missing = ["'new/n.h' file not found"];
    expect(editor.getMessages("a.cl")).toEqual(missing);
    editor.save("new/n.h", Buffer.from("\ufeff#warning héllo", "utf16le"));
    // This compiles again with the build's options, and must not hide the change.
    await editor.sendRequest("documentSymbol", "a.cl");
    await pollUntil(() => editor.getMessages("a.cl")).toEqual([expect.stringMatching(/^in n.h: h/)]);
    rmSync(join(editor.directory, "new"), { recursive: true });
    await pollUntil(() => editor.getMessages("a.cl")).toEqual(missing);
  });

  test("for a project file that is created, made invalid and fixed", async () => {
    const editor = await startEditor({ files: { "include/m.h": "#define M 1" } });
    await editor.open("src/a.cl", "#include <m.h>\nconstant int x = N + M;\nvoid f(global long *p) { atom_inc(p); }");
    editor.save("ndrange.json", '{ "defines": { "N": 1 }, "includePaths": ["include"] }');
    await pollUntil(() => editor.getMessages("src/a.cl")).toEqual([]);

    editor.save("ndrange.json", '{\n  // a comment\n  "target": "gpu"\n}');
    await pollUntil(() => editor.getDiagnostics("ndrange.json")?.map(({ range }) => formatRange(range))).toEqual([
      "2:12-3:0",
    ]);
    expect(editor.getMessages("src/a.cl")).toEqual([
      expect.stringMatching(/^not checked: .*ndrange.json:3:13: target/),
    ]);

    editor.save("ndrange.json", '{ "options": "-DN=1 -Iinclude", "target": "webgpu" }');
    await pollUntil(() => editor.getMessages("ndrange.json")).toEqual([]);
    expect(editor.getMessages("src/a.cl")).toEqual([expect.stringContaining("requires cl_khr_int64_base_atomics")]);
  });
});

test("an open launch file is checked as it is typed", async () => {
  const editor = await startEditor();
  const [diagnostic] = await editor.open("a.launch.json", '{ "version": 1,\n  "sorce": "a.cl" }', "jsonc");
  expect([formatRange(diagnostic.range), diagnostic.message]).toEqual([
    "1:2-2:0",
    expect.stringContaining('did you mean "source"?'),
  ]);
  expect(await editor.replace("a.launch.json", "sorce", "source")).toEqual([]);
});

test("a source is linked with the unsaved text of the project's other sources", async () => {
  const editor = await startEditor({
    files: {
      "ndrange.json": '{ "options": "-link twice.cl" }',
      "main.cl": "int twice(int);\nkernel void k(global int *p) { *p = twice(*p); }",
      "twice.cl": "int twice(int x) { return 2 * x; }",
    },
  });
  expect(await editor.open("main.cl")).toEqual([]);
  expect(await editor.open("twice.cl")).toEqual([]);
  expect(await editor.replace("twice.cl", "int x", "float x")).toEqual([]);
  await pollUntil(() => editor.getMessages("main.cl")).toEqual(["conflicting types for 'twice' in two sources"]);
});
