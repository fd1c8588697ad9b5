import type { BuildOptions, Context } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { snippetCase } from "../../support/cases.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";

const area = "compiler";

/** Builds a kernel after `prelude`, and checks that each key of `values` evaluates to its value. */
async function expectValues(
  context: Context,
  prelude: string,
  values: Record<string, number>,
  build: BuildOptions = {},
): Promise<void> {
  const stores = Object.keys(values).map((code, i) => `p[${i}] = ${code};`);
  const program = await context.buildProgram(`${prelude}\nkernel void k(global int *p) { ${stores.join(" ")} }`, build);
  const out = new Int32Array(stores.length);
  await launch(program, { global: [1], args: [out] });
  expectEqual(out, Object.values(values), `with "${build.options ?? ""}", (${Object.keys(values).join(", ")})`);
}

const createMacroProbe = (macro: string): string =>
  `#ifdef ${macro}\n#define HAS_IT 1\n#else\n#define HAS_IT 0\n#endif`;

const checks: Record<string, (context: Context) => Promise<unknown>> = {
  "-D": (context) =>
    expectValues(
      context,
      "",
      { A: 1, B: 5, "C * 2": 5, "TWICE(4)": 8 },
      { options: '-DA -D B=5 -D "C=1 + 2" -DTWICE(x)=2*x' },
    ),
  "-I": (context) => {
    const files = {
      "my headers/a.h": '#pragma once\n#include "sub/b.h"\nconstant int a = B;',
      "my headers/sub/b.h": "#define B 6",
    };
    return expectValues(context, '#include <a.h>\n#include "a.h"', { a: 6 }, { options: '-I "my headers"', files });
  },
  async "-cl-std"(context): Promise<void> {
    const versions = { "": 120, "-cl-std=CL1.1": 110, "-cl-std=CL1.2": 120, "-cl-std=CL3.0": 300 };
    for (const [options, version] of Object.entries(versions)) {
      await expectValues(context, "", { __OPENCL_C_VERSION__: version }, { options });
    }
  },
  async "maths options"(context): Promise<void> {
    const switches =
      "mad-enable no-signed-zeros unsafe-math-optimizations finite-math-only denorms-are-zero opt-disable";
    const options = switches.replace(/\S+/g, "-cl-$&");
    const relaxed = createMacroProbe("__FAST_RELAXED_MATH__");
    await expectValues(context, relaxed, { HAS_IT: 0, "mad(p[0], 2.0f, 3.0f)": 3 }, { options });
    await expectValues(context, relaxed, { HAS_IT: 1 }, { options: "-cl-fast-relaxed-math" });
    await expectValues(context, "", { "sizeof(1.0)": 4 }, { options: "-cl-single-precision-constant" });
  },
  async "bad options"(context): Promise<void> {
    for (const options of ["-cl-none-such", "-cl-std=CL9.9", "-D", '-D "A']) {
      await expectError(() => context.buildProgram("", { options }), "INVALID_BUILD_OPTIONS");
    }
  },
  async "a macro for each extension"(context): Promise<void> {
    const extensions = context.device.languageExtensions;
    const values = Object.fromEntries(extensions.map((name) => [name, 1]));
    const pragmas = extensions.map((name) => `#pragma OPENCL EXTENSION ${name} : enable\n`).join("");
    await expectValues(context, pragmas + createMacroProbe("cl_khr_fp64"), {
      ...values,
      HAS_IT: Number("cl_khr_fp64" in values),
    });
  },
  preprocessor: (context) =>
    expectValues(
      context,
      `#define JOIN(a, b) a##b
      #define TEXT(...) #__VA_ARGS__
      #define FIRST(a, ...) a
      #if defined(JOIN) && -1 > 0u && !UNKNOWN
      #define CHOSEN 1
      #elif 1 / 0
      #endif
      #line 70`,
      { "JOIN(1, 2)": 12, "sizeof TEXT(a,  b)": 5, "FIRST(3, 4, 5)": 3, CHOSEN: 1, __LINE__: 70, __ENDIAN_LITTLE__: 1 },
    ),
  "source with a BOM, CRLF and accents": (context) =>
    expectValues(context, "\ufeff// café\r\n#define SUM 1 + \\\r\n 2\r", { SUM: 3 }),
  async reqd_work_group_size(context): Promise<void> {
    const program = await context.buildProgram(`
      kernel __attribute__((reqd_work_group_size(3, 1, 1), work_group_size_hint(8, 1, 1), vec_type_hint(float4)))
      void k(global int *p) { p[get_global_id(0)] = get_local_id(0); }`);
    const out = new Int32Array(6);
    await launch(program, { global: [6], args: [out] });
    expectEqual(out, [0, 1, 2, 0, 1, 2]);
    await expectError(() => launch(program, { global: [6], local: [2], args: [out] }), "INVALID_WORK_GROUP_SIZE");
  },
};

export function createOptionCases(): Case[] {
  const cases = Object.entries(checks).map(
    ([name, check]): Case => ({ area, name, run: async ({ context }) => void (await check(context)) }),
  );
  return [...cases, createHintCase()];
}

function createHintCase(): Case {
  const createSumLoop = (hint: string): string => `int n = 0;\n${hint}\nfor (int i = 0; i < x; i++) n += i; return n;`;
  const computeTriangularNumber = (x: number): number => (x * (x - 1)) / 2;
  return snippetCase({
    area,
    name: "pragmas and attributes",
    prelude: `
      static inline __attribute__((always_inline, overloadable)) int kind(int x) { return 1; }
      __attribute__((noinline, overloadable)) int kind(float x) { return 2; }`,
    snippets: {
      "#pragma unroll": [createSumLoop("#pragma unroll"), computeTriangularNumber],
      "#pragma unroll 3": [createSumLoop("#pragma unroll 3"), computeTriangularNumber],
      _Pragma: [createSumLoop('_Pragma("unroll 2")'), computeTriangularNumber],
      opencl_unroll_hint: [createSumLoop("__attribute__((opencl_unroll_hint(4)))"), computeTriangularNumber],
      "an unknown pragma": [createSumLoop("#pragma none_such"), computeTriangularNumber],
      overloadable: ["return kind(x) * 10 + kind(x * 1.0f);", () => 12],
    },
  });
}
