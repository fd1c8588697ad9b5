/**
 * Accesses that a GPU backend rearranges in a large launch: conflicts between local memory's banks, and sparse rows.
 */
import { local } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { createRange } from "../../support/lists.ts";
import { programCases } from "../../support/programs.ts";

const tileSide = 32;
const scanLength = 128;
/** Rows of every length and alignment, with empty and reversed ones. The last ends with its buffers. */
const rowBounds = [...createRange(96, (row) => [row % 7, (row % 7) + (row % 13) - 1]), [2, 19]];
const rowValues = createRange(19, (index) => 3 * index + 1);

/** Depends on the order of the elements, and on the final value of the loop's counter. */
function hashRow([start = 0, end = 0]: readonly number[]): number {
  const hash = rowValues.slice(start, Math.max(0, end)).reduce((sum, value) => Math.imul(sum, 31) + value, 0);
  return (hash + Math.max(start, end)) | 0;
}

export function createAccessPatternCases(): Case[] {
  return programCases("basic", {
    "columns of local arrays": () => ({
      source: `kernel void k(global int *out, local int *words) {
        local long longs[32][32];
        local uchar bytes[32][128];
        int x = get_local_id(0), first = get_group_id(0) * 1024;
        for (int y = 0; y < 32; y++) {
          words[y * 32 + x] = first + y * 32 + x;
          longs[y][x] = upsample(y, (uint)x);
          bytes[x][y] = x;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int y = 0; y < 32; y++) {
          long pair = longs[x][y];
          int old = atomic_add(&words[x * 32 + y], bytes[x][y] - (int)(pair >> 32) + (int)pair - y);
          out[first + y * 32 + x] = old + words[x * 32 + y];
        }
      }`,
      global: [4 * tileSide],
      local: [tileSide],
      args: [new Int32Array(4096), local(4096)],
      expected: createRange(4096, (i) => 2 * ((i & -1024) + (i % tileSide) * tileSide + ((i >> 5) % tileSide))),
    }),
    "a scan with strides through local memory": () => ({
      source: `kernel void k(global int *out) {
        local int tree[${scanLength}];
        int id = get_local_id(0), first = get_group_id(0) * ${scanLength};
        vstore2((int2)(first + 2 * id, first + 2 * id + 1), id, tree);
        for (int stride = 1; stride < ${scanLength}; stride *= 2) {
          barrier(CLK_LOCAL_MEM_FENCE);
          int index = 2 * stride * (id + 1) - 1;
          if (index < ${scanLength}) tree[index] += tree[index - stride];
        }
        for (int stride = ${scanLength / 4}; stride > 0; stride /= 2) {
          barrier(CLK_LOCAL_MEM_FENCE);
          int index = 2 * stride * (id + 1) - 1;
          if (index + stride < ${scanLength}) tree[index + stride] += tree[index];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        vstore2(vload2(id, tree), id, out + first);
      }`,
      global: [2 * scanLength],
      local: [scanLength / 2],
      args: [new Int32Array(4 * scanLength)],
      expected: createRange(4 * scanLength, (i) => (((i % scanLength) + 1) * (2 * i - (i % scanLength))) / 2),
    }),
    "loops over sparse rows": () => ({
      source: `#define HASH_ROW(Counter, test) ({ \\
        uint hash = 0; Counter j = row.x; \\
        for (; test; j++) hash = hash * 31 + values[j] + columns[j] - j; \\
        hash + j; })
      kernel void k(global int *out, global const int2 *rows, global const uchar *columns, global const int *values) {
        int2 row = rows[get_global_id(0)];
        uint signed_hash = HASH_ROW(int, j < row.y), inclusive_hash = HASH_ROW(int, j <= row.y - 1);
        uint end = max(row.x, row.y), hash = 0, j = row.x;
        for (; j < end; j++) hash = hash * 31 + values[j];
        out[get_global_id(0)] = signed_hash == inclusive_hash && signed_hash == hash + j ? signed_hash : -1;
      }`,
      global: [rowBounds.length],
      args: [
        new Int32Array(rowBounds.length),
        Int32Array.from(rowBounds.flat()),
        Uint8Array.from(rowValues.keys()),
        Int32Array.from(rowValues),
      ],
      expected: rowBounds.map(hashRow),
    }),
  });
}
