import type { Context, LaunchOptions } from "@ndrange/core";
import type { Case } from "../case.ts";
import { expectEqual, expectTrue } from "../support/expect.ts";
import { createRange } from "../support/lists.ts";

const area = "printf";

/** A format string, its arguments as C source, and the expected output. */
type Row = readonly [format: string, args: string, output: string];

const integers: readonly Row[] = [
  ["%d %i %u", "-5, INT_MIN, -1", "-5 -2147483648 4294967295"],
  ["[%5d|%-5d|%05d|%+d|% d]", "42, 42, -42, 42, 42", "[   42|42   |-0042|+42| 42]"],
  ["[%.4d|%06.3d|%.0d|%-+05d]", "7, 7, 0, 7", "[0007|   007||+7   ]"],
  ["%o %#o %#o %x %#X %#x %#06x", "8, 8, 0, 255, 255, 0, 10", "10 010 0 ff 0XFF 0 0x000a"],
  ["%hhd %hhu %hd %hx", "200, -1, 40000, -1", "-56 255 -25536 ffff"],
  ["%ld %lu %lx", "LONG_MIN, ULONG_MAX, 1L << 40", "-9223372036854775808 18446744073709551615 10000000000"],
  ["%lu %zu", "get_global_size(0), sizeof(int)", "1 4"],
  ["[%*d|%*d|%.*d]", "4, 1, -4, 2, 3, 5", "[   1|2   |005]"],
];

const floats: readonly Row[] = [
  ["%f %.2f %.0f %#.0f %f", "1.5f, 3.14159f, 7.0f, 7.0f, -0.0f", "1.500000 3.14 7 7. -0.000000"],
  ["%.0f %.0f %.0f %.2f", "0.5f, 1.5f, 2.5f, 0.125f", "0 2 2 0.12"],
  ["[%8.2f|%-8.2f|%08.2f|%+.1f]", "1.25f, 1.25f, -1.25f, 1.0f", "[    1.25|1.25    |-0001.25|+1.0]"],
  ["%f %.20f", "FLT_MAX, 0.1f", "340282346638528859811704183484516925440.000000 0.10000000149011611938"],
  ["%e %.2E %.0e %e", "1234.5f, 0.00123f, 9.6f, 0.0f", "1.234500e+03 1.23E-03 1e+01 0.000000e+00"],
  ["%g %g %g %G %g %g", "100000.0f, 1e6f, 0.0001f, 0.00001f, 0.0f, 999999.5f", "100000 1e+06 0.0001 1E-05 0 1e+06"],
  ["%#g %.0g %.3g", "1.0f, 25.0f, 1234.0f", "1.00000 2e+01 1.23e+03"],
  [
    "%a %A %.1a %.0a %#a %a",
    "1.0f, -0.1f, 1.96875f, 1.5f, 2.0f, 0.0f",
    "0x1p+0 -0X1.99999AP-4 0x2.0p+0 0x2p+0 0x1.p+1 0x0p+0",
  ],
  ["[%f|%F|%05f|%e]", "INFINITY, -INFINITY, INFINITY, NAN", "[inf|-INF|  inf|nan]"],
];

const doubles: readonly Row[] = [
  [
    "%.17g %lf %e %a",
    "0.1, 1e15, DBL_MAX, 0x1p-1074",
    "0.10000000000000001 1000000000000000.000000 1.797693e+308 0x0.0000000000001p-1022",
  ],
  ["%.1v2lf", "(double2)(1, -2)", "1.0,-2.0"],
];

const halves: readonly Row[] = [
  ["%f %g %a", "1.5h, HALF_MAX, HALF_EPSILON", "1.500000 65504 0x1p-10"],
  ["%.4v3hf", "(half3)(0.1h, -2, INFINITY)", "0.1000,-2.0000,inf"],
];

const vectors: readonly Row[] = [
  ["%2.2v4hlf", "(float4)(1, 2, 3, 4)", "1.00,2.00,3.00,4.00"],
  ["%#v4hhx %v2hhd", "(uchar4)(0xFA, 0xFB, 0xFC, 0xFD), (char2)(-1, 2)", "0xfa,0xfb,0xfc,0xfd -1,2"],
  ["%3v3hd %v2ld %v2d", "(short3)(-1, 0, 1), (long2)(1L << 33, -1), (int2)(5, 6)", " -1,  0,  1 8589934592,-1 5,6"],
  ["%v16hlu", "(uint16)(7)", createRange(16, () => 7).join(",")],
];

const text: readonly Row[] = [
  ["[%s|%6s|%-6s|%.2s|%s]", '"a", "right", "left", "cut", ""', "[a| right|left  |cu|]"],
  ["[%c|%3c|%-3c] 100%%", "'a', 'b', 'c'", "[a|  b|c  ] 100%"],
  ["é %s %s", '"→", "%d"', "é → %d"],
  ["%p", "(global int *)0", "0x0"],
];

async function capturePrintf(
  context: Context,
  source: string,
  launchOptions: Omit<LaunchOptions, "onPrint">,
): Promise<string> {
  const program = await context.buildProgram(source, { options: "-Werror" });
  let printed = "";
  const onPrint = (chunk: string): void => {
    printed += chunk;
  };
  await context.queue.launch(program.kernel("test"), { ...launchOptions, onPrint }).wait();
  return printed;
}

function createFormatCase(name: string, rows: readonly Row[], requires?: readonly string[]): Case {
  const calls = rows.map(([format, args]) => `printf("${format}\\n", ${args});`).join("\n");
  return {
    area,
    name,
    requires,
    async run({ context }): Promise<void> {
      const printed = await capturePrintf(context, `kernel void test() { ${calls} }`, { global: [1], args: [] });
      expectEqual(printed.split("\n"), [...rows.map(([, , expected]) => expected), ""], "line");
    },
  };
}

const workItemOrderCase: Case = {
  area,
  name: "work-item order, from a helper and under a branch",
  async run({ context }): Promise<void> {
    const source = `
      void report(int id, float value) { printf("%d:%g ", id, value); }
      kernel void test(global const float *in, int scale) {
        int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
        for (int i = 0; i < id % 3; i++) report(id, in[id] * scale + i);
        printf("same\\n");
      }`;
    const data = context.createBuffer({ data: Float32Array.from(createRange(1024)) });
    const printed = await capturePrintf(context, source, { global: [32, 32], local: [8, 4], args: [data, 2] });
    const lines = createRange(1024, (id) => `${createRange(id % 3, (i) => `${id}:${2 * id + i} `).join("")}same`);
    expectEqual(printed.split("\n"), [...lines, ""], "line");
  },
};

const runtimeStringCase: Case = {
  area,
  name: "strings chosen at run time",
  async run({ context }): Promise<void> {
    const source = `
      constant char names[3][8] = { "zero", "one", "" };
      kernel void test() {
        int id = get_global_id(0);
        printf(id % 2 ? "%s is odd, %d\\n" : "<%5s> %x\\n", names[id], id + 10);
      }`;
    const printed = await capturePrintf(context, source, { global: [3], args: [] });
    expectEqual([printed], ["< zero> a\none is odd, 11\n<     > c\n"]);
  },
};

const overflowCase: Case = {
  area,
  name: "a full buffer gives -1 and a notice",
  async run({ context }): Promise<void> {
    const source = `kernel void test(global int *results) {
      int id = get_global_id(0);
      results[id] = printf("%v16lu\\n", (ulong16)(id));
    }`;
    const count = 1 << 15;
    const results = context.createBuffer({ size: 4 * count });
    const lines = (await capturePrintf(context, source, { global: [count], args: [results] })).split("\n");
    const returned = [...(await context.queue.read(results, Int32Array))];
    expectEqual([...new Set(returned)].sort(), [-1, 0], "the values returned");
    const completeLines = returned.flatMap((result, id) => (result === 0 ? createRange(16, () => id).join(",") : []));
    expectEqual(lines.slice(0, -3), completeLines, "line");
    expectTrue(/truncated/.test(lines.at(-2) ?? ""), "there is no notice of truncation");
    const next = await capturePrintf(context, 'kernel void test() { printf("next"); }', { global: [1], args: [] });
    expectEqual([next], ["next"], "the next launch's output");
  },
};

const queuedLaunchCase: Case = {
  area,
  name: "queued launches print in turn",
  async run({ context }): Promise<void> {
    const program = await context.buildProgram(`
      kernel void show(global int *n) { printf("%d", *n); }
      kernel void step(global int *n) { ++*n; }`);
    const args = [context.createBuffer({ size: 4 })];
    const printed: string[] = [];
    for (let round = 0; round < 5; round++) {
      context.queue.launch(program.kernel("show"), { global: [1], args, onPrint: (chunk) => printed.push(chunk) });
      context.queue.launch(program.kernel("step"), { global: [1], args });
    }
    await context.queue.finish();
    expectEqual(printed, createRange(5, String));
  },
};

export function createPrintfCases(): Case[] {
  return [
    createFormatCase("integers", integers),
    createFormatCase("floats", floats),
    createFormatCase("doubles", doubles, ["cl_khr_fp64"]),
    createFormatCase("halves", halves, ["cl_khr_fp16"]),
    createFormatCase("vectors", vectors),
    createFormatCase("text and pointers", text),
    workItemOrderCase,
    runtimeStringCase,
    overflowCase,
    queuedLaunchCase,
  ];
}
