import { type Context, type DeviceBuffer, type Kernel, local } from "@ndrange/core";
import { type CommandBuffer, createCommandBuffer } from "@ndrange/extensions";
import type { Case } from "../../case.ts";
import { expectEqual, expectError } from "../../support/expect.ts";
import { createCaseGroup } from "./group.ts";

/** `append` appends a decimal digit, so a buffer's value records which launches ran, and in what order. */
const source = `
  kernel void append(global int *x, int digit) { x[get_global_id(0)] = 10 * x[get_global_id(0)] + digit; }
  kernel void slow(global int *x, int digit) {
    int steps = 0;
    for (uint n = 27 + x[1]; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
    x[0] = 10 * x[0] + digit + steps - 111;
  }
  kernel void mixed(global int *x, int2 v, int w, local int *spare) { x[0] = v.x + v.y; x[1] = w; }
  kernel void say(global int *x) { printf("%d;", x[0]); }`;

interface Fixture {
  readonly context: Context;
  readonly commands: CommandBuffer;
  readonly x: DeviceBuffer;
  getKernel(name: string): Kernel;
  /** Records a launch of `append` on `x`. */
  append(digit: number, name?: string): ReturnType<CommandBuffer["launch"]>;
  expectContents(buffer: DeviceBuffer, ...values: number[]): Promise<void>;
}

function wrapWithFixture(run: (fixture: Fixture) => Promise<void>): (context: Context) => Promise<void> {
  return async (context) => {
    const program = await context.buildProgram(source);
    const commands = createCommandBuffer(context);
    const x = context.createBuffer({ size: 8 });
    await run({
      context,
      commands,
      x,
      getKernel: (name) => program.kernel(name),
      append: (digit, name = "append") => commands.launch(program.kernel(name), { global: [1], args: [x, digit] }),
      expectContents: async (buffer, ...values) => expectEqual(await context.queue.read(buffer, Int32Array), values),
    });
  };
}

export function createCommandBufferCases(): Case[] {
  return [...createReplayCases(), ...createUpdateCases()];
}

function createReplayCases(): Case[] {
  return createCaseGroup("command buffer", ["cl_khr_command_buffer"], {
    "recording runs nothing, and each replay runs all in order": wrapWithFixture(async (fixture) => {
      const { context, commands, x, append, expectContents } = fixture;
      const y = context.createBuffer({ size: 8 });
      const pattern = Int32Array.of(1);
      commands.fill(x, pattern, { size: 4 });
      append(2, "slow");
      commands.barrier();
      append(3);
      commands.copy(x, y, { size: 4, destinationOffset: 4 });
      commands.launch(fixture.getKernel("append"), { global: [1], args: [y, 4] });
      commands.finalize();
      pattern[0] = 9;
      await expectContents(x, 0, 0);
      commands.replay();
      commands.replay();
      await expectContents(y, 44, 123);
    }),
    "a replay is one command of any queue": wrapWithFixture(
      async ({ context, commands, x, getKernel, append, expectContents }) => {
        append(2, "slow");
        append(3);
        commands.finalize();
        const before = context.queue.launch(getKernel("slow"), { global: [1], args: [x, 1] });
        const event = commands.replay(context.createQueue({ outOfOrder: true }), { waitFor: [before] });
        context.queue.launch(getKernel("append"), { global: [1], args: [x, 4], waitFor: [event] });
        await expectContents(x, 1234, 0);
        expectEqual([event.status], ["complete"]);
      },
    ),
    "an empty one completes": wrapWithFixture(async ({ commands, x, getKernel, expectContents }) => {
      commands.launch(getKernel("append"), { global: [0], args: [x, 1] }).update({ digit: 2 });
      commands.finalize();
      await commands.replay().wait();
      await expectContents(x, 0, 0);
    }),
    "a bad command is refused as it is recorded": wrapWithFixture(async ({ commands, x, append, expectContents }) => {
      await expectError(() => append(1.5), "INVALID_ARG_VALUE", /digit/);
      await expectError(() => commands.fill(x, new Uint8Array(3)), "INVALID_SIZE");
      await expectError(() => commands.copy(x, x), "MEM_COPY_OVERLAP");
      await expectError(() => commands.fill(x, Int32Array.of(1), { waitFor: [] } as never), "INVALID_VALUE", /replay/);
      append(1);
      commands.finalize();
      commands.replay();
      await expectContents(x, 1, 0);
    }),
    "each state refuses the calls of the others": wrapWithFixture(async ({ commands, append }) => {
      const step = append(1);
      await expectError(() => commands.replay(), "INVALID_OPERATION", /finalize/);
      commands.finalize();
      for (const call of [() => append(1), () => commands.barrier(), () => commands.finalize()]) {
        await expectError(call, "INVALID_OPERATION", /finalized/);
      }
      commands.release();
      await expectError(() => commands.replay(), "INVALID_OPERATION", /released/);
      await expectError(() => step.update({ digit: 2 }), "INVALID_OPERATION", /released/);
    }),
    "it keeps its buffers, and a pending replay outlives it": wrapWithFixture(async (fixture) => {
      const { context, commands, x, getKernel, expectContents } = fixture;
      const kept = context.createBuffer({ data: Int32Array.of(5, 0) });
      const step = commands.launch(getKernel("slow"), { global: [1], args: [kept, 1] });
      commands.copy(kept, x);
      commands.finalize();
      kept.release();
      step.update({ digit: 6 });
      commands.replay();
      commands.release();
      const later = context.createBuffer({ data: Int32Array.of(8, 8) });
      await expectContents(x, 56, 0);
      await expectContents(later, 8, 8);
    }),
    "printf prints at each replay, in order": wrapWithFixture(async ({ context, commands, x, getKernel, append }) => {
      const printed: string[] = [];
      for (const digit of [1, 2]) {
        append(digit);
        commands.launch(getKernel("say"), { global: [1], args: [x], onPrint: (text) => printed.push(text) });
      }
      commands.finalize();
      commands.replay();
      commands.replay();
      await context.queue.finish();
      expectEqual([printed.join("")], ["1;12;121;1212;"]);
    }),
    "a replay is refused while its storage is mapped": wrapWithFixture(
      async ({ context, commands, x, append, expectContents }) => {
        append(1);
        commands.finalize();
        const mapping = await context.queue.map(x, Int32Array);
        await expectError(() => commands.replay(), "INVALID_OPERATION", /mapped/);
        context.queue.unmap(mapping);
        commands.replay();
        await expectContents(x, 1, 0);
      },
    ),
    "an aborted replay fails, and the next works on a reset buffer": wrapWithFixture(
      async ({ context, commands, x, append, expectContents }) => {
        append(1);
        commands.finalize();
        await expectError(() => commands.replay(context.queue, { signal: 1 as never }), "INVALID_VALUE", /AbortSignal/);
        await expectError(() => commands.replay(context.queue, { signal: AbortSignal.abort() }).wait(), "ABORTED");
        context.queue.fill(x, Int32Array.of(0));
        commands.replay();
        await expectContents(x, 1, 0);
      },
    ),
  });
}

function createUpdateCases(): Case[] {
  return createCaseGroup("command buffer update", ["cl_khr_command_buffer_mutable_dispatch"], {
    "pending replays keep their values and buffers": wrapWithFixture(async (fixture) => {
      const { context, commands, x, append, expectContents } = fixture;
      const y = context.createBuffer({ size: 8 });
      append(9, "slow");
      const step = append(1);
      commands.finalize();
      commands.replay();
      step.update({ digit: 2 });
      commands.replay();
      step.update({ 0: y });
      commands.replay();
      await expectContents(x, 91_929, 0);
      await expectContents(y, 2, 0);
    }),
    "other arguments stay as they were recorded": wrapWithFixture(
      async ({ commands, x, getKernel, expectContents }) => {
        const [vector, global] = [[1, 2], [1]];
        const step = commands.launch(getKernel("mixed"), { global, args: [x, vector, 3, local(4)] });
        commands.finalize();
        vector.length = global.length = 0;
        step.update({ w: 4 });
        commands.replay();
        await expectContents(x, 3, 4);
      },
    ),
    "a refused one changes nothing": wrapWithFixture(async ({ context, commands, x, getKernel, expectContents }) => {
      const step = commands.launch(getKernel("mixed"), { global: [1], args: [x, [1, 2], 3, local(4)] });
      commands.finalize();
      const released = context.createBuffer({ size: 8 });
      released.release();
      await expectError(() => step.update({ w: 5, v: [1] }), "INVALID_ARG_VALUE", /int2 v/);
      await expectError(() => step.update({ w: 5, x: released }), "INVALID_MEM_OBJECT", /released/);
      await expectError(() => step.update({ w: 5, width: 1 }), "INVALID_KERNEL_ARGS", /no parameter "width"/);
      await expectError(() => step.update({ spare: local(8) }), "INVALID_ARG_VALUE", /fixed/);
      commands.replay();
      await expectContents(x, 3, 3);
    }),
  });
}
