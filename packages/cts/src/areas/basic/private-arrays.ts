/** Private arrays larger than the 8,192 bytes of variables that WGSL guarantees to a function. */
import type { Case } from "../../case.ts";
import { createRange } from "../../support/lists.ts";
import { programCases } from "../../support/programs.ts";

export function createPrivateArrayCases(): Case[] {
  return programCases("basic", {
    "large private arrays of several types": () => ({
      source: `kernel void k(global int *out, int n) {
        int i = (get_global_id(2) * 6 + get_global_id(1)) * 20 + get_global_id(0);
        float floats[1500]; uchar bytes[9001]; long longs[1100]; short shorts[7];
        for (int j = 0; j < n; j++) {
          floats[j % 1500] = i + j % 1500; bytes[j] = i + j;
          longs[j % 1100] = (long)i << 32 | j % 1100; shorts[j % 7] = -i;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        long wide = longs[i * 3];
        out[i] = (int)floats[1499 - i] + bytes[9000 - i * 2] + (int)(wide >> 32) + (int)wide + shorts[i % 7];
      }`,
      global: [20, 6, 3],
      local: [5, 2, 1],
      args: [new Int32Array(360), 9001],
      expected: createRange(360, (i) => 1499 + ((9000 - i) & 255) + 3 * i),
    }),
    "large private arrays in a launch that needs over 256 MiB for them": () => ({
      source: `kernel void k(global int *out, int step) {
        int i = get_global_id(1) * 100 + get_global_id(0), own[4096];
        for (int j = i % step; j < 4096; j += step) own[j] = i + j;
        out[i] = own[i % step + i % 2 * step] - i % step;
      }`,
      global: [100, 180],
      args: [new Int32Array(18_000), 2000],
      expected: createRange(18_000, (i) => i + (i % 2) * 2000),
    }),
  });
}
