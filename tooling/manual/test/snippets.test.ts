// Runs each JavaScript and TypeScript block of the manual as a module. docs/contributing.md has the rules.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { format } from "node:util";
import { describeOnGpu } from "@ndrange/testing";
import kernelPlugin from "@ndrange/unplugin/rolldown";
import { createContext } from "ndrange";
import { gpuBufferOf, gpuDeviceOf } from "ndrange/webgpu";
import { build } from "rolldown";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { findPages, readMarkdownTokens, root } from "./pages.ts";

// Inside this package, so that a snippet's imports resolve.
const snippetDirectory = join(import.meta.dirname, "../.cache");
const pages = findPages("README.md", "docs/*.md");

function extractSnippets(page) {
  let heading = "";
  return readMarkdownTokens(page).flatMap(({ type, lang, text }, index, tokens) => {
    if (type === "heading") heading = text;
    if (type !== "code" || !/^(js|ts|javascript|typescript)\b/.test(lang)) return [];
    const skipReason = /^<!-- not run: (.+) -->/.exec(tokens[index - 1]?.raw)?.[1];
    const file = join(snippetDirectory, `${basename(page, ".md")}-${index}.${lang.startsWith("j") ? "js" : "ts"}`);
    return { title: `${page}: ${heading}`, code: text, file, skipReason };
  });
}

/** Saves each C block whose first line is a file name comment, for snippets to import. */
function saveKernels(page) {
  for (const { type, text } of readMarkdownTokens(page)) {
    const name = type === "code" && /^\/\/ (\w+\.cl)\n/.exec(text)?.[1];
    if (name) writeFileSync(join(snippetDirectory, name), text);
  }
}

async function runSnippet({ code, file }, globals) {
  const printed = [];
  const log = (...values) => printed.push(format(...values).replace(/\s+/g, " "));
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  vi.spyOn(console, "log").mockImplementation(log);
  writeFileSync(file, code);
  if (/from "\.\/\w+\.cl"/.test(code)) {
    await build({ input: file, external: /^@?ndrange/, plugins: [kernelPlugin()], output: { file } });
  }
  await import(file);

  const expectedLines = [...code.matchAll(/console\.log\(.*; \/\/ (.+)/g)].map(([, result]) => result);
  expect(printed).toEqual(expect.arrayContaining(expectedLines));
}

beforeAll(() => {
  process.chdir(root);
  mkdirSync(snippetDirectory, { recursive: true });
  pages.forEach(saveKernels);
  return () => rmSync(snippetDirectory, { recursive: true });
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

const snippets = pages.flatMap(extractSnippets);
const needsGpu = ({ code, skipReason }) => !skipReason && code.includes('"ndrange/webgpu"');

describe("snippets", () => {
  for (const snippet of snippets.filter((each) => !needsGpu(each))) {
    test(snippet.title, async ({ skip }) => {
      if (snippet.skipReason) skip(snippet.skipReason);
      using context = await createContext({ device: "cpu" });
      await runSnippet(snippet, { context, queue: context.queue });
      await context.queue.finish();
    });
  }
});

describeOnGpu("snippets that share a GPU", () => {
  for (const snippet of snippets.filter(needsGpu)) {
    test(snippet.title, async () => {
      using context = await createContext({ device: "webgpu" });
      const vertexBuffer = gpuBufferOf(context.createBuffer({ size: 64 })).buffer;
      await runSnippet(snippet, { gpuDevice: gpuDeviceOf(context), vertexBuffer });
    });
  }
});
