import type { BufferOptions, Context, DeviceBuffer } from "@ndrange/core";
import { type OnChipPolicy, onChipMemory } from "@ndrange/extensions";
import type { Case } from "../../case.ts";
import { expectEqual, expectError, expectTrue } from "../../support/expect.ts";
import { runKernel } from "../../support/kernel.ts";
import { createRange } from "../../support/lists.ts";
import { createCaseGroup } from "./group.ts";

const extension = "cl_ndrange_on_chip_memory";
const createSequence = (length: number): Int32Array => Int32Array.from(createRange(length));

function createOnChipBuffer(context: Context, policy: OnChipPolicy, options: BufferOptions): DeviceBuffer {
  return context.createBuffer({ access: "read-only", ...options, properties: [onChipMemory(policy)] });
}

/** Checks `out[i] = expression`, where the buffers are `a0`, `a1` and so on. */
async function expectValues(
  context: Context,
  { expression, type = "global const int", items = 64 }: { expression: string; type?: string; items?: number },
  buffers: readonly DeviceBuffer[],
  expected: (i: number) => number,
): Promise<void> {
  const parameters = buffers.map((_, index) => `${type} *a${index}`).join(", ");
  const source = `kernel void k(global int *out, ${parameters}) { int i = get_global_id(0); out[i] = ${expression}; }`;
  const out = new Int32Array(items);
  await runKernel(context, source, { global: [items], args: [out, ...buffers] });
  expectEqual(out, createRange(items).map(expected), expression);
}

export function createOnChipCases(): Case[] {
  return [
    ...createCaseGroup("onChipMemory", ["cl_intel_create_buffer_with_properties"], {
      async "require throws exactly where prefer falls back"(context): Promise<void> {
        for (const options of [{ size: 256 }, { size: 256, access: "read-write" }, { size: 2 ** 24 }] as const) {
          const preferred = createOnChipBuffer(context, "prefer", options);
          preferred.release();
          const createRequiredBuffer = (): DeviceBuffer => createOnChipBuffer(context, "require", options);
          if (!preferred.placement.onChip)
            await expectError(createRequiredBuffer, "INVALID_PROPERTY", /on-chip memory/);
          else expectTrue(createRequiredBuffer().placement.onChip, "require gave ordinary memory");
        }
      },
      async "a small table is on chip if the device lists the extension, and only when asked"(context): Promise<void> {
        const table = createOnChipBuffer(context, "prefer", { data: createSequence(64) });
        expectEqual([table.placement.onChip], [context.device.extensions.includes(extension)], "placement.onChip");
        expectEqual([context.createBuffer({ size: 4, access: "read-only" }).placement.onChip], [false]);
        await expectValues(context, { expression: "a0[63 - i]" }, [table], (i) => 63 - i);
      },
      async "the policy is mandatory"(context): Promise<void> {
        const createWithInvalidPolicy = (): unknown =>
          createOnChipBuffer(context, "always" as OnChipPolicy, { size: 4 });
        await expectError(createWithInvalidPolicy, "INVALID_PROPERTY", /"require" or "prefer"/);
      },
    }),
    ...createCaseGroup("onChipMemory", [extension], {
      async "the host writes, fills, copies and reads it"(context): Promise<void> {
        const { queue } = context;
        const table = createOnChipBuffer(context, "require", { size: 16 });
        queue.fill(table, Int32Array.of(5));
        queue.write(table, Int32Array.of(6), { offset: 4 });
        queue.copy(context.createBuffer({ data: Int32Array.of(7) }), table, { destinationOffset: 8 });
        const expected = [5, 6, 7, 5];
        expectEqual(await queue.read(table, Int32Array), expected);
        await expectValues(context, { expression: "a0[i % 4]" }, [table], (i) => expected[i % 4] ?? 0);
      },
      async "bytes, floats and vectors"(context): Promise<void> {
        const bytes = createOnChipBuffer(context, "require", { data: Uint8Array.from(createRange(67)) });
        await expectValues(context, { expression: "a0[i + 3]", type: "constant uchar" }, [bytes], (i) => i + 3);
        const floats = createOnChipBuffer(context, "require", { data: Float32Array.from(createRange(256)) });
        const kernelOptions = { expression: "dot(a0[i], (float4)(1, 0, 0, 1))", type: "constant float4" };
        await expectValues(context, kernelOptions, [floats], (i) => 8 * i + 3);
      },
      async "sub-buffers and aliases"(context): Promise<void> {
        const table = createOnChipBuffer(context, "require", { data: createSequence(512) });
        const expression = "a0[4 * i] + a1[4 * i] + a1[4 * i + 1] + a1[4 * i + 2] + a1[4 * i + 3]";
        for (const first of [0, 1, 4]) {
          const subBuffer = table.subBuffer({ offset: 4 * first });
          await expectValues(context, { expression }, [table, subBuffer], (i) => 20 * i + 4 * first + 6);
        }
      },
      async "a large launch"(context): Promise<void> {
        const table = createOnChipBuffer(context, "require", { data: createSequence(4096) });
        const kernelOptions = { expression: "a0[i & 4095] + a0[7]", items: 2 ** 17 };
        await expectValues(context, kernelOptions, [table], (i) => (i & 4095) + 7);
        await expectValues(
          context,
          { expression: "a0[i]", items: 4092 },
          [table.subBuffer({ offset: 4 })],
          (i) => i + 1,
        );
      },
      async "a product whose work-items share loads"(context): Promise<void> {
        const source = `kernel void k(global int *out, global const int *a, global const int *b) {
          int x = get_global_id(0), y = get_global_id(1), sum = 0;
          for (int i = 0; i < 32; i++) sum += a[32 * y + i] * b[128 * i + x];
          out[128 * y + x] = sum;
        }`;
        const table = createOnChipBuffer(context, "require", { data: createSequence(4100) });
        for (const first of [0, 1]) {
          const out = new Int32Array(128 * 128);
          const args = [out, table, table.subBuffer({ offset: 4 * first })];
          await runKernel(context, source, { global: [128, 128], args });
          const computeElement = (x: number, y: number): number =>
            createRange(32).reduce((sum, i) => sum + (32 * y + i) * (128 * i + x + first), 0);
          expectEqual(
            out,
            out.map((_, index) => computeElement(index % 128, index >> 7)),
          );
        }
      },
      async "24 buffers in one launch"(context): Promise<void> {
        const tables = createRange(24).map((k) =>
          createOnChipBuffer(context, "require", { data: Int32Array.of(0, 1 << k) }),
        );
        const expression = tables.map((_, k) => `a${k}[i & 1]`).join(" + ");
        await expectValues(context, { expression }, tables, (i) => (i & 1) * (2 ** 24 - 1));
      },
      async "reads past its end that never run"(context): Promise<void> {
        const table = createOnChipBuffer(context, "require", { data: createSequence(4) });
        const kernelOptions = {
          expression: "a0[0].y == 1 ? 9 : a0[50].x + a0[50].y + a0[60].z",
          type: "constant int4",
        };
        await expectValues(context, kernelOptions, [table], () => 9);
      },
    }),
  ];
}
