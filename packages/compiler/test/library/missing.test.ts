import { expect, test, vi } from "vitest";
import { renderDiagnostics } from "../../src/source/render.ts";
import { compileSource } from "../checker/support.ts";

vi.mock("../../src/library/units.generated.ts", () => ({ units: [], unitsByName: {}, headers: {} }));

const helper = "float root(float x) {\n  return sqrt(x);\n}\n";

test("a built-in that the library lacks fails the build at the user's line", () => {
  const { kernels, diagnostics } = compileSource(`${helper}kernel void k(global float *p) { *p = root(*p); }`);
  expect(kernels).toBeUndefined();
  expect(renderDiagnostics(diagnostics)).toContain(
    "program.cl:2:10: error: the built-in function 'sqrt' is not implemented",
  );
});

test("a missing built-in that no kernel reaches is not an error", () => {
  expect(compileSource(`${helper}kernel void k() {}`).diagnostics).toEqual([]);
});
