import { type DeviceLimits, type ErrorCode, type LaunchOptions, local } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { createCounterCases } from "../../support/counter.ts";
import { expectError } from "../../support/expect.ts";

type Rule = readonly [code: ErrorCode, createInvalidOptions: (limits: DeviceLimits) => object];

const rules: Readonly<Record<string, Rule>> = {
  "no global size": ["INVALID_WORK_DIMENSION", () => ({ global: undefined })],
  "no axes": ["INVALID_WORK_DIMENSION", () => ({ global: [] })],
  "four axes": ["INVALID_WORK_DIMENSION", () => ({ global: [1, 1, 1, 1] })],
  "a local size of other axes": ["INVALID_WORK_DIMENSION", () => ({ local: [1, 1] })],
  "an offset of other axes": ["INVALID_WORK_DIMENSION", () => ({ offset: [0, 0] })],
  "a fractional global size": ["INVALID_GLOBAL_WORK_SIZE", () => ({ global: [1.5] })],
  "a global size beyond size_t": ["INVALID_GLOBAL_WORK_SIZE", () => ({ global: [2 ** 32] })],
  "a negative offset": ["INVALID_GLOBAL_OFFSET", () => ({ offset: [-1] })],
  "an offset that overflows": ["INVALID_GLOBAL_OFFSET", () => ({ global: [2], offset: [2 ** 32 - 1] })],
  "an empty group": ["INVALID_WORK_GROUP_SIZE", () => ({ local: [0] })],
  "a group that does not divide": ["INVALID_WORK_GROUP_SIZE", () => ({ global: [3], local: [2] })],
  "too large a group": [
    "INVALID_WORK_GROUP_SIZE",
    ({ maxWorkGroupSize: maximum }) => ({ global: [maximum, 2], local: [maximum, 2] }),
  ],
  "no arguments": ["INVALID_KERNEL_ARGS", () => ({ args: undefined })],
  "too few arguments": ["INVALID_KERNEL_ARGS", () => ({ args: [null] })],
  "too many arguments": ["INVALID_KERNEL_ARGS", () => ({ args: [null, 1, 1] })],
  "local memory for a global pointer": ["INVALID_MEM_OBJECT", () => ({ args: [local(4), 1] })],
  "a value that does not fit": ["INVALID_ARG_VALUE", () => ({ args: [null, 1.5] })],
  "an unknown option": ["INVALID_VALUE", () => ({ globalOffset: [1] })],
};

function createRuleCases([name, [code, createInvalidOptions]]: [string, Rule]): Case[] {
  return createCounterCases("api", {
    async [`a launch with ${name} is refused`]({ context, append, expect }): Promise<void> {
      await expectError(() => append(1, createInvalidOptions(context.device.limits)), code, /^launch append: /);
      await context.queue.finish();
      await expect(0);
    },
  });
}

export function createLaunchRuleCases(): Case[] {
  return [
    ...Object.entries(rules).flatMap(createRuleCases),
    ...createCounterCases("api", {
      async "an empty launch keeps its place and does nothing"({ context, kernel, buffer, expect }): Promise<void> {
        const userEvent = context.createUserEvent();
        const event = context.queue.launch(kernel, { global: [4, 0], args: [buffer, 1], waitFor: [userEvent] });
        userEvent.fail();
        await expectError(() => event.wait(), "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST");
        await context.queue.launch(kernel, { global: [0], args: [buffer, 1] }).wait();
        await expect(0);
      },
      async "a group is held to the limit of each axis"({ context, kernel, buffer }): Promise<void> {
        const { maxWorkItemSizes, maxWorkGroupSize } = context.device.limits;
        for (const [axis, maximum] of maxWorkItemSizes.entries()) {
          const size = [1, 1, 1].with(axis, maximum + 1);
          const code = maximum < maxWorkGroupSize ? "INVALID_WORK_ITEM_SIZE" : "INVALID_WORK_GROUP_SIZE";
          await expectError(() => context.queue.launch(kernel, { global: size, local: size, args: [buffer, 1] }), code);
        }
      },
      async "a launch is held to the required group size"({ context }): Promise<void> {
        const program = await context.buildProgram("kernel __attribute__((reqd_work_group_size(2, 2, 1))) void k() {}");
        const launch = (geometry: Omit<LaunchOptions, "args">): Promise<void> =>
          context.queue.launch(program.kernel("k"), { ...geometry, args: [] }).wait();
        await launch({ global: [4, 4] });
        for (const geometry of [{ global: [4, 4], local: [4, 1] }, { global: [4] }, { global: [3, 2] }]) {
          await expectError(() => launch(geometry), "INVALID_WORK_GROUP_SIZE");
        }
      },
      async "released objects are refused, but pending commands keep them"({
        context,
        kernel,
        buffer,
        append,
        expect,
      }): Promise<void> {
        const userEvent = context.createUserEvent();
        const queue = context.createQueue();
        const event = append(1, { waitFor: [userEvent] }, queue);
        queue.release();
        for (const call of [
          () => append(2, {}, queue),
          () => queue.marker(),
          () => queue.barrier(),
          () => queue.flush(),
        ]) {
          await expectError(call, "INVALID_COMMAND_QUEUE");
        }
        const secondKernel = kernel.program.kernel(kernel.name);
        kernel.release();
        await expectError(() => append(2), "INVALID_KERNEL");
        await expectError(() => kernel.workGroupInfo(), "INVALID_KERNEL");
        userEvent.complete();
        await event.wait();
        await expect(1);
        buffer.release();
        await expectError(
          () => context.queue.launch(secondKernel, { global: [1], args: [buffer, 2] }),
          "INVALID_MEM_OBJECT",
        );
      },
    }),
  ];
}
