import { compile } from "@ndrange/compiler";
import { generalKernel, scalarIrFormat } from "@ndrange/compiler/passes";
import { expect, test } from "vitest";
import { cpu } from "../../compiler/test/lower/support.ts";
import { guardStores } from "../src/passes/guard-stores.ts";

test("a skipped 64-bit atomic yields a 64-bit value", () => {
  const source = "kernel void k(global long *p) { p[0] = atom_add(&p[p[1]], 1) << 40; }";
  const [kernel] = compile(source, { target: cpu }).kernels;
  const constraints = { unprovedChecks: ["store outside global memory 'p'"], alignments: new Map() };
  const { procedure, failures } = guardStores(generalKernel(kernel), constraints);
  expect(failures).toHaveLength(2);
  expect(() => scalarIrFormat.verify(procedure)).not.toThrow();
});
