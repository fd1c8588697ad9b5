import type { BufferProperty, Context, DeviceBuffer } from "@ndrange/core";
import { bufferLocation, memoryChannel } from "@ndrange/extensions";
import type { Case } from "../../case.ts";
import { expectEqual, expectError, expectTrue } from "../../support/expect.ts";
import { launch, runKernel } from "../../support/kernel.ts";
import { createRange } from "../../support/lists.ts";
import { createCaseGroup } from "./group.ts";

const channelExtension = "cl_intel_mem_channel_property";
const locationExtension = "cl_intel_mem_alloc_buffer_location";

function createBuffer(context: Context, properties: unknown): DeviceBuffer {
  return context.createBuffer({ size: 64, properties: properties as BufferProperty[] });
}

export function createBufferPropertyCases(): Case[] {
  return [
    ...createCaseGroup("properties", ["cl_intel_create_buffer_with_properties", channelExtension, locationExtension], {
      async "are returned as given"(context): Promise<void> {
        const properties = [bufferLocation(context.device.memory.partitions[0].id), memoryChannel(3)];
        for (const list of [properties, properties.toReversed(), []]) {
          const passed = [...list];
          const buffer = createBuffer(context, passed);
          passed.length = 0;
          expectEqual(buffer.properties, list, "properties");
        }
        expectEqual(createBuffer(context, undefined).properties, []);
      },
      async "a sub-buffer has none, and lies where its parent does"(context): Promise<void> {
        const parent = createBuffer(context, [memoryChannel(1)]);
        const subBuffer = parent.subBuffer({ offset: 16 });
        expectEqual(subBuffer.properties, []);
        expectEqual(Object.entries(subBuffer.placement).flat(), Object.entries(parent.placement).flat(), "placement");
      },
      async "unknown and repeated ones are refused"(context): Promise<void> {
        const expectRejected = (list: unknown, pattern: RegExp): Promise<unknown> =>
          expectError(() => createBuffer(context, list), "INVALID_PROPERTY", pattern);
        await expectRejected([{ name: "colour", value: 1 }], /properties\[0\] is "colour"/);
        await expectRejected([memoryChannel(1), null], /properties\[1\] is null/);
        await expectRejected(memoryChannel(1), /must be an array/);
        await expectRejected([memoryChannel(1), memoryChannel(1)], /memoryChannel is given twice/);
      },
      async "host extensions define no macro"(context): Promise<void> {
        const names = context.device.extensions.filter((name) => /^cl_(intel_mem|ndrange|khr_command)/.test(name));
        const checks = names.map((name) => `#ifdef ${name}\n++*defined;\n#endif\n`).join("");
        const defined = new Int32Array(1);
        await runKernel(context, `kernel void k(global int *defined) {\n${checks}}`, { global: [1], args: [defined] });
        expectEqual(defined, [0]);
      },
    }),
    ...createCaseGroup("memoryChannel", [channelExtension], {
      async "any channel is accepted and holds data"(context): Promise<void> {
        const program = await context.buildProgram(`kernel void add(global int *sum, global const int *x) {
          sum[get_global_id(0)] += x[get_global_id(0)]; }`);
        const data = Int32Array.from(createRange(1024));
        for (const channel of [0, 1, 7, 8, 1000]) {
          const sum = context.createBuffer({ size: data.byteLength, properties: [memoryChannel(channel)] });
          const x = context.createBuffer({ data, properties: [memoryChannel(channel + 1)] });
          await launch(program, { global: [data.length], args: [sum, x] });
          expectEqual(await context.queue.read(sum, Int32Array), data);
          const count = context.device.memory.channels;
          expectEqual([sum.placement.channel], [count > 0 ? channel % count : undefined], "placement.channel");
          for (const buffer of [sum, x]) buffer.release();
        }
      },
      async "what is no channel is refused"(context): Promise<void> {
        for (const channel of [-1, 1.5, Number.NaN]) {
          await expectError(() => createBuffer(context, [memoryChannel(channel)]), "INVALID_PROPERTY", /whole number/);
        }
      },
    }),
    ...createCaseGroup("bufferLocation", [locationExtension], {
      async "each listed partition holds data, and the first is the default"(context): Promise<void> {
        const { partitions } = context.device.memory;
        for (const { id } of partitions) {
          const buffer = context.createBuffer({ data: Int32Array.of(id, 7), properties: [bufferLocation(id)] });
          expectTrue(buffer.placement.location === id, `the buffer is not in partition ${id}`);
          expectEqual(await context.queue.read(buffer, Int32Array), [id, 7]);
        }
        expectEqual([createBuffer(context, []).placement.location], [partitions[0].id], "the default location");
      },
      async "an unlisted partition is refused"(context): Promise<void> {
        const id = Math.max(...context.device.memory.partitions.map(({ id }) => id)) + 1;
        await expectError(() => createBuffer(context, [bufferLocation(id)]), "INVALID_PROPERTY", /partitions are/);
      },
    }),
  ];
}
