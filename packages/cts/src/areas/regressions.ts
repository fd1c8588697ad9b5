/** Kernel patterns that other OpenCL and WebGPU implementations have miscompiled. */
import type { Case } from "../case.ts";
import { snippetCase } from "../support/cases.ts";
import { expectEqual, expectTrue } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { createRange, getElement } from "../support/lists.ts";
import { computeUlp } from "../support/operations/index.ts";
import { programCases } from "../support/programs.ts";
import { double, float } from "../support/types.ts";

const area = "regressions";
const singleWorkItem = [1];

export function createRegressionCases(): Case[] {
  return [
    ...createMemoryLayoutCases(),
    ...createArithmeticCases(),
    createSwitchInLoopCase(),
    doublesByValue,
    independentLanes,
    changingDefines,
  ];
}

function createMemoryLayoutCases(): Case[] {
  const greeting = "Hello, kernel!";
  return programCases(area, {
    "wide stores through a byte pointer": () => ({
      source: `kernel void k(global uchar *p, int offset) {
        *(global float *)(p + offset) = as_float(0x44332211);
        *(global short *)(p + offset + 6) = 0x6655;
      }`,
      global: singleWorkItem,
      args: [new Uint8Array(12).fill(9), 4],
      expected: [9, 9, 9, 9, 0x11, 0x22, 0x33, 0x44, 9, 9, 0x55, 0x66],
    }),
    "a load that chooses between a read-only buffer and one that was just written": () => ({
      source: `kernel void k(global int *p, global const int *table, int count) {
        int id = get_global_id(0);
        for (int i = 0; i < count; i++) {
          int step = id & 1 ? p[2 * id] : table[i];
          p[2 * id + (step & 1)] += step;
        }
      }`,
      global: [64],
      args: [new Int32Array(128).fill(2), new Int32Array(5).fill(4), 5],
      expected: createRange(128, (i) => [22, 2, 64, 2][i % 4] ?? 0),
    }),
    "a byte of a private array across the barriers of a smaller last group": () => ({
      source: `kernel void k(global int *out, global const int *in) {
        local int tile[8];
        int id = get_global_id(0), lane = get_local_id(0), count = get_local_size(0);
        tile[lane] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        long own[3] = {in[id]};
        for (int step = count / 2; step > 0; step >>= 1) {
          if (lane < step) tile[lane] ^= tile[lane + step];
          barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[id] = (int)own[count % 3 + tile[0]] * 256 + ((private uchar *)own)[4];
      }`,
      options: "-cl-std=CL3.0",
      global: [13],
      local: [7],
      args: [new Int32Array(13), new Int32Array(13).fill(-2)],
      expected: createRange(13, (id) => (id < 7 ? 255 : -257)),
    }),
    "a float4 pointer cast to a struct": () => ({
      source: `typedef struct { float a; float b; float2 c; } parts;
        kernel void k(global float4 *p) {
          global parts *q = (global parts *)(p + 1); p[0] = (float4)(q->c, q->b, q->a);
        }`,
      global: singleWorkItem,
      args: [Float32Array.from(createRange(8))],
      expected: [6, 7, 5, 4, 4, 5, 6, 7],
    }),
    "a string written a char at a time": () => ({
      source: `kernel void k(global char *p) {
        ${[...greeting].map((letter, i) => `p[${i}] = '${letter}';`).join(" ")}
      }`,
      global: singleWorkItem,
      args: [new Uint8Array(greeting.length)],
      expected: new TextEncoder().encode(greeting),
    }),
    "adjacent bytes from different work-items": () => ({
      source: "kernel void k(global uchar *p) { p[get_global_id(0) * 1001 % 4099] = get_global_id(0) * 1001 % 4099; }",
      global: [4099],
      args: [new Uint8Array(4099).fill(1)],
      expected: createRange(4099, (i) => i & 255),
    }),
    "a struct whose first member is the widest": () => ({
      source: `typedef struct { long a; int b, c; } wide;
        typedef struct { int a; char b, c; } narrow;
        kernel void k(global wide *p) {
          p->a = 0x200000001; p->b = 3; p->c = 4;
          global narrow *q = (global narrow *)(p + 1) + 1;
          q->a = 5; q->b = 6; q->c = 7;
        }`,
      global: singleWorkItem,
      args: [new Int32Array(8)],
      expected: [1, 2, 3, 4, 0, 0, 5, 0x706],
    }),
    "vload3 at the end of a buffer": () => ({
      source: "kernel void k(global float *p) { vstore3(vload3(get_global_id(0), p).zyx, get_global_id(0), p); }",
      global: [17],
      args: [Float32Array.from(createRange(51))],
      expected: createRange(51, (i) => i + 2 - 2 * (i % 3)),
    }),
  });
}

function createArithmeticCases(): Case[] {
  return programCases(area, {
    "a loaded char4 is sign extended": () => ({
      source: "kernel void k(global int4 *out, global char4 *in) { *out = convert_int4(*in); }",
      global: singleWorkItem,
      args: [new Int32Array(4), Int8Array.of(-109, 109, -128, -1)],
      expected: [-109, 109, -128, -1],
    }),
    "integers do not pass through floats": () => ({
      source: "kernel void k(global int *p) { p[0] %= p[1]; p[2] *= 2; }",
      global: singleWorkItem,
      args: [Int32Array.of(91, 7, 2 ** 24 + 1)],
      expected: [0, 7, 2 ** 25 + 2],
    }),
    "shifts and ors assigned back to a uint2": () => ({
      source: `kernel void k(global uint2 *p) {
        uint2 a = p[0], b = p[1];
        a = (a << 8) | (b >> 24); b = (b << 8) | (a >> 24);
        p[0] = a; p[1] = b;
      }`,
      global: singleWorkItem,
      args: [Uint32Array.of(0x01020304, 0x05060708, 0x090a0b0c, 0x0d0e0f10)],
      expected: [0x02030409, 0x0607080d, 0x0a0b0c02, 0x0e0f1006],
    }),
  });
}

function createSwitchInLoopCase(): Case {
  return snippetCase({
    area,
    name: "a switch inside a loop",
    snippets: {
      "continue advances the loop": [
        "int n = 0; for (int i = 0; i < x; i++) { switch (i & 1) { case 0: continue; default: n++; } n += 10; } " +
          "return n;",
        (x) => 11 * (x >> 1),
      ],
      "a case changes the selector's index": [
        `int program[] = { 0, 2, 1, 2 }, at = 0, n = 0;
        for (int i = 0; i < x; i++)
          switch (program[at]) { case 0: at = 2; break; case 1: at++; n += 100; break; default: n++; }
        return n;`,
        (x) => (x < 2 ? 0 : 98 + x),
      ],
    },
  });
}

const doublesByValue: Case = {
  area,
  name: "a struct of two doubles by value",
  requires: double.requires,
  async run({ context }): Promise<void> {
    const source = `typedef struct { double re, im; } number;
      kernel void k(number z, global double *out, int n) { out[0] = z.re; out[1] = z.im; out[2] = n; }`;
    const out = new Float64Array(3);
    await runKernel(context, source, { global: singleWorkItem, args: [{ re: 0.1, im: -1e300 }, out, 3] });
    expectEqual(out, [0.1, -1e300, 3]);
  },
};

const independentLanes: Case = {
  area,
  name: "sin of tiny and huge lanes together",
  async run({ context }): Promise<void> {
    const inputs = Float32Array.from(createRange(64, (i) => (i % 3 ? 1e-5 * i : 2 ** (23 + i))));
    const out = inputs.slice();
    const source = "kernel void k(global float4 *p) { p[get_global_id(0)] = sin(p[get_global_id(0)]); }";
    await runKernel(context, source, { global: [inputs.length / 4], args: [out] });
    for (const [i, x] of inputs.entries()) {
      expectTrue(
        Math.abs(getElement(out, i) - Math.sin(x)) <= 4 * computeUlp(float, Math.sin(x)),
        `sin(${x}) is ${out[i]}`,
      );
    }
  },
};

const changingDefines: Case = {
  area,
  name: "one source rebuilt with changing -D",
  async run({ context }): Promise<void> {
    for (const value of [1, 2, 1, 30]) {
      const out = new Int32Array(1);
      await runKernel(context, "kernel void k(global int *p) { *p = N; }", {
        global: singleWorkItem,
        args: [out],
        options: `-D N=${value}`,
      });
      expectEqual(out, [value]);
    }
  },
};
