import { expect, test } from "vitest";
import { parseBuildOptions } from "../../src/build-options.ts";
import { compileSource, getDiagnosticMessages } from "../checker/support.ts";

test("reads an option string", () => {
  expect(
    parseBuildOptions(
      String.raw`-DA -D B="1 + 2" -DS=\"s\" -UA -I "my dir" -IC:\inc -link b.cl -cl-std=CL3.0 -Werror -cl-unsafe-math-optimizations`,
    ),
  ).toEqual({
    defines: [{ name: "A", value: "1" }, { name: "B", value: "1 + 2" }, { name: "S", value: '"s"' }, { name: "A" }],
    includePaths: ["my dir", "C:\\inc"],
    linkPaths: ["b.cl"],
    version: 300,
    suppressWarnings: false,
    warningsAsErrors: true,
    flags: new Set(["unsafe-math-optimizations", "no-signed-zeros", "mad-enable"]),
    ignored: [],
  });
});

test.each([
  ["-cl-fast", "unknown build option '-cl-fast'"],
  ["-I", "argument to '-I' is missing"],
  ["-D 1=2", "macro name must be an identifier"],
  ["-cl-std=CL9", "invalid value 'CL9'"],
  ['-I "a', "missing closing"],
])("rejects %s", (options, message) => {
  expect(() => parseBuildOptions(options)).toThrow(message);
});

test.each(["-cl-nv-verbose", "-cl-nv-maxrregcount=32", "-cl-intel-no-prera-scheduling", "-O3", "-fno-bin-source"])(
  "only warns of %s, even under -Werror",
  (option) => {
    const warning = `warning: ignoring '${option}', an option of another vendor's compiler`;
    expect(getDiagnosticMessages("kernel void k() {}", { options: `-Werror ${option}` })).toEqual([warning]);
    expect(getDiagnosticMessages("kernel void k() {}", { options: `-w ${option}` })).toEqual([]);
  },
);

test("a relaxation applies to a linked program only if each source permits it", () => {
  const { buildOptions } = compileSource("", {
    options: "-cl-fast-relaxed-math",
    link: ["", { source: "", options: "-cl-mad-enable -cl-fp32-correctly-rounded-divide-sqrt" }],
  });
  expect([...buildOptions.flags]).toEqual(["mad-enable", "fp32-correctly-rounded-divide-sqrt"]);
});
