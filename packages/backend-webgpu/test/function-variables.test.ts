import { compile } from "@ndrange/compiler";
import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { previewWgsl, webgpuTarget } from "../src/index.ts";
import { range, useGpu } from "./harness.ts";

const createSource = (statements) =>
  `kernel void k(global int *out, int n) { int i = get_global_id(0); ${statements} }`;
const emitWgsl = (statements) => previewWgsl(compile(createSource(statements), { target: webgpuTarget }).kernels[0]);

/** The combined size of the `var` declarations in the shader's entry point. */
function countVariableBytes(code) {
  const declarations = code.slice(code.indexOf("fn main")).matchAll(/\bvar \w+(?:: array<\w+, (\d+)>)?/g);
  return declarations.reduce((sum, [, length = 1]) => sum + 4 * length, 0);
}

const useArray = (name, length) =>
  `int ${name}[${length}]; for (int j = 0; j < n; j++) ${name}[j] = out[j]; out[i] += ${name}[i];`;
const repeatStatement = (count, statement) => `int x = i; ${range(count, statement).join(" ")} out[i] = x;`;

test.for([
  ["one large array", useArray("a", 4096)],
  ["an array that leaves no space for its loop counter", useArray("a", 2048)],
  ["several arrays that fit separately", ["a", "b", "c"].map((name) => useArray(name, 1000)).join(" ")],
  ["2,100 branch results", repeatStatement(2100, (index) => `if (x & 1) x = out[x + ${index}];`)],
  ["1,100 loops", repeatStatement(1100, (index) => `for (int j = 0; j < n; j++) x ^= out[j + ${index}];`)],
])("a kernel with %s declares at most 8,192 bytes of variables", ([, statements]) => {
  expect(countVariableBytes(emitWgsl(statements))).toBeLessThanOrEqual(8192);
});

test("the arrays that fit stay function variables", () => {
  expect(emitWgsl(useArray("a", 2000))).not.toContain("spilled");
  expect(emitWgsl(`${useArray("a", 3000)} ${useArray("b", 16)}`)).toMatch(/spilled: array.*var own\d: array<u32, 16>/s);
});

describeOnGpu("pooled variables", () => {
  const gpu = useGpu();

  test("keep their values, and leave a later barrier uniform", async () => {
    const names = range(20, (index) => `x${index}`);
    const update = names.map((name, index) => `${name} = ${name} * 3 + ${names[(index + 1) % 20]};`).join(" ");
    const branches = range(42, (bit) => `if (i >> ${bit % 3} & 1) { ${update} out[i] = x0; }`).join(" ");
    const source = createSource(`uint ${names.map((name, index) => `${name} = i + ${index}`)}; ${branches}
      for (int j = 0; j < n; j++) { x0 += j; barrier(CLK_LOCAL_MEM_FENCE); }
      out[i] = ${names.join(" ^ ")};`);
    expect(previewWgsl(compile(source, { target: webgpuTarget }).kernels[0])).toContain("pooled");
    const expected = range(8, (i) => {
      const values = Int32Array.from(names, (_, index) => i + index);
      for (const _ of range(42).filter((bit) => (i >> (bit % 3)) & 1))
        for (const index of values.keys()) values[index] = values[index] * 3 + values[(index + 1) % 20];
      values[0] += 6;
      return values.reduce((all, value) => all ^ value);
    });
    expect(await gpu.run(source, { length: 8, local: [8], args: [4] })).toEqual(expected);
  });
});
