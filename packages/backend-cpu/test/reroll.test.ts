import { observePasses } from "@ndrange/compiler/passes";
import { createContext } from "@ndrange/core";
import { expect, onTestFinished, test } from "vitest";
import { instructionSets } from "./instruction-sets.ts";

const data = Int32Array.from({ length: 1024 }, (_, index) => Math.imul(index + 1, 0x9e3779b1) >> 8);

async function run(body, options) {
  using context = await createContext({ device: "cpu", ...options });
  const program = await context.buildProgram(`kernel void k(global const int *in, global int *out, int n) {
    int i = get_global_id(0);
    ${body};
  }`);
  const output = context.createBuffer({ data });
  context.queue.launch(program.kernel("k"), {
    global: [77],
    offset: [3],
    args: [context.createBuffer({ data }), output, 70],
  });
  return context.queue.read(output, Int32Array);
}

test.each([
  ["vstore8(max(vload8(i, in) * n, vload8(i, out)), i, out)", true],
  ["if (i < n) vstore4(as_int4(exp(convert_float4(vload4(i, in) % 200))), i, out)", true],
  ["vstore2(vload2(i, in) + in[i], i, out)", true],
  ["vstore16(add_sat(vload16(i, (global uchar *)in), (uchar)n), i, (global uchar *)out)", true],
  ["int4 v = vload4(i, in); vstore4(v * v.x, i, out)", false],
  ["int4 v = vload4(i, in); if (v.x > 0) vstore4(v + 1, i, out)", false],
  ["vstore4(vload4(i, in) + (int4)(0, 1, 2, 3), i, out)", false],
  ["vstore4(vload4(i, in) + out[4 * i + 1], i, out)", false],
  ["int4 v = vload4(i, out); vstore4(v - v.y, i, out)", false],
  ["int4 v = vload4(i, out); if (v.y > 0) vstore4(-v, i, out)", false],
  ["vstore4(vload4(2 * i, in), i, out)", false],
])("%s is rerolled: %s", async (body, expected) => {
  // A generic variant has no bound on its ids, so it is never rerolled.
  const reference = await run(body, { instructionSet: "wasm", specialise: "never" });
  let isRerolled = false;
  onTestFinished(
    observePasses(({ cleanupOf }) => {
      isRerolled ||= cleanupOf === "reroll-components";
    }),
  );
  for (const instructionSet of expected ? [instructionSets[0], "wasm"] : ["wasm"])
    expect(await run(body, { instructionSet, specialise: "always" })).toEqual(reference);
  expect(isRerolled).toBe(expected);
});
