import type { CommandEvent, CommandOptions, Context, DeviceBuffer, Kernel, Queue } from "@ndrange/core";
import type { Case } from "../case.ts";
import { expectEqual } from "./expect.ts";

/** A number to which each launch appends a decimal digit, recording which launches ran and in what order. */
export interface Counter {
  readonly context: Context;
  readonly kernel: Kernel;
  readonly buffer: DeviceBuffer;
  append(digit: number, options?: CommandOptions, queue?: Queue): CommandEvent;
  /** Reads through a new queue, so it does not wait for pending commands. */
  expect(value: number): Promise<void>;
}

export async function createCounter(context: Context): Promise<Counter> {
  const program = await context.buildProgram("kernel void append(global int *x, int digit) { *x = *x * 10 + digit; }");
  const kernel = program.kernel("append");
  const buffer = context.createBuffer({ size: 4 });
  return {
    context,
    kernel,
    buffer,
    append: (digit, options, queue = context.queue) =>
      queue.launch(kernel, { global: [1], args: [buffer, digit], ...options }),
    expect: async (value) => expectEqual(await context.createQueue().read(buffer, Int32Array), [value], "the counter"),
  };
}

export type CounterCases = Readonly<Record<string, (counter: Counter) => Promise<void>>>;

export function createCounterCases(area: string, cases: CounterCases): Case[] {
  return Object.entries(cases).map(([name, run]) => ({
    area,
    name,
    run: async ({ context }) => run(await createCounter(context)),
  }));
}

export function expectStatuses(events: readonly CommandEvent[], expected: string): void {
  expectEqual(
    events.map(({ status }) => status),
    expected.split(" "),
    "status",
  );
}
