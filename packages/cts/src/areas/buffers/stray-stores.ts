/** A store outside its memory object never lands, and fails its own launch with its line. */
import type { CommandEvent, Context, DeviceBuffer, Kernel } from "@ndrange/core";
import { createCommandBuffer } from "@ndrange/extensions";
import type { Case } from "../../case.ts";
import { expectEqual, expectTrue } from "../../support/expect.ts";
import { getLargeItemCount } from "../../support/large-launch.ts";
import { createRange } from "../../support/lists.ts";

const marginLength = 64;
const marginValue = 77;

/** A sub-buffer of ints, with a margin of its parent on each side. */
interface GuardedBuffer {
  readonly buffer: DeviceBuffer;
  expectMarginsIntact(): Promise<void>;
}

function createGuardedBuffer(context: Context, length: number): GuardedBuffer {
  const parent = context.createBuffer({ data: new Int32Array(length + 2 * marginLength).fill(marginValue) });
  const buffer = parent.subBuffer({ offset: 4 * marginLength, size: 4 * length });
  return {
    buffer,
    async expectMarginsIntact(): Promise<void> {
      // What a failed launch was to write is unreadable until it is overwritten.
      context.queue.fill(buffer, Int32Array.of(marginValue));
      const contents = await context.queue.read(parent, Int32Array);
      expectEqual(contents, new Int32Array(contents.length).fill(marginValue), "the parent");
    },
  };
}

/** `statement` is on line 3 of stray.cl. */
async function buildKernel(
  context: Context,
  statement: string,
  parameters = "global int *p, int shift",
): Promise<Kernel> {
  const source = `kernel void k(${parameters}) {\nint i = get_global_id(0);\n${statement}\n}`;
  return (await context.buildProgram(source, { name: "stray.cl" })).kernel("k");
}

async function expectFault(event: CommandEvent): Promise<void> {
  const message = await event.wait().then(() => "no error", String);
  expectTrue(message.includes("stray.cl:3:"), `expected an error at stray.cl:3, but got ${message}`);
}

const faultyStatements: Readonly<Record<string, string>> = {
  "a store": "p[i + shift] = i;",
  "an atomic": "atomic_add(p + i + shift, 1);",
  "a byte": "((global char *)p)[4 * (i + shift)] = 1;",
  "a vector": "if (i % 4 == 0) vstore4((int4)(i), 0, p + i + shift);",
  "a local array": "local int t[64]; t[i % 64 + shift] = i; barrier(CLK_LOCAL_MEM_FENCE); p[i] = t[1];",
  "a private array": "int own[8] = {0}; own[i % 8 + shift] = i; p[i] = own[i / 8 % 8];",
};

const scenarios: Readonly<Record<string, (context: Context) => Promise<void>>> = {
  async "more buffers than a GPU has bindings"(context) {
    const names = createRange(40, (index) => `p${index}`);
    const statement = names.map((name) => `${name}[${name === "p7" ? "shift" : "0"}] = 1;`).join(" ");
    const kernel = await buildKernel(context, statement, `${names.map((name) => `global int *${name}`)}, int shift`);
    const guarded = names.map(() => createGuardedBuffer(context, 4));
    // This index lies in the margin of the next allocation, if a device copies them into one.
    const args = [...guarded.map(({ buffer }) => buffer), marginLength + 20];
    await expectFault(context.queue.launch(kernel, { global: [1], args }));
    for (const { expectMarginsIntact } of guarded) await expectMarginsIntact();
  },

  async "only the faulty launches of a queue fail"(context) {
    const kernel = await buildKernel(context, "p[i + shift] = i;");
    const launches = [0, 1, 0, -1, 0].map((shift) => {
      const guarded = createGuardedBuffer(context, 8);
      return {
        shift,
        guarded,
        event: context.queue.launch(kernel, { global: [8], args: [guarded.buffer, shift] }),
      };
    });
    for (const { shift, guarded, event } of launches) {
      await (shift === 0 ? event.wait() : expectFault(event));
      if (shift === 0) expectEqual(await context.queue.read(guarded.buffer, Int32Array), createRange(8));
      await guarded.expectMarginsIntact();
    }
  },

  async "each replay of a command buffer is checked"(context) {
    const kernel = await buildKernel(context, "p[*index] = 1;", "global int *p, global const int *index");
    const { buffer, expectMarginsIntact } = createGuardedBuffer(context, 8);
    const index = context.createBuffer({ size: 4 });
    const commands = createCommandBuffer(context);
    commands.launch(kernel, { global: [1], args: [buffer, index] });
    commands.finalize();
    for (const value of [7, 8, 0, -1]) {
      context.queue.write(index, Int32Array.of(value));
      const event = commands.replay(context.queue);
      await (value >= 0 && value < 8 ? event.wait() : expectFault(event));
      await expectMarginsIntact();
    }
  },
};

function createStatementCase([name, statement]: [string, string]): Case {
  return {
    area: "buffers",
    name: `stray stores: ${name}`,
    async run({ context }): Promise<void> {
      const kernel = await buildKernel(context, statement);
      for (const length of [64, getLargeItemCount(context)]) {
        const { buffer, expectMarginsIntact } = createGuardedBuffer(context, length);
        for (const shift of [0, 1, -1]) {
          const event = context.queue.launch(kernel, { global: [length], local: [64], args: [buffer, shift] });
          await (shift === 0 ? event.wait() : expectFault(event));
          await expectMarginsIntact();
        }
      }
    },
  };
}

export function createStrayStoreCases(): Case[] {
  return [
    ...Object.entries(faultyStatements).map(createStatementCase),
    ...Object.entries(scenarios).map(
      ([name, run]): Case => ({ area: "buffers", name: `stray stores: ${name}`, run: ({ context }) => run(context) }),
    ),
  ];
}
