import type { Case, CaseEnvironment } from "../case.ts";
import { expectEqual, expectTrue } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { createRange, getElement } from "../support/lists.ts";
import { programCases } from "../support/programs.ts";
import { createRandomSource } from "../support/random.ts";
import { castToType, clamp, integerTypes, type ScalarType } from "../support/types.ts";

const area = "atomics";
const groupSize = 40;

type Space = "global" | "local";
type Update = (oldValue: bigint, operand: bigint) => bigint;

/** Each entry is the function name, its arguments after the pointer, and the value that it stores. */
const updates: readonly (readonly [string, string, Update])[] = [
  ["add", ", v", (oldValue, v) => oldValue + v],
  ["sub", ", v", (oldValue, v) => oldValue - v],
  ["inc", "", (oldValue) => oldValue + 1n],
  ["dec", "", (oldValue) => oldValue - 1n],
  ["xchg", ", v", (_, v) => v],
  ["cmpxchg", ", 5, v", (oldValue, v) => (oldValue === 5n ? v : oldValue)],
  ["min", ", v", (oldValue, v) => clamp(oldValue, -(2n ** 64n), v)],
  ["max", ", v", (oldValue, v) => clamp(oldValue, v, 2n ** 64n)],
  ["and", ", v", (oldValue, v) => oldValue & v],
  ["or", ", v", (oldValue, v) => oldValue | v],
  ["xor", ", v", (oldValue, v) => oldValue ^ v],
];

export function createAtomicCases(): Case[] {
  const spaces: Space[] = ["global", "local"];
  const byType = integerTypes
    .filter(({ bits }) => bits >= 32)
    .flatMap((type) =>
      spaces.map((space) => ({
        area,
        name: `${space} ${type.name}`,
        requires: ["base", "extended"].map(
          (set) => `cl_khr_${type.bits === 64 ? "int64" : `${space}_int32`}_${set}_atomics`,
        ),
        run: (environment: CaseEnvironment) => checkContendedAtomics(environment, type, space),
      })),
    );
  return [...byType, ...createIdiomCases()];
}

/** Two thirds of the work-items apply each operation to one location, and record the old value. */
async function checkContendedAtomics(
  { context, mode }: CaseEnvironment,
  type: ScalarType,
  space: Space,
): Promise<void> {
  const workItemCount = groupSize * (space === "local" ? 1 : mode === "full" ? 2000 : 50);
  const random = createRandomSource(1);
  const wrap = (value: bigint): bigint => BigInt(castToType(type, value));
  const operands = createRange(workItemCount, () =>
    wrap((BigInt(random.drawUint32()) << 32n) | BigInt(random.drawUint32())),
  );
  const prefix = type.bits === 64 || type.kind === "unsigned" ? "atom" : "atomic";
  const cells = space === "local" ? "shared" : "cells";
  const calls = updates.map(
    ([name, rest], j) => `seen[${j * workItemCount} + i] = ${prefix}_${name}(${cells} + ${j}${rest});`,
  );
  const source = `
    #pragma OPENCL EXTENSION cl_khr_${type.bits === 64 ? "int64" : `${space}_int32`}_base_atomics : enable
    kernel void k(global long *last, global ${type.name} *cells, global const long *operands, global long *seen) {
      local ${type.name} shared[${updates.length}];
      size_t i = get_global_id(0);
      ${type.name} v = operands[i];
      if (get_local_id(0) < ${updates.length}) shared[get_local_id(0)] = 5;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i % 3) { ${calls.join("\n")} }
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i < ${updates.length}) last[i] = shared[i];
    }`;
  const [last, observed] = [new BigInt64Array(updates.length), new BigInt64Array(updates.length * workItemCount)];
  const inGlobal =
    type.bits === 64 ? new BigInt64Array(updates.length).fill(5n) : new Int32Array(updates.length).fill(5);
  const args = [last, inGlobal, BigInt64Array.from(operands), observed];
  await runKernel(context, source, { global: [workItemCount], local: [groupSize], args });

  // Whatever the execution order, each stored value is either the next old value observed or the final value.
  const active = createRange(workItemCount).filter((i) => i % 3);
  const sortValues = (values: bigint[]): BigInt64Array => BigInt64Array.from(values).sort();
  for (const [j, [name, , update]] of updates.entries()) {
    const getOldValue = (i: number): bigint => wrap(getElement(observed, j * workItemCount + i));
    const final = wrap(BigInt(getElement<bigint | number>(space === "local" ? last : inGlobal, j)));
    const stored = active.map((i) => wrap(update(getOldValue(i), getElement(operands, i))));
    expectEqual(
      sortValues([...active.map(getOldValue), final]),
      sortValues([5n, ...stored]),
      `${name}: the sorted values seen`,
    );
    expectTrue(getElement(observed, j * workItemCount) === 0n, `${name}: a work-item that was masked off took part`);
  }
}

function createIdiomCases(): Case[] {
  return programCases(area, {
    "histogram with colliding lanes": () => ({
      source: "kernel void k(global int *bins) { atomic_inc(bins + get_global_id(0) * get_global_id(0) % 4); }",
      global: [4000],
      args: [new Int32Array(4)],
      expected: [2000, 2000, 0, 0],
    }),
    "float sum by compare and exchange": () => ({
      source: `kernel void k(volatile global int *sum) {
        int old;
        do old = atomic_or(sum, 0); while (atomic_cmpxchg(sum, old, as_int(as_float(old) + 0.5f)) != old);
      }`,
      global: [500],
      args: [new Float32Array(1)],
      expected: [250],
    }),
    "exchange of a float": () => ({
      source: "kernel void k(global float *p) { p[1] = atomic_xchg(p, 1.5f); }",
      global: [1],
      args: [Float32Array.of(-2, 0)],
      expected: [1.5, -2],
    }),
  });
}
