/** Which bytes a launch makes valid again, after a failed command left its output invalid. */
import { afterAll, expect, test } from "vitest";
import { createContext } from "../src/index.ts";

const context = await createContext({ device: "cpu" });
const { queue } = context;
afterAll(() => context.release());

/** `out` has `length` elements, of which the launch may set any to 1. `zeros` holds zeros. */
async function launchOnInvalidOutput(statements, length, geometry) {
  const program = await context.buildProgram(`kernel void k(global int *out, global const int *zeros, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    ${statements}
  }`);
  const [out, reference, zeros] = [0, 1, 2].map(() => context.createBuffer({ size: 4 * length }));
  queue.fill(out, Int32Array.of(0), { signal: AbortSignal.abort() });
  for (const buffer of [out, reference]) {
    await queue.launch(program.kernel("k"), { global: [length], ...geometry, args: [buffer, zeros, length] }).wait();
  }
  return { out, stored: [...(await queue.read(reference, Int32Array))] };
}

function getValidity(buffer) {
  const reads = Array.from({ length: buffer.size / 4 }, (_, index) =>
    queue.read(buffer, Int32Array, { offset: 4 * index, size: 4 }),
  );
  return Promise.allSettled(reads).then((results) => results.map(({ status }) => Number(status === "fulfilled")));
}

test.each([
  ["if (x < n) out[x] = 1;", { global: [64] }],
  ["if (x >= n - 3) return; out[x] = 1;"],
  ["if (x > 0 && x < n - 1) out[n - 1 - x] = 1;"],
  ["if (x != 7) out[x] = 1;"],
  ["if (x % 3 == 1 || (x & 7) == 2) out[x] = 1;"],
  ["if ((uint)(x - 5) < 20u) out[x] = 1;"],
  ["out[x] = 1;", { global: [10], offset: [30] }],
  ["out[2 * x] = 1;", { global: [24] }],
  ["out[x * x] = 1;", { global: [7] }],
  ["out[min(x, 20) / 2] = 1;"],
  ["out[x % 8 * 6 + x / 8] = 1;", { global: [40] }],
  ["out[(long)y * 8 + x] = 1;", { global: [7, 6] }],
  ["out[x * 6 + y] = 1;", { global: [8, 5] }],
  ["((global int4 *)out)[x] = 1;", { global: [11] }],
  ["if (get_local_id(0) == 0) out[get_group_id(0)] = 1;", { local: [4] }],
  ["for (int i = x; i < n - 1; i += get_global_size(0)) out[i] = 1;", { global: [5] }],
  ["for (int i = 0; i <= x; i++) out[8 * x + i] = 1;", { global: [6] }],
  ["int sum = 1; for (int i = 0; i < zeros[x]; i++) sum += zeros[i]; out[x] = sum;"],
  ["if (zeros[x]) out[x] = zeros[0] / zeros[1]; else out[x] = 1;"],
])("exactly the stored elements become valid: %s", async (statements, geometry = {}) => {
  const { out, stored } = await launchOnInvalidOutput(statements, 48, geometry);
  expect(stored).toContain(1);
  expect(await getValidity(out)).toEqual(stored);
});

test.each([
  "if (zeros[x]) out[x] = 1;",
  "if (!zeros[x]) return; out[x] = 1;",
  "out[x * zeros[x]] = 1;",
  "for (int i = 0; i < zeros[0]; i++) out[x] = i;",
  "int i = 0; while (zeros[i]) i++; out[i] = 1;",
])("a store that depends on memory makes nothing valid: %s", async (statements) => {
  const { out } = await launchOnInvalidOutput(statements, 8);
  expect(await getValidity(out)).toEqual(Array(8).fill(0));
});

test("a guarded launch over a 4K frame makes all of it valid", async () => {
  const statements = "if (x < 3840 && y < 2160) out[y * 3840 + x] = 1;";
  const { out } = await launchOnInvalidOutput(statements, 3840 * 2160, { global: [3856, 2176] });
  expect((await queue.read(out, Int32Array)).includes(0)).toBe(false);
});
