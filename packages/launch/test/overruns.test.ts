import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { afterAll, expect, test } from "vitest";
import { runLaunch } from "../src/index.ts";
import { getLengthOffers, getVerdict, RunSession } from "../src/session/index.ts";

const session = new RunSession({ threads: 1 });
afterAll(() => session.release());

const createPngFile = (width, height) => encode({ width, height, channels: 1, data: new Uint8Array(width * height) });
const files = { "large.png": createPngFile(12, 8), "small.png": createPngFile(3, 2) };

function runSource(source, launch, devices) {
  const read = async (name) => files[name];
  const host = { runLaunch: (each, options) => runLaunch(each, { ...options, source, files: { read } }) };
  return session.run({ launch: { version: 1, source: "k.cl", ...launch }, devices }, host);
}

function runBody(body, launch = {}, devices = ["check"], sizes = "int n") {
  const parameters = `global const float *x, global float *out, ${sizes}`;
  return runSource(`kernel void k(${parameters}) { int i = get_global_id(0); ${body} }`, launch, devices);
}

const inclusiveLoop = "if (i > 0) return; float s = 0; for (int k = 0; k <= n; k++) s += x[k]; out[i] = s;";
const unboundedIndex = "int j = i + 1; while (j & 7) j *= 2;";
const difference = "out[i] = x[i + 1] - x[i];";

test.each([
  [inclusiveLoop, {}, "x", 1024, 1025],
  [inclusiveLoop, { args: { x: { length: 100 } } }, "x", undefined, undefined],
  [inclusiveLoop, { args: { n: 4 } }, "x", 4, 5],
  [difference, {}, "x", 1024, 1025],
  ["if (i < n) out[i + 1] = 1;", {}, "out", 1024, 1025],
  ["if (i <= n) out[i] = 1;", { global: [16], args: { n: 10 } }, "out", 10, 11],
  [`${unboundedIndex} out[i] = x[i + 1] > 2 ? x[j] : 0;`, { global: [16] }, "x", 16, 17],
  [`${unboundedIndex} out[i] = x[i] + x[j];`, { global: [16] }, "x", 16, undefined],
  ["for (uint k = n; k > 0; k--) out[i] += x[k];", { global: [16] }, "x", 16, 17],
  ["for (global const float *p = x; p <= x + n; p++) out[i] += *p;", { global: [16] }, "x", 16, 17],
  ["for (global const float *p = x; p != x + n; ) out[i] += *++p;", { global: [16] }, "x", 16, 17],
  ["out[i] = x[3 * i + 3];", { global: [10] }, "x", 30, 31],
  ["out[i] = x[i * n + n];", { global: [10] }, "x", 100, 101],
])("%s with %j is out of bounds", async (body, launch, variable, assumedLength, length) => {
  const [run] = (await runBody(body, launch)).runs;
  expect(run.findings.filter(({ isBug }) => isBug)).toMatchObject([{ kind: "out-of-bounds", variable }]);
  expect(/assumed to be (\d+)/.exec(run.findings[0].message)?.[1]).toBe(assumedLength?.toString());
  expect(getLengthOffers(run)).toEqual(length ? [{ name: variable, length }] : []);
});

test.each([
  ["out[i] = x[i / 256];", 300],
  ["out[i] = x[i % 7];", 5],
  ["out[i] = x[4096 + i] + x[i];", 16],
  ["out[i] = x[min(i + 1, n - 1)];", 16],
  ["if (i < n - 1) out[i] = x[i + 1];", 16],
])("%s on %i work-items passes", async (body, size) =>
  expect(getVerdict(await runBody(body, { global: [size] }))).toBe("finished"),
);

test.each([
  "for (int k = 0, end = as_int(out[i]) + 1; k < n && end != k; k++) out[i] += x[k];",
  "for (uint k = n; k > 0; k /= 2) out[i] += x[k - 1];",
  "for (global const float *p = x; p < x + n; p++) out[i] += *p;",
  "for (global const float *p = x; p != x + n; p++) out[i] += *p;",
  "for (global const float *p = x + n - 1; p >= x; p--) out[i] += *p;",
])("%s accesses n elements", async (body) => {
  const [{ args, findings }] = (await runBody(body, { global: [16] })).runs;
  expect([args[0].assumedLength, args[0].reach, findings.filter(({ isBug }) => isBug)]).toEqual([16, undefined, []]);
});

function runWithLocalPointer(writes, index) {
  const body = `int l = get_local_id(0), size = get_local_size(0); ${writes}; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[${index}];`;
  return runBody(body, { global: [32], local: [16] }, ["check"], "local float *t, int n");
}

test.each([
  ["t[l] = x[i]", "l + 1", 16, 17],
  ["t[l + 1] = x[i]", "l + 1", 16, 17],
  ["t[2 * l] = t[2 * l + 1] = x[i]", "2 * l + 2", 32, 33],
  ["for (int k = l; k <= size; k += size) t[k] = 0", "l", 16, 17],
  ["for (int k = l; k <= n; k += size) t[k] = 0", "l", 32, 33],
])("local memory with %s and a read of element %s is out of bounds", async (writes, index, assumedLength, length) => {
  const [run] = (await runWithLocalPointer(writes, index)).runs;
  expect(run.findings[0]).toMatchObject({ kind: "out-of-bounds", variable: "t" });
  expect(run.findings[0].message).toContain(`assumed to be ${assumedLength}`);
  expect(getLengthOffers(run)).toEqual([{ name: "t", length, localBytes: 4 * length }]);
});

test.each([
  ["t[l + 1] = x[i]; if (l == 0) t[0] = 0", "l"],
  ["for (int k = l; k < size + 2; k += size) t[k] = 0", "l + 2"],
  ["t[l + l / 4] = x[i]", "l + l / 4"],
  ["t[size + l] = x[i]", "size + l"],
])("local memory with a halo or padding passes: %s", async (writes, index) =>
  expect(getVerdict(await runWithLocalPointer(writes, index))).toBe("finished"),
);

test("an assumed length is explained on every compared device, and never refused", async () => {
  const { runs, errors } = await runBody(difference, { global: [8] }, ["cpu", "check"]);
  expect(errors).toEqual([]);
  expect(getLengthOffers(runs[0])[0].message).toMatch(/work-item 7 reads element 8 of x; .*assumed to be 8/);
  expect(runs[1].findings[0].message).toContain("assumed to be 8");
});

test.each([
  [difference, true],
  [inclusiveLoop, true],
  ["out[i] = x[n - i];", true],
  ["if (out[i] > 2) out[i] = x[i + 1];", false],
  ["if (i * i < 10) out[i] = x[i + 1];", false],
  ["out[i] = x[i + 8 / get_local_size(0) / 8];", false],
])("%s on a given buffer is refused: %s", async (body, isRefused) => {
  const { runs, errors } = await runBody(body, { global: [8], args: { x: { length: 8 }, n: 8 } }, ["cpu"]);
  expect(runs).toHaveLength(isRefused ? 0 : 1);
  expect(errors.map(({ message }) => message)).toEqual(
    isRefused ? [expect.stringMatching(/^args\.x: it has 8 elements, but work-item \d reads element 8 of x/)] : [],
  );
});

test("a saved launch follows a replaced image, and one with fixed sizes is refused", async () => {
  const body = "i += get_global_id(1) * width; if (get_global_id(1) < height) out[i] = x[i];";
  const runImage = (launch, file) =>
    runBody(body, { ...launch, args: { ...launch.args, x: { file } } }, ["cpu"], "int width, int height, float gain");
  const [{ launch, launchToSave }] = (await runImage({}, "large.png")).runs;
  expect(launchToSave.args.gain).toBe(0.5);
  const [replaced] = (await runImage(launchToSave, "small.png")).runs;
  expect(replaced.launch).toMatchObject({ global: [3, 2], args: { width: 3, height: 2, out: { length: 6 } } });
  expect((await runImage(launch, "small.png")).errors[0].message).toContain("it has 6 elements, but work-item (11, 7)");
});

const root = join(import.meta.dirname, "../../..");
const samples = ["examples", "apps/playground/examples", "apps/vscode/walkthrough"].flatMap((directory) =>
  readdirSync(join(root, directory), { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(entry.parentPath, entry.name);
      return entry.isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path;
    })
    .filter((path) => path.endsWith(".cl"))
    .flatMap((path) => [...readFileSync(path, "utf8").matchAll(/\bvoid (\w+)\(/g)].map(([, kernel]) => [kernel, path])),
);

test.each(samples)("the sample kernel %s stays within its inferred buffers (%#)", async (kernel, path) => {
  const source = readFileSync(path, "utf8");
  const { runs, errors } = await runSource(
    source,
    { kernel, global: /get_global_id\(1\)/.test(source) && kernel !== "reverse" ? [8, 8] : [256] },
    ["check"],
  );
  expect(errors).toEqual([]);
  expect(runs[0].findings.filter(({ kind }) => kind === "out-of-bounds")).toEqual([]);
});
