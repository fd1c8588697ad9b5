import { countInstructions, validate } from "@ndrange/compiler/ir";
import { specializeKernel } from "@ndrange/compiler/passes";
import { describe, expect, test } from "vitest";
import { compileKernel, cpu, findInstructions, gpu, repeatText } from "../../compiler/test/lower/support.ts";
import { insertFloatFences } from "../src/pipeline/float-fences/index.ts";

const facts = { disjointBuffers: true };
const contractionOff = "#pragma OPENCL FP_CONTRACT OFF";

function compileWithFences(statements, { options = "", prelude = "", target = gpu } = {}) {
  const source = `${prelude}
    kernel void k(global float *out, global const float *x, global const float *y, float a, float b, float c, int n) {
      ${statements}
    }`;
  const kernel = compileKernel(source, { target, options });
  const prepared = specializeKernel(kernel, facts);
  const fenced = insertFloatFences(prepared, kernel.floatSemantics, facts);
  validate(fenced);
  return { prepared, fenced, instructions: fenced.body.instructions };
}

/** A fence on a literal is loop-invariant, so only the others cost an instruction for each operation. */
function countVariableFences(instructions) {
  return findInstructions(instructions, "fence").filter(({ operands }) => operands[0].kind !== "constant").length;
}

describe("no fence", () => {
  test.each([
    "out[0] = a * b + c;",
    "out[0] = a + b; out[1] = a * b; out[2] = a - c;",
    "float p = a * b; out[0] = p + c;",
    "out[0] = dot(vload4(0, x), vload4(0, y));",
    "out[0] = 1.0f + a * (2.5f + a * (3.5f + a * 4.5f));",
    "out[0] = 0.25f * x[0] + 0.5f * x[1] + 0.25f * x[2];",
  ])("in %s", (statements) => {
    expect(findInstructions(compileWithFences(statements).instructions, "fence")).toEqual([]);
  });

  test.each([
    "sum += x[i] * y[n * i];",
    "sum += a * x[i] * y[n * i];",
    "sum -= x[i] * y[n * i];",
    "sum += x[i];",
    "sum *= x[i];",
    "float d = x[i] - y[n * i]; sum += d * d;",
    "for (int j = 0; j < 8; j++) sum += x[8 * i + j] * y[j];",
  ])("and no other added instruction in a loop of %s", (body) => {
    const { prepared, instructions } = compileWithFences(
      `float sum = 0; for (int i = 0; i < n; i++) { ${body} } *out = sum;`,
    );
    const [before, after] = [prepared.body.instructions, instructions].map((each) =>
      findInstructions(each, "loop").slice(0, 1),
    );
    expect(findInstructions(after, "mad").length).toBeGreaterThan(0);
    expect(findInstructions(after, "fence")).toEqual([]);
    expect(countInstructions(after)).toBe(countInstructions(before));
  });

  test("in a loop that iterates a polynomial until its magnitude exceeds a bound", () => {
    const statements = `float re = 0, im = 0;
      while (n-- > 0 && re * re + im * im < 9.0f) { float next = re * re - im * im + a; im = 2 * re * im + b; re = next; }
      *out = n;`;
    expect(findInstructions(findInstructions(compileWithFences(statements).instructions, "loop"), "fence")).toEqual([]);
  });

  test("on loads of local memory after a barrier", () => {
    const statements = `local float tile[64]; int i = get_local_id(0); tile[i] = a + b; BARRIER; out[i] = tile[n] * c;`;
    const countFencesWithBarrier = (barrier) =>
      countVariableFences(compileWithFences(statements.replace("BARRIER", barrier)).instructions);
    expect(countFencesWithBarrier("barrier(CLK_LOCAL_MEM_FENCE)")).toBe(0);
    expect(countFencesWithBarrier("")).toBe(1);
  });

  test("on products of a local tile that is refilled between barriers", () => {
    const statements = `local float tile[2]; float sum = c; int i = get_local_id(0);
      for (int step = 0; step < 2; step++) {
        tile[i] = x[2 * step + i];
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[0] * tile[1];
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      out[i] = sum;`;
    const { instructions } = compileWithFences(statements);
    expect(findInstructions(instructions, "mad")).toHaveLength(2);
    expect(findInstructions(instructions, "fence")).toEqual([]);
  });

  test.each(["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"])("under %s", (options) => {
    const { prepared, fenced } = compileWithFences("out[0] = (a + b) - a + c * 0.0f;", { options });
    expect(fenced).toBe(prepared);
  });

  test("on zeros or comparisons when the options exclude NaN and the sign of zero", () => {
    const statements = "out[0] = a * 0.0f; out[1] = b + 0.0f; if (a < b) out[2] = c;";
    const options = "-cl-finite-math-only -cl-no-signed-zeros";
    expect(findInstructions(compileWithFences(statements, { options }).instructions, "fence")).toEqual([]);
    expect(findInstructions(compileWithFences(statements).instructions, "fence").length).toBeGreaterThan(1);
  });

  test("on a volatile read for a target with IEEE floats", () => {
    const { prepared } = compileWithFences("volatile float p = a * b; *out = p + c;", { target: cpu });
    expect(findInstructions(prepared.body.instructions, "fence")).toEqual([]);
  });
});

describe("one fence", () => {
  test.each([
    "*out = (a + b) - a;",
    "*out = a - a;",
    "*out = x[n] - y[n];",
    "*out = a * b + a * c;",
    "*out = (a * b + c) - a * b;",
    "*out = a + c * (b - a);",
    "*out = -(a - b);",
    "*out = a < b;",
    "*out = (float)(int)a;",
    "volatile float p = a * b; *out = p + c;",
  ])("in %s", (statements) => {
    expect(countVariableFences(compileWithFences(statements).instructions)).toBe(1);
  });

  test.each([
    ["FP_CONTRACT OFF", { prelude: contractionOff }],
    ["FP_CONTRACT OFF and -cl-fast-relaxed-math", { prelude: contractionOff, options: "-cl-fast-relaxed-math" }],
    ["-cl-opt-disable", { options: "-cl-opt-disable" }],
  ])("between a product and a sum under %s", (_, settings) => {
    expect(countVariableFences(compileWithFences("float p = a * b; *out = p + c;", settings).instructions)).toBe(1);
  });

  test("on a built-in function's product under FP_CONTRACT OFF", () => {
    expect(
      countVariableFences(compileWithFences("*out = radians(a) + c;", { prelude: contractionOff }).instructions),
    ).toBe(1);
  });
});

test("the added instructions are linear in the length of a chain", () => {
  const { prepared, instructions } = compileWithFences(
    `${repeatText(500, (i) => `a = (a + x[${i}]) - a * b;`)} *out = a;`,
  );
  expect(countInstructions(instructions)).toBeLessThan(2 * countInstructions(prepared.body.instructions));
});
