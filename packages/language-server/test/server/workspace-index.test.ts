import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { compile } from "@ndrange/compiler";
import { expect, onTestFinished, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cpu } from "../navigation/support.ts";
import { createThreadlessServer, pollUntil, startEditor } from "./editor.ts";

const files = {
  "include/norm.h": "typedef struct { float gain; } params;\nfloat norm(float x) { return x * SCALE; }",
  "ndrange.json": '{ "includePaths": ["include"], "defines": { "SCALE": 2 } }',
  "diffuse.cl": '#include "norm.h"\nfloat square(float x) { return norm(x) * x; }',
  "basic.cl": '#include "diffuse.cl"\nkernel void basic(global float *p, params q) { *p = square(q.gain); }',
  "deep/curve.cl": '#include "norm.h"\nfloat square(float x) { return norm(x); }',
};

async function startProject(projectFiles, { beforeIndexing, ...options } = {}) {
  const indexedPaths = [];
  const serve = createThreadlessServer((job) => {
    indexedPaths.push(job.name);
    return beforeIndexing?.(job);
  });
  const editor = await startEditor({ files: projectFiles, serve, ...options });
  const getName = (uri) => relative(editor.directory, fileURLToPath(uri));
  const formatLocation = ({ uri, range }) => `${getName(uri)}:${range.start.line + 1}`;
  const requestAt = (method, name, word, params) =>
    editor.sendRequest(method, name, { position: editor.findPosition(name, word), ...params });
  return {
    ...editor,
    indexedPaths,
    requestAt,
    formatLocation,
    findReferences: async (name, word, includeDeclaration = true) =>
      (await requestAt("references", name, word, { context: { includeDeclaration } })).map(formatLocation),
    findSymbols: async (query) =>
      (await editor.connection.sendRequest("workspace/symbol", { query })).map(
        ({ name, location }) => `${name} ${formatLocation(location)}`,
      ),
    /** Returns the new text of each edited file. */
    async rename(name, word, newName) {
      const { changes } = await requestAt("rename", name, word, { newName });
      const applyEdits = (uri, edits) =>
        TextDocument.applyEdits(TextDocument.create(uri, "", 0, projectFiles[getName(uri)]), edits);
      return Object.fromEntries(Object.entries(changes).map(([uri, edits]) => [getName(uri), applyEdits(uri, edits)]));
    },
  };
}

test("references cover closed files, with the index on a worker thread", async () => {
  const project = await startProject(files, { serve: undefined });
  await project.open("diffuse.cl");
  expect(await project.findReferences("diffuse.cl", "norm(")).toEqual([
    "deep/curve.cl:2",
    "diffuse.cl:2",
    "include/norm.h:2",
  ]);
  expect(await project.findReferences("diffuse.cl", "square")).toEqual(["basic.cl:2", "diffuse.cl:2"]);
  expect(await project.findReferences("diffuse.cl", "square", false)).toEqual(["basic.cl:2"]);
});

test("the index follows unsaved edits and unreported disk changes, and recompiles only the changed units", async () => {
  const project = await startProject(files);
  await project.open("diffuse.cl");
  const findCallers = () => project.findReferences("diffuse.cl", "norm(", false);
  await findCallers();
  project.indexedPaths.length = 0;
  await project.open("include/norm.h");
  await project.open("deep/curve.cl");
  await project.replace("deep/curve.cl", "float square", "\nfloat square");
  project.save("new/added.cl", '#include "norm.h"\nfloat f() { return norm(1); }');
  expect(await findCallers()).toEqual(["deep/curve.cl:3", "diffuse.cl:2", "new/added.cl:2"]);
  expect(project.indexedPaths.map((path) => relative(project.directory, path)).sort()).toEqual([
    "deep/curve.cl",
    "new/added.cl",
  ]);

  project.close("deep/curve.cl");
  rmSync(join(project.directory, "new/added.cl"));
  expect(await findCallers()).toEqual(["deep/curve.cl:2", "diffuse.cl:2"]);
  project.save("ndrange.json", '{ "overrides": [{ "files": "diffuse.cl", "includePaths": ["include"] }] }');
  expect(await findCallers()).toEqual(["diffuse.cl:2"]);
});

test("indexing starts without a request, does not block diagnostics, and is suspended by an edit", async () => {
  const { promise, resolve } = Promise.withResolvers();
  const project = await startProject(files, { beforeIndexing: () => promise });
  await pollUntil(() => project.indexedPaths).toHaveLength(1);
  expect(await project.open("basic.cl", "int f() { return y; }")).toHaveLength(1);
  // With a stopped clock, the delay after an edit cannot expire, however slow the machine is.
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now());
  onTestFinished(() => clock.mockRestore());
  const diagnostics = project.replace("basic.cl", "y", "0");
  await project.sendRequest("codeLens", "basic.cl");
  resolve();
  await setImmediate();
  expect(project.indexedPaths).toHaveLength(1);
  clock.mockRestore();
  expect(await diagnostics).toEqual([]);
});

test("a rename edits every file that uses the symbol, and each still builds", async () => {
  const project = await startProject(files);
  await project.open("diffuse.cl");
  await project.open("basic.cl");
  for (const [name, word, expectedFiles] of [
    ["diffuse.cl", "square", ["basic.cl", "diffuse.cl"]],
    ["diffuse.cl", "norm(", ["deep/curve.cl", "diffuse.cl", "include/norm.h"]],
    ["basic.cl", "gain", ["basic.cl", "include/norm.h"]],
  ]) {
    const edited = await project.rename(name, word, "renamed");
    expect(Object.keys(edited)).toEqual(expectedFiles);
    const texts = { ...files, ...edited };
    for (const source of ["basic.cl", "diffuse.cl", "deep/curve.cl"]) {
      const settings = { target: cpu, name: source, files: texts, options: "-I include -D SCALE=2" };
      expect(compile(texts[source], settings).diagnostics).toEqual([]);
    }
  }
});

test("a rename is refused if it could break a closed file", async () => {
  const project = await startProject(files);
  await project.open("diffuse.cl");
  for (const [text, reason] of [
    ['#include "norm.h"\nconstant int renamed = 1;', /clash with another 'renamed' in .*other\.cl/],
    ['#include "norm.h"\n#ifdef FAST\nfloat f() { return norm(1); }\n#endif', /does not reach line 3 of .*other\.cl/],
    ['#include "missing/norm.h"\nfloat f() { return norm(1); }', /does not reach line 2 of .*other\.cl/],
    ['#include "norm.h"\n#define CALL(a) a##rm(1)\nfloat f() { return CALL(no); }', /'##'/],
  ]) {
    project.save("other.cl", text);
    await expect(project.rename("diffuse.cl", "norm(", "renamed")).rejects.toThrow(reason);
  }
});

test("a rename is refused for a header whose includers are unknown, or if a user of the name is not indexed", async () => {
  const beforeIndexing = ({ name }) => name.endsWith("basic.cl") && Promise.reject(new Error("timeout"));
  const project = await startProject({ ...files, ".vendor/a.h": "int f();" }, { beforeIndexing });
  await project.open("a.cl", '#include ".vendor/a.h"\nint f();');
  await expect(project.requestAt("prepareRename", "a.cl", "f(")).rejects.toThrow("outside the workspace");
  await project.open("diffuse.cl");
  await expect(project.rename("diffuse.cl", "square", "renamed")).rejects.toThrow("basic.cl could not be indexed");
});

test("a rename covers a header's branches and macros that differ between includers", async () => {
  const project = await startProject({
    "a.h": "int f() { return WIDTH; }\n#ifdef B\nint g() { return WIDTH; }\n#endif",
    "a.cl": '#define WIDTH 1\n#include "a.h"',
    "b.cl": '#define B\n#define WIDTH 2\n#include "a.h"',
    "unrelated.cl": "#define WIDTH 3",
  });
  await project.open("a.cl");
  const edited = await project.rename("a.cl", "WIDTH", "SIZE");
  expect(Object.keys(edited)).toEqual(["a.cl", "a.h", "b.cl"]);
  expect(Object.values(edited).join()).not.toContain("WIDTH");
});

test("-link joins the external names of a program's sources", async () => {
  const project = await startProject({
    "ndrange.json": '{ "overrides": [{ "files": ["main.cl", "second.cl"], "options": "-link lib.cl" }] }',
    "main.cl": "int scale(int);\nstatic int own() { return 1; }\nkernel void k(global int *p) { *p = scale(own()); }",
    "second.cl": "int scale(int);",
    "lib.cl": "static int own() { return 2; }\nint scale(int x) { return x * own(); }",
    "unrelated.cl": "int scale(int x) { return x; }",
  });
  await project.open("main.cl");
  expect(await project.findReferences("main.cl", "scale")).toEqual([
    "lib.cl:2",
    "main.cl:1",
    "main.cl:3",
    "second.cl:1",
  ]);
  expect(await project.findReferences("main.cl", "own")).toEqual(["main.cl:2", "main.cl:3"]);
  expect((await project.requestAt("definition", "main.cl", "scale(own")).map(project.formatLocation)).toEqual([
    "lib.cl:2",
  ]);
  expect(Object.keys(await project.rename("main.cl", "scale", "resize"))).toEqual(["lib.cl", "main.cl", "second.cl"]);

  project.save("second.cl", "int taken() { return 0; }");
  await project.open("lib.cl");
  await expect(project.rename("lib.cl", "scale", "taken")).rejects.toThrow("second.cl would no longer link");
});

test("workspace symbols list each definition once, in every workspace directory", async () => {
  const capabilities = { workspace: { workspaceFolders: true } };
  const project = await startProject({ ...files, ".second/a.clh": "#define SQUARED 1" }, { capabilities });
  expect(await project.findSymbols("SQR")).toEqual(["square deep/curve.cl:2", "square diffuse.cl:2"]);
  expect(await project.findSymbols("gain")).toEqual(["gain include/norm.h:1"]);
  expect(await project.findSymbols("x")).toEqual([]);
  const event = { added: [{ uri: project.getUri(".second"), name: "second" }], removed: [] };
  await project.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
  expect(await project.findSymbols("squared")).toEqual(["SQUARED .second/a.clh:1"]);
});

test("a header is classified by what includes it", async () => {
  const project = await startProject({
    "kernels/k.cl": '#include "common.h"\n#include "../shared/types.h"',
    "kernels/common.h": "",
    "shared/types.h": "",
    "host/main.cpp": '#include "common.h"',
    "host/common.h": "#include <shared/types.h>",
  });
  const getUsage = (name) => project.connection.sendRequest("ndrange/headerUsage", { uri: project.getUri(name) });
  expect(await Promise.all(["kernels/common.h", "shared/types.h", "host/common.h"].map(getUsage))).toEqual([
    "kernel",
    "shared",
    "none",
  ]);
});

test("a header is compiled in a distant includer once that is indexed", async () => {
  const project = await startProject({ "a/b/c/f.h": "real f();", "k.cl": 'typedef float real;\n#include "a/b/c/f.h"' });
  await project.open("a/b/c/f.h");
  await project.findSymbols("");
  await pollUntil(() => project.getMessages("a/b/c/f.h")).toEqual([]);
});
