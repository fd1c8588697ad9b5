import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { webgpuTarget } from "@ndrange/backend-webgpu";
import { compile } from "@ndrange/compiler";
import { expect, test } from "vitest";

const require = createRequire(import.meta.url);
const { loadWASM, OnigScanner, OnigString } = require("vscode-oniguruma");
const { INITIAL, Registry } = require("vscode-textmate");

await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new Registry({
  onigLib: {
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  },
  loadGrammar: async () => require("../language/opencl.tmLanguage.json"),
}).loadGrammar("source.opencl");

/** The scopes of the last token whose text is `text`, innermost first. */
function getTokenScopes(source, text) {
  let state = INITIAL;
  const tokens = source.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.filter(({ startIndex, endIndex }) => line.slice(startIndex, endIndex).trim() === text);
  });
  return tokens
    .at(-1)
    .scopes.slice(1)
    .map((scope) => scope.replace(".opencl", ""))
    .reverse();
}

test.each([
  ["__kernel void k()", "__kernel", ["storage.modifier.kernel"]],
  ["kernel void k(global uchar16 *p)", "uchar16", ["storage.type.built-in"]],
  ["int local_sum;", "local_sum;", []],
  ["x = 0x1.8p-3f+y;", "0x1.8p-3f", ["constant.numeric"]],
  ["v.s01 = .5f;", "s01", ["variable.other.member"]],
  ["v.s01 = .5f;", ".5f", ["constant.numeric"]],
  ["get_local_id (0)", "get_local_id", ["support.function.built-in"]],
  ['printf("%2.2v4hlf", v)', "%2.2v4hlf", ["constant.other.placeholder", "string.quoted.double"]],
  ["#include <a//b.h>", "<a//b.h>", ["string.quoted.other.include", "meta.preprocessor"]],
  ["#define A \\\n  \\\n  1", "1", ["constant.numeric", "meta.preprocessor"]],
  ["#define A /* a\n b */ 1", "1", ["constant.numeric", "meta.preprocessor"]],
  ["#define A // note\n1", "1", ["constant.numeric"]],
  ["#error don't\n1", "1", ["constant.numeric"]],
  ["// a \\\nint", "int", ["comment.line.double-slash"]],
  ['"unclosed\nint', "int", ["storage.type.built-in"]],
])("in %j, %s", (source, text, scopes) => {
  expect(getTokenScopes(source, text)).toEqual(scopes);
});

const kernelSnippets = Object.entries(require("../language/snippets.json")).filter(([, { body }]) =>
  Array.isArray(body),
);

test.each(kernelSnippets)("the snippet %j compiles as it is inserted", (_, { body }) => {
  const defaults = new Map();
  const source = body.join("\n").replace(/\$\{(\d):([^}]*)\}|\$(\d)/g, (_, stop, text, mirror) => {
    if (stop) defaults.set(stop, text);
    return text ?? defaults.get(mirror);
  });
  const { diagnostics, kernels } = compile(source, { target: webgpuTarget });
  expect([diagnostics, kernels.length]).toEqual([[], 1]);
});
