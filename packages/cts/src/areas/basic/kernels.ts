import { local } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { createRange } from "../../support/lists.ts";
import { programCases } from "../../support/programs.ts";

const workItemCount = 40;
const global = [workItemCount];
const createSequence = (from: number): Int32Array => Int32Array.from(createRange(workItemCount, (i) => from + i));

export function createKernelCases(): Case[] {
  return programCases("basic", {
    "a kernel calls a kernel": () => ({
      source: `
        kernel void add(global int *p, int n) { p[get_global_id(0)] += n; }
        kernel void k(global int *p) { add(p, 3); if (get_global_id(0) & 1) add(p, 10); }`,
      global,
      args: [createSequence(0)],
      expected: createRange(workItemCount, (i) => i + 3 + 10 * (i & 1)),
    }),
    "arguments by value": () => ({
      source: `
        typedef struct { char c; float3 v; short list[3]; struct { ulong wide; } inner; } settings;
        kernel void k(global int *p, char c, ushort u, long l, char3 v, settings s) {
          size_t i = get_global_id(0);
          s.list[i % 3] += i;
          p[i] = c + u + (l >> 40) + v.z + s.c + (int)s.v.z + s.list[i % 3] + (s.inner.wide >> 62);
        }`,
      global,
      args: [
        createSequence(0),
        -5,
        65_535,
        -(3n << 40n),
        [1, 2, -7],
        { c: -1, v: [0, 0, 9], list: [10, 20, 30], inner: { wide: 3n << 62n } },
      ],
      expected: createRange(workItemCount, (i) => 65_531 + 10 * (1 + (i % 3)) + i),
    }),
    "a buffer chosen at run time": () => ({
      source: `
        typedef struct { global int *data; int step; } cursor;
        kernel void k(global int *p, global int *a, global int *b, global int *none) {
          size_t i = get_global_id(0);
          cursor cursors[] = { { a, 1 }, { b + 1, 0 }, { none } };
          cursor c = cursors[i % 3];
          global int *q = c.data ? c.data + c.step * i : p + i;
          p[i] = *q + (c.data == a) * 1000;
        }`,
      global,
      args: [createSequence(0), createSequence(100), createSequence(200), null],
      expected: createRange(workItemCount, (i) => [1100 + i, 201][i % 3] ?? i),
    }),
    "local pointers swapped in a loop": () => ({
      source: `
        kernel void k(global int *p, local int *given) {
          local int own[8];
          local int *from = own, *to = given;
          size_t i = get_local_id(0);
          from[i] = p[get_global_id(0)];
          for (int step = 1; step < 8; step *= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            to[i] = from[i] + (i >= step ? from[i - step] : 0);
            local int *spare = from; from = to; to = spare;
          }
          p[get_global_id(0)] = from[i];
        }`,
      global,
      local: [8],
      args: [createSequence(0), local(32)],
      expected: createRange(workItemCount, (i) => (((i & ~7) + i) * ((i & 7) + 1)) / 2),
    }),
    "packed structs in global memory": () => ({
      source: `
        typedef struct __attribute__((packed)) { uchar tag; uint word; } record;
        kernel void k(global record *p) {
          record r = p[get_global_id(0)]; r.word += 0x01010101; p[get_global_id(0)] = r;
        }`,
      global,
      args: [Uint8Array.from(createRange(5 * workItemCount))],
      expected: createRange(5 * workItemCount, (i) => (i % 5 ? i + 1 : i)),
    }),
    "work-item functions take any axis": () => ({
      source: `
        kernel void k(global int *p) {
          uint axis = get_global_id(0) - get_global_offset(0);
          p[axis] = get_global_id(axis) * 1000 + get_global_size(axis) * 100
            + get_local_size(axis) * 10 + get_group_id(axis);
        }`,
      global: [6],
      local: [2],
      offset: [7],
      args: [new Int32Array(6)],
      expected: [7620, 110, 110, 110, 110, 110],
    }),
  });
}
