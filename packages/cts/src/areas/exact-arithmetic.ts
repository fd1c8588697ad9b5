/**
 * The operations that IEEE 754 fixes to the bit, on operands that are hard to round. No case requires `cl_khr_fp64`,
 * since a device with `double` in software provides it to any program that names it.
 */
import type { Context, Program } from "@ndrange/core";
import { type Case, Skip } from "../case.ts";
import { expectEqual, expectTrue, formatValue } from "../support/expect.ts";
import { launch } from "../support/kernel.ts";
import { createRange, getElement } from "../support/lists.ts";
import { createRandomSource, type RandomSource } from "../support/random.ts";
import { computePowerOfTwo, double, type Format, float, nextafter } from "./math-brute-force/format.ts";
import { fma, rint } from "./math-brute-force/reference/exact.ts";

const area = "exact_arithmetic";

type Operands = readonly [a: number, b: number, c: number];
/** Returns undefined where OpenCL allows any result. */
type Reference = (...operands: Operands) => number | undefined;

const truncateInRange = (a: number, minimum: number, limit: number): number | undefined =>
  a >= minimum && a < limit ? Math.trunc(a) + 0 : undefined;
const getBits = (a: number): bigint => getElement(new BigInt64Array(Float64Array.of(a).buffer), 0);
const convertBits = (a: number, convert: (bits: bigint) => bigint): number | undefined =>
  Number.isNaN(a) ? undefined : Number(convert(getBits(a)));

const doubleOperations: Readonly<Record<string, Reference>> = {
  "a + b": (a, b) => a + b,
  "a - b": (a, b) => a - b,
  "a * b": (a, b) => a * b,
  "a / b": (a, b) => a / b,
  "sqrt(a)": (a) => Math.sqrt(a),
  "sqrt(a * a + 0.0 * c)": (a, _, c) => Math.sqrt(a * a + 0 * c),
  "fma(a, b, c)": (a, b, c) => fma(a, b, c, double),
  "-fabs(a)": (a) => -Math.abs(a),
  "floor(a)": (a) => Math.floor(a),
  "ceil(a)": (a) => Math.ceil(a),
  "trunc(a)": (a) => Math.trunc(a),
  "rint(a)": (a) => rint(a),
  "(a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b)": (a, b) =>
    Number(a < b) + 2 * Number(a <= b) + 4 * Number(a === b) + 8 * Number(a !== b),
  "(float)a": (a) => (Math.abs(a) < float.minNormal ? undefined : Math.fround(a)),
  "(int)a": (a) => truncateInRange(a, -(2 ** 31), 2 ** 31),
  "(uint)a": (a) => truncateInRange(a, 0, 2 ** 32),
  "(long)a": (a) => truncateInRange(a, -(2 ** 63), 2 ** 63),
  "(ulong)a": (a) => truncateInRange(a, 0, 2 ** 64),
  "as_long(a)": (a) => convertBits(a, (bits) => bits),
  "as_ulong(a)": (a) => convertBits(a, (bits) => BigInt.asUintN(64, bits)),
  "as_long(a) >> 7": (a) => convertBits(a, (bits) => bits >> 7n),
  "(int)as_long(a)": (a) => convertBits(a, (bits) => BigInt.asIntN(32, bits)),
};

/** A device may flush subnormal floats. */
const floatOperations: Readonly<Record<string, Reference>> = {
  "fma(a, b, c)": (a, b, c) => {
    const result = fma(a, b, c, float);
    return [a, b, c, result].some((x) => x !== 0 && Math.abs(x) <= float.minNormal) ? undefined : result;
  },
};

export function createExactArithmeticCases(): Case[] {
  return [createOperationCase(double, doubleOperations), createOperationCase(float, floatOperations), ...languageCases];
}

/** Long runs of equal bits make carries, ties and cancellation likely. */
function drawSignificand(random: RandomSource, { precision }: Format): number {
  const flipProbability = random.pick([0.02, 0.1, 0.5]);
  let [significand, bit] = [1, random.drawBelow(2)];
  for (let count = 1; count < precision; count++) {
    if (random.drawFraction() < flipProbability) bit ^= 1;
    significand = 2 * significand + bit;
  }
  return significand / 2 ** (precision - 1);
}

function drawNumber(random: RandomSource, format: Format): number {
  const { maxExponent, precision, minSubnormal, minNormal, maxFinite } = format;
  const sign = random.pick([1, -1]);
  if (random.drawBelow(12) === 0) return sign * random.pick([0, 1, minSubnormal, minNormal, maxFinite, Infinity, NaN]);
  const center = random.pick([0, 0, 0, 0, maxExponent, -maxExponent, maxExponent >> 1, -maxExponent >> 1]);
  const spread = random.pick([2, precision + 12]);
  const exponent = Math.min(center + random.drawBelow(2 * spread + 1) - spread, maxExponent);
  return format.round(sign * drawSignificand(random, format) * computePowerOfTwo(exponent));
}

function drawOperands(random: RandomSource, format: Format): Operands {
  const drawNear = (x: number): number =>
    random.pick([drawNumber(random, format), drawNumber(random, format), x, nextafter(x, 0, format)]);
  const a = drawNumber(random, format);
  const b = random.drawBelow(2) === 0 ? drawNear(-a) : drawNumber(random, format);
  return [a, b, drawNear(format.round(-a * b))];
}

async function buildOrSkip(context: Context, source: string): Promise<Program> {
  return context.buildProgram(source).catch((error) => {
    throw /requires cl_khr_fp64/.test(String(error)) ? new Skip("needs double") : error;
  });
}

function createOperationCase(format: Format, operations: Readonly<Record<string, Reference>>): Case {
  const entries = Object.entries(operations);
  const source = `#pragma OPENCL FP_CONTRACT OFF
    kernel void k(global const ${format.name} *in, global ${format.name} *out) {
      size_t i = get_global_id(0);
      ${format.name} a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
      ${entries.map(([code], column) => `out[${entries.length} * i + ${column}] = ${code};`).join("\n")}
    }`;
  return {
    area,
    name: format.name,
    async run({ context, mode }): Promise<void> {
      const program = await buildOrSkip(context, source);
      const random = createRandomSource(format.precision);
      const rows = createRange(mode === "full" ? 2 ** 18 : 2 ** 11, () => drawOperands(random, format));
      const out = new format.array(rows.length * entries.length);
      const operands = new format.array(3 * rows.length);
      operands.set(rows.flat());
      await launch(program, { global: [rows.length], args: [operands, out] });
      for (const [i, row] of rows.entries()) {
        for (const [column, [code, reference]] of entries.entries()) {
          const [actual, expected] = [out[i * entries.length + column], reference(...row)];
          if (expected === undefined || Object.is(actual, expected)) continue;
          const subject = `${code} of ${row.map(formatValue).join(", ")}`;
          throw new Error(`${subject} is ${formatValue(actual)}, but should be ${formatValue(expected)}`);
        }
      }
    },
  };
}

const languageCases: readonly Case[] = [
  {
    area,
    name: "a program that names double has its literals and limits",
    async run({ context }): Promise<void> {
      const source = `typedef struct { char tag; double value; } Entry;
        constant double table[] = { 0.1, M_PI, DBL_MAX };
        kernel void k(global double *out, double scale) {
          local Entry entries[4];
          int i = get_local_id(0);
          entries[i].value = i < 3 ? table[i] : sizeof(1.0) * scale;
          for (double x = scale; x < 1; x *= 4) barrier(CLK_LOCAL_MEM_FENCE);
          out[i] = entries[3 - i].value;
        }`;
      const out = new Float64Array(4);
      await launch(await buildOrSkip(context, source), { global: [4], local: [4], args: [out, 0.1] });
      expectEqual(out, [8 * 0.1, Number.MAX_VALUE, Math.PI, 0.1]);
    },
  },
  {
    area,
    name: "any other has double literals only with cl_khr_fp64",
    async run({ context }): Promise<void> {
      const source = `#ifdef cl_khr_fp64
        #define EXPECTED_SIZE 8
        #else
        #define EXPECTED_SIZE 4
        #define DBL_MAX FLT_MAX
        #endif
        kernel void k(global int *out) { *out = sizeof(1.0) == EXPECTED_SIZE && sizeof(DBL_MAX) == EXPECTED_SIZE; }`;
      const out = new Int32Array(1);
      await launch(await context.buildProgram(source), { global: [1], args: [out] });
      expectTrue(out[0] === 1, "the size of 1.0 or of DBL_MAX contradicts the macro cl_khr_fp64");
    },
  },
];
