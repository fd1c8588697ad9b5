import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describeOnGpu } from "@ndrange/testing";
import { buildSource } from "ndrange";
import { afterAll, describe, expect, test } from "vitest";
import { applyArgumentFlags } from "../src/parse-arguments.ts";

const directory = mkdtempSync(join(tmpdir(), "ndrange-"));
afterAll(() => rmSync(directory, { recursive: true }));
mkdirSync(join(directory, "sub"));
for (const [name, content] of Object.entries({
  "sub/add.cl": 'kernel void add(global int *x, int by) { x[get_global_id(0)] += by * TIMES; printf("hi"); }',
  "sub/add.launch.json": `// adds
    { "version": 1, "source": "add.cl", "device": "cpu", "defines": { "TIMES": 1 },
      "args": { "by": 1, "x": { "values": [1, 2], "expect": { "values": [2, 3] } } } }`,
  "bad.launch.json": '{ "version": 1, "source": "sub/add.cl",\n  "defines": { "TIMES": 1 }, "args": { "by": 0.5 } }',
  "wide.cl": `kernel void k(global float *y) {
    #ifdef cl_khr_fp64
    y[get_global_id(0)] = get_global_id(0) == 2 ? 1.0000002f : 1;
    #else
    y[get_global_id(0)] = 1;
    #endif
    if (get_global_id(0) == 2) printf("%.9f\\n", y[2]);
  }`,
  "cpu-only.cl":
    "#ifndef cl_khr_int64_base_atomics\n#error no atomics\n#endif\nkernel void k(global int *y) { *y = 3; }",
  "gpu.launch.json": '{ "version": 1, "source": "wide.cl", "device": "gpu" }',
  "endless.cl": "kernel void k(volatile global int *x) { while (x[0] < 100); }",
})) {
  writeFileSync(join(directory, name), content);
}

function spawnCli(...args) {
  const main = join(import.meta.dirname, "../src/index.ts");
  return spawn(process.execPath, ["--conditions=ndrange-source", main, "run", ...args], {
    cwd: directory,
    env: { ...process.env, HOME: join(directory, "home"), USERPROFILE: join(directory, "home") },
    timeout: 50_000,
  });
}

async function runCli(...args) {
  const child = spawnCli(...args);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

describe.concurrent("ndrange run", () => {
  test("flags override a launch file, and a result that is not as expected exits with 3", async () => {
    const { status, stdout } = await runCli("sub/add.launch.json", "-D", "TIMES=5", "-a", "x=[-3,0]");
    expect([status, stdout]).toEqual([3, expect.stringMatching(/Expectations\n +x +x\[1\] is 5, not 3\n/)]);
  });

  test("a saved launch gives the same result, and --json prints nothing else", async () => {
    const flags = ["-d", "cpu", "-D", "TIMES=2", "-a", "x=iota:3", "--save", "x=x.bin"];
    await runCli("sub/add.cl", ...flags, "--save-launch", "new/add.launch.json");
    rmSync(join(directory, "x.bin"));
    expect(JSON.parse((await runCli("new/add.launch.json", "--json")).stdout)).toMatchObject({
      status: 0,
      runs: [{ printed: "hihihi", memory: [{ name: "x", values: [8, 9, 10] }] }],
      saved: ["x.bin"],
    });
    expect(readFileSync(join(directory, "x.bin"))).toEqual(Buffer.from(Int32Array.of(8, 9, 10).buffer));
  });

  test.each([
    [["bad.launch.json", "-d", "cpu"], 2, { code: "INVALID_FILE", file: "bad.launch.json", line: 2, column: 46 }],
    [["sub/add.cl", "-d", "cpu"], 1, { code: "BUILD_PROGRAM_FAILURE", diagnostics: [{ line: 1, severity: "error" }] }],
    [["gpu.launch.json"], 2, { message: expect.stringContaining('gpu.launch.json: device is "gpu"') }],
    [["sub/add.cl", "--compare", "cpu"], 2, { code: "USAGE" }],
    [["sub/add.cl", "--global", "1,024"], 2, { message: expect.stringContaining("A comma separates axes") }],
  ])("%j --json gives its error as JSON", async (args, status, error) => {
    const result = await runCli(...args, "--json");
    expect([result.status, JSON.parse(result.stdout)]).toMatchObject([status, { status, error }]);
  });

  test("a launch saved with a CSV input follows another, and a buffer that is too short is refused", async () => {
    const source =
      "kernel void k(global uchar *x, global int *y, int n) { int i = get_global_id(0); if (i < n) y[i] = 2 * x[i]; }";
    for (const [name, contents] of Object.entries({ "twice.cl": source, "3.csv": "10,20,30", "2.csv": "v\n4\n5" }))
      writeFileSync(join(directory, name), contents);
    await runCli("twice.cl", "-d", "cpu", "--arg", "x=@3.csv", "--save-launch", "twice.launch.json");
    const [followed, refused] = await Promise.all([
      runCli("twice.launch.json", "-d", "cpu", "--arg", "x=@2.csv", "--save", "y=y.csv"),
      runCli("twice.launch.json", "-d", "cpu", "--arg", "n=4"),
    ]);
    expect([followed.status, readFileSync(join(directory, "y.csv"), "utf8")]).toEqual([0, "8\n10\n"]);
    expect([refused.status, refused.stderr]).toEqual([
      2,
      expect.stringContaining("it has 3 elements, but work-item 3"),
    ]);
  });

  test.each([
    ["~/y.bin", "home/y.bin"],
    ["raw:1", "1"],
  ])("--save y=%s saves, though nothing reads standard output", async (name, path) => {
    const child = spawnCli("wide.cl", "-d", "cpu", "-g", "2", "--save", `y=${name}`);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
    expect(readFileSync(join(directory, path))).toHaveLength(8);
  });

  test("--timeout stops an endless kernel", async () => {
    const { status, stderr } = await runCli("endless.cl", "-d", "cpu", "--timeout", "0.2");
    expect([status, stderr]).toEqual([124, expect.stringContaining("stopped after 0.2 s")]);
  });

  test.skipIf(process.platform === "win32")("Ctrl-C stops an endless kernel", async () => {
    const child = spawnCli("endless.cl", "-d", "cpu");
    await once(child.stdout, "data");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
  });
});

describeOnGpu("ndrange run --compare", () => {
  test("devices that disagree exit with 4, unless --ulp allows it", async () => {
    const [strict, lenient] = await Promise.all(
      ["1", "2"].map((ulp) => runCli("wide.cl", "--compare", "cpu,webgpu", "--ulp", ulp)),
    );
    expect(strict.stdout).toContain("y[2] is 1 on webgpu, not 1.0000002 as on cpu: 2 ULP apart");
    expect(strict.stdout).toContain('line 1 is "1.000000000\\n" on webgpu, not "1.000000238\\n" as on cpu');
    expect([strict.status, lenient.status]).toEqual([4, 0]);
  });

  test("a device that cannot build the kernel hides no other device's results", async () => {
    const { status, stdout } = await runCli("cpu-only.cl", "-g", "1", "--compare", "webgpu,cpu", "--json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { runs: [{ memory: [{ values: [3] }] }], error: { code: "BUILD_PROGRAM_FAILURE", device: "webgpu" } },
    ]);
  });
});

describe("--arg", () => {
  const target = { name: "test", extensions: [], fusedMultiplyAdd: false, hardwareMath: false, ieeeFloats: true };
  const [{ parameters }] = buildSource(
    "kernel void k(global long *a, float2 s, read_only image2d_t i) {}",
    target,
  ).kernels;
  const parseFlag = (flag, previous) =>
    applyArgumentFlags(previous, parameters, { arg: [flag] }, (path) => `../${path}`);

  test.each([
    ["a=[9007199254740993, -1]", {}, { a: { values: ["9007199254740993", -1] } }],
    ["s=2.f,1e-3f", {}, { s: [2, 0.001] }],
    ["s=1.5h,-inf,nan", {}, { s: [1.5, "-Infinity", "NaN"] }],
    ["a=[0x1f, 16UL]", {}, { a: { values: [31, 16] } }],
    ["s=NaN,-Infinity", {}, { s: ["NaN", "-Infinity"] }],
    ["a=iota", { a: { min: 5, length: 3, save: "x" } }, { a: { generate: "iota", length: 3, save: "x" } }],
    ["i=R:@c:/a.png", { i: { shape: [1, 1] } }, { i: { file: "../c:/a.png", format: { order: "R" } } }],
  ])("%s", (flag, previous, expected) => expect(parseFlag(flag, previous)).toEqual(expected));

  test("a second --save of one buffer is rejected, not dropped", () => {
    expect(() => applyArgumentFlags({}, parameters, { save: ["a=1.bin", "a=2.bin"] }, String)).toThrow("one file only");
  });

  test.each([
    ["b=1", "for one of a, s, i"],
    ["a=ones", "a buffer takes a list"],
    ["s={numRows:", "--arg s={numRows:: invalid end of input; values look like"],
  ])("%s is rejected", (flag, expected) => expect(() => parseFlag(flag)).toThrow(expected));
});
