import { specializeKernel } from "@ndrange/compiler/passes";
import { expect, test } from "vitest";
import { compileKernel, findInstructions, gpu } from "../lower/support.ts";

function findOpcodes(expression) {
  const source = `kernel void k(global int *out, uchar a, char b, int n, float x) { *out = ${expression}; }`;
  const { body } = specializeKernel(compileKernel(source, { target: gpu }), {});
  const opcodes = ["fmin", "fmax", "ftos", "select", "sshr"];
  return opcodes.filter((opcode) => findInstructions(body.instructions, opcode).length > 0);
}

test.each([
  ["convert_uchar_sat((float)a)", []],
  ["convert_uchar_sat(a * 0.5f + 3)", ["ftos"]],
  ["convert_uchar_sat(a * 1.25f)", ["fmin", "ftos"]],
  ["convert_uchar_sat(b * 0.5f)", ["fmax", "ftos"]],
  ["convert_uchar_sat(100.0f - a)", ["fmax", "ftos"]],
  ["convert_uchar_sat(a * x)", ["fmin", "fmax", "ftos", "select"]],
  ["convert_uchar_sat(a * 1e38f - b * 1e38f)", ["fmin", "fmax", "ftos", "select"]],
  ["(int)(float)(n & 0xffffff)", []],
  ["(int)(float)(n & 0x1ffffff)", ["ftos"]],
  ["(n & 0xffff) >> 31", []],
  ["n >> 31", ["sshr"]],
])("%s keeps only %j", (expression, expected) => {
  expect(findOpcodes(expression)).toEqual(expected);
});
