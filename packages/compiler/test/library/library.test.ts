import { describe, expect, test } from "vitest";
import { parseBuildOptions } from "../../src/build-options.ts";
import { getBuiltinSignatures } from "../../src/checker/builtins/signatures.ts";
import { walk } from "../../src/ir/walk.ts";
import { getLibrary } from "../../src/library/library.ts";
import { unitsByName } from "../../src/library/units.generated.ts";
import { Program } from "../../src/lower/program.ts";
import { compileKernel, cpu, gpu, validateWithCallees } from "../lower/support.ts";

const names = Object.keys(unitsByName);

test("every name is a standard built-in or a helper", () => {
  expect(names.filter((name) => !name.startsWith("__") && !getBuiltinSignatures(name))).toEqual([]);
});

describe.each([
  ["cpu", cpu, ""],
  ["webgpu", { ...gpu, softwareFloats: true }, ""],
  ["webgpu with relaxed math", gpu, "-cl-fast-relaxed-math"],
  ["webgpu with correctly rounded division", gpu, "-cl-fp32-correctly-rounded-divide-sqrt"],
])("on %s", (_, target, options) => {
  test("every function lowers to valid IR that the target can run, with no locations", () => {
    const library = getLibrary(target, parseBuildOptions(options));
    const program = new Program(library, [], true);
    const invalidNames = [];
    for (const symbol of names.flatMap((name) => library.getOverloads(name))) {
      const { procedure } = program.getLoweredFunction(symbol);
      validateWithCallees(procedure);
      walk(procedure.body.instructions, ({ type, location, access }) => {
        if (location || access?.location || (target === gpu && type === "f64")) invalidNames.push(symbol.name);
      });
    }
    expect(invalidNames).toEqual([]);
  });
});

test("a call reads only the file and the type that it needs", () => {
  const target = { ...cpu, name: "untouched" };
  compileKernel("kernel void k(global int4 *p) { *p = min(*p, 1); }", { target }).getEntry();
  const { loaded } = getLibrary(target, parseBuildOptions());
  expect([...loaded]).toEqual(["integer/min-max.cl<int>"]);
});

test("passes can ask for a function by name", () => {
  const kernel = compileKernel("kernel void k() {}");
  expect(kernel.getLibraryProcedure("get_sub_group_size").body.yields).toMatchObject([{ type: "i32" }]);
  expect(() => kernel.getLibraryProcedure("min")).toThrow("does not define 'min' exactly once");
});
