// These tests run the output of `npm run build` with no Node flags, as a user does.
import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { describe, expect, test, vi } from "vitest";

const fixtures = join(import.meta.dirname, "fixtures");
const cli = join(import.meta.dirname, "../node_modules/@ndrange/cli/bin/ndrange.js");

/** Scripts run under the workspace's own Node, so the user's is the one that started npm, or the next on PATH. */
function findSystemNode() {
  const executable = process.platform === "win32" ? "node.exe" : "node";
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, executable));
  return [process.env.npm_node_execpath, ...onPath].find(
    (path) => path && existsSync(path) && !`${path} ${realpathSync(path)}`.includes("node_modules"),
  );
}

/** Throws unless the process exits with status 0 before the timeout. */
const runNode = (node, ...args) => execFileSync(node, args, { cwd: fixtures, encoding: "utf8", timeout: 30_000 });

describe.each([
  ["the system's Node", findSystemNode()],
  ["the workspace's Node", process.execPath],
])("under %s", (_, node) => {
  test.each(["released", "forgotten"])("a program runs a kernel and exits, with its context %s", (ending) => {
    expect(runNode(node, "triple.js", ending).trim()).toBe(`0 3 ${3 * (2 ** 20 - 1)}`);
  });

  test("the CLI runs a kernel and exits", () => {
    const printed = runNode(
      node,
      cli,
      "run",
      "triple.cl",
      "-I",
      "include",
      "--device",
      "cpu",
      "--arg",
      "x=[1,2,3,4]",
      "--global",
      "4",
    );
    expect(printed).toContain("3, 6, 9, 12");
  });
});

describe("the code cache", () => {
  const getPath = createTemporaryDirectory({});
  const runProgram = (...flags) =>
    expect(runNode(process.execPath, ...flags, "triple.js", "released").trim()).toBe(`0 3 ${3 * (2 ** 20 - 1)}`);
  /** The count follows each entry's checksum. */
  const getWriteCounts = (paths) => paths.map((path) => readFileSync(path)[20]);

  test("starts with the second process, stops growing, and is rewritten if it is damaged or V8 rejects it", () => {
    vi.stubEnv("NDRANGE_CACHE", getPath());
    runProgram();
    const paths = globSync(getPath(`*/*-${process.arch}`));
    expect(paths.map((path) => readFileSync(path).length)).toEqual([0, 0, 0]);
    for (let run = 0; run < 4; run++) runProgram();
    expect(getWriteCounts(paths)).toEqual([3, 3, 3]);
    writeFileSync(paths[0], "damaged", { flag: "r+" });
    runProgram();
    expect(getWriteCounts(paths)).toEqual([1, 3, 3]);
    runProgram("--no-opt");
    expect(getWriteCounts(paths)).toEqual([1, 1, 1]);
    vi.unstubAllEnvs();
  });

  test("gives the third process native code for its first launch of a large program", () => {
    vi.stubEnv("NDRANGE_CACHE", getPath("native"));
    const outputs = [1, 2, 3].map(() => JSON.parse(runNode(process.execPath, "large-program.js")));
    vi.unstubAllEnvs();
    expect(outputs.map(([result]) => result)).toEqual([1e6, 1e6, 1e6]);
    const [, launchSet, contextSet] = outputs[2];
    expect(launchSet).toBe(contextSet);
  });
});
