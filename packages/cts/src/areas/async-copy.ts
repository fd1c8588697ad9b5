import { local } from "@ndrange/core";
import type { Case } from "../case.ts";
import { expectEqual } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { createRange } from "../support/lists.ts";
import { formatTypeName, getTestedWidths, type ScalarType, scalarTypes } from "../support/types.ts";

const groupCount = 3;
/** Deliberately not a multiple of the work-group size. */
const elementCount = 21;
const stride = 2;

/** Each group gathers every other element, reverses them, and writes them out both contiguously and strided. */
function createKernelSource(type: string): string {
  return `kernel void test(global const ${type} *in, global ${type} *packed, global ${type} *scattered,
      local ${type} *a) {
    local ${type} b[${elementCount}];
    size_t first = get_group_id(0) * ${elementCount};
    prefetch(in + first, ${elementCount});
    event_t events[2];
    events[0] = async_work_group_strided_copy(a, in + first * ${stride}, ${elementCount}, ${stride}, 0);
    wait_group_events(1, events);
    for (int i = get_local_id(0); i < ${elementCount} && get_local_id(1) == 0; i += get_local_size(0)) {
      for (int k = 0; k < sizeof *a; k++) ((local char *)(b + i))[k] = ((local char *)(a + ${elementCount - 1} - i))[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    events[0] = async_work_group_strided_copy(scattered + first * ${stride}, b, ${elementCount}, ${stride}, 0);
    events[1] = async_work_group_copy(a, in + first, ${elementCount}, 0);
    wait_group_events(2, events);
    event_t event = async_work_group_copy(packed + first, a, ${elementCount}, 0);
    wait_group_events(1, &event);
  }`;
}

function createCopyCase(type: ScalarType): Case {
  return {
    area: "async_copy",
    name: `copy and strided copy ${type.name}`,
    requires: type.requires,
    async run({ context, mode }): Promise<void> {
      for (const width of getTestedWidths(mode, [type.kind === "unsigned" ? 3 : 1])) {
        const size = (type.bits / 8) * (width === 3 ? 4 : width);
        // No byte is 0 or large, so every float is a normal number.
        const input = Uint8Array.from(createRange(groupCount * elementCount * stride * size, (i) => (i % 101) + 1));
        const [packed, scattered] = [new Uint8Array(input.length / stride), new Uint8Array(input.length)];
        const args = [input, packed, scattered, local(elementCount * size)];
        await runKernel(context, createKernelSource(formatTypeName(type, width)), {
          global: [4 * groupCount, 2],
          local: [4, 2],
          args,
        });

        const expected = new Uint8Array(input.length);
        for (const i of createRange(groupCount * elementCount)) {
          const from = (i + elementCount - 1 - 2 * (i % elementCount)) * stride * size;
          expected.set(input.subarray(from, from + size), i * stride * size);
        }
        expectEqual(scattered, expected, `scattered bytes at width ${width}`);
        expectEqual(packed, input.subarray(0, packed.length), `packed bytes at width ${width}`);
      }
    },
  };
}

export function createAsyncCopyCases(): Case[] {
  return scalarTypes.map(createCopyCase);
}
