import { type Context, type KernelArgument, local } from "@ndrange/core";
import { rawArg } from "@ndrange/extensions";
import type { Case } from "../../case.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";
import { createCaseGroup } from "./group.ts";

interface Parameter {
  readonly type: string;
  readonly typed: KernelArgument;
  readonly raw: ArrayBufferView;
  /** The expected value of each member, such as `.x`. */
  readonly members: Readonly<Record<string, number>>;
}

const structs = `
  typedef struct { char c; int i; short s; float2 v; } Padded;
  typedef struct __attribute__((packed)) { int i; char c; float f; } Packed;`;

/** Fills the padding with 0xff, which must not affect the result. */
function packStruct(size: number, fields: Readonly<Record<number, ArrayBufferView>>): Uint8Array {
  const bytes = new Uint8Array(size).fill(0xff);
  for (const [offset, { buffer }] of Object.entries(fields)) bytes.set(new Uint8Array(buffer), Number(offset));
  return bytes;
}

async function checkAllCombinations(context: Context, parameters: readonly Parameter[]): Promise<void> {
  const reads = parameters.flatMap(({ members }, k) => Object.keys(members).map((member) => `p${k}${member}`));
  const program = await context.buildProgram(`${structs}
    kernel void k(global float *out, ${parameters.map(({ type }, k) => `${type} p${k}`).join(", ")}) {
      ${reads.map((read, k) => `out[${k}] = ${read};`).join("\n")}
    }`);
  const expected = parameters.flatMap(({ members }) => Object.values(members));
  for (let rawMask = 0; rawMask < 2 ** parameters.length; rawMask++) {
    const out = new Float32Array(reads.length);
    const args = parameters.map(({ typed, raw }, k) => ((rawMask >> k) & 1 ? rawArg(raw) : typed));
    await launch(program, { global: [1], args: [out, ...args] });
    expectEqual(out, expected, `mix ${rawMask.toString(2)}`);
  }
}

export function createRawArgumentCases(): Case[] {
  const char: Parameter = { type: "char", typed: -3, raw: Int8Array.of(-3), members: { "": -3 } };
  return createCaseGroup("rawArg", ["cl_ndrange_raw_kernel_arg"], {
    "scalars in every mix": (context) =>
      checkAllCombinations(context, [
        { type: "int", typed: -70_000, raw: Int32Array.of(-70_000), members: { "": -70_000 } },
        char,
        { type: "long", typed: 2n ** 40n, raw: BigInt64Array.of(2n ** 40n), members: { "": 2 ** 40 } },
        { type: "ushort", typed: 65_535, raw: Uint16Array.of(65_535), members: { "": 65_535 } },
        { type: "float", typed: 0.5, raw: Float32Array.of(9, 0.5).subarray(1), members: { "": 0.5 } },
      ]),
    "vectors in every mix": (context) =>
      checkAllCombinations(context, [
        { type: "char4", typed: [1, 2, 3, -4], raw: Int8Array.of(1, 2, 3, -4), members: { ".x": 1, ".w": -4 } },
        { type: "int4", typed: [5, 6, 7, 8], raw: Int32Array.of(5, 6, 7, 8), members: { ".y": 6, ".w": 8 } },
        { type: "short2", typed: [-9, 10], raw: Int16Array.of(-9, 10), members: { ".x": -9, ".y": 10 } },
        { type: "float3", typed: [1, 2, 2.5], raw: Float32Array.of(1, 2, 2.5, 99), members: { ".x": 1, ".z": 2.5 } },
      ]),
    "padded and packed structs in every mix": (context) =>
      checkAllCombinations(context, [
        {
          type: "Packed",
          typed: { i: 1000, c: -5, f: 1.25 },
          raw: packStruct(9, { 0: Int32Array.of(1000), 4: Int8Array.of(-5), 5: Float32Array.of(1.25) }),
          members: { ".i": 1000, ".c": -5, ".f": 1.25 },
        },
        char,
        {
          type: "Padded",
          typed: { c: 1, i: 2, s: 3, v: [4, 5] },
          raw: packStruct(24, {
            0: Int8Array.of(1),
            4: Int32Array.of(2),
            8: Int16Array.of(3),
            16: Float32Array.of(4, 5),
          }),
          members: { ".c": 1, ".i": 2, ".s": 3, ".v.x": 4, ".v.y": 5 },
        },
      ]),
    async "the bytes are copied at each launch"(context): Promise<void> {
      const program = await context.buildProgram("kernel void k(global int *out, int v) { out[v] = v + 1; }");
      const out = context.createBuffer({ size: 12 });
      const value = new Int32Array(1);
      const args = [out, rawArg(value)];
      for (const index of [0, 1, 2]) {
        value[0] = index;
        context.queue.launch(program.kernel("k"), { global: [1], args });
      }
      expectEqual(await context.queue.read(out, Int32Array), [1, 2, 3]);
    },
    async "a wrong size, a pointer and what is not bytes are refused"(context): Promise<void> {
      const program = await context.buildProgram("kernel void k(global int *p, local int *q, int v) {}");
      const createRawArgument = (size: number): KernelArgument => rawArg(new Uint8Array(size));
      function createLaunchCall(...args: KernelArgument[]): () => unknown {
        return () => context.queue.launch(program.kernel("k"), { global: [1], args });
      }
      for (const size of [0, 2, 8])
        await expectError(createLaunchCall(null, local(4), createRawArgument(size)), "INVALID_ARG_SIZE", /4 bytes/);
      await expectError(createLaunchCall(createRawArgument(4), local(4), 0), "INVALID_ARG_VALUE", /argument 0/);
      await expectError(createLaunchCall(null, createRawArgument(4), 0), "INVALID_ARG_VALUE", /argument 1/);
      await expectError(() => rawArg(4 as never), "INVALID_ARG_VALUE", /typed array/);
    },
  });
}
