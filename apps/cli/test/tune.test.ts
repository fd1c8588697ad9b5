import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { parseSizeExpressions, splitList } from "../src/tune/flags.ts";
import { cliEntryArguments } from "./entry.ts";

const directory = mkdtempSync(join(tmpdir(), "ndrange-"));
afterAll(() => rmSync(directory, { recursive: true }));
for (const [name, contents] of Object.entries({
  "ndrange.json": '{ "defines": { "TILE": 4, "SIDE": 8 } }',
  "flip.cl": `kernel void flip(global const int *x, global int *y, int n) {
    local int t[TILE][TILE];
    t[get_local_id(1)][get_local_id(0)] = x[get_global_id(1) * n + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    y[get_global_id(0) * n + get_global_id(1)] = t[get_local_id(1)][get_local_id(0)];
  }`,
  "flip.launch.json": `{ "version": 1, "source": "flip.cl", "args": { "n": 8 },
    "tune": { "defines": { "TILE": [2, 4] }, "local": [["TILE", "TILE"]], "global": ["SIDE", "SIDE"] } }`,
  "bad.launch.json": '{ "version": 1, "source": "flip.cl",\n  "tune": { "global": ["m"] } }',
  "spin.cl": "kernel void k(volatile global int *x) { while (ENDLESS && x[0] >= 0); x[0] = 1; }",
})) {
  writeFileSync(join(directory, name), contents);
}

function spawnTune(...args) {
  const child = spawn(process.execPath, [...cliEntryArguments, "tune", "-d", "cpu", ...args], { cwd: directory });
  const ended = Promise.all([once(child, "exit"), text(child.stdout)]);
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  return { child, result: ended.then(([[status], stdout]) => ({ status, stdout, stderr })) };
}

test("flags sweep a macro that the group follows", async () => {
  const flags = ["-a", "n=8", "-g", "n x n", "-D", "TILE=2,3,4", "-D", "TYPO=1,1", "-l", "TILExTILE"];
  const { status, stdout, stderr } = await spawnTune("flip.cl", ...flags).result;
  expect(stdout).toMatch(/3 candidates.*Ranking.* ms +1.00x.*pruned +3 +1 +8x8 +3x3 .*does not divide/s);
  expect(stdout).toMatch(/Best: -D TILE=(.) -D TYPO=1 --global 8x8 --local \1x\1\n$/);
  expect(stderr).toMatch(/Trying .* 0\/3.*never mentions TYPO/s);
  expect(status).toBe(0);
});

test("a launch file holds a sweep, which can use the project's macros", async () => {
  const { ranked, ...rest } = JSON.parse((await spawnTune("flip.launch.json", "--json").result).stdout);
  expect(ranked.map(({ global, local }) => `${global} ${local}`).sort()).toEqual(["8,8 2,2", "8,8 4,4"]);
  expect(rest).toMatchObject({ status: 0, rejected: [], reference: { defines: { TILE: 4 } } });
});

test("an error in a sweep has its location", async () => {
  const stderr = expect.stringContaining("bad.launch.json:2:24: tune.global[0]: cannot work out");
  expect(await spawnTune("bad.launch.json").result).toMatchObject({ status: 2, stderr });
});

test.skipIf(process.platform === "win32")("Ctrl-C ends a sweep that would not end", async () => {
  const { child, result } = spawnTune("spin.cl", "-g", "1", "-D", "ENDLESS=0,1", "--timeout", "600");
  await once(child.stderr, "data");
  child.kill("SIGINT");
  const stdout = expect.stringMatching(/Interrupted after [01] of 2 candidates/);
  expect(await result).toMatchObject({ status: 130, stdout });
});

test("lists and sizes split only at top-level separators", () => {
  expect(splitList(`1, min(a,b),"x,y",{1,2},','`)).toEqual(["1", "min(a,b)", '"x,y"', "{1,2}", "','"]);
  expect(
    ["16x8", "TILExTILE/2", "nx x max(ny,4)x2", "n/W,n", "MAX"].map((text) => parseSizeExpressions("-g", text)),
  ).toEqual([[16, 8], ["TILE", "TILE/2"], ["nx", "max(ny,4)", 2], ["n/W", "n"], ["MAX"]]);
  expect(() => parseSizeExpressions("-g", "4x0")).toThrow("-g 4x0: it must be one to three sizes");
});
