import type { CommandOptions } from "@ndrange/core";
import type { Case } from "../case.ts";
import { type Counter, type CounterCases, createCounterCases, expectStatuses } from "../support/counter.ts";
import { expectEqual, expectError, expectTrue } from "../support/expect.ts";

const userFailure = "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST";

const orderingCases: CounterCases = {
  async "a user event holds back an in-order queue"({ context, append, expect }): Promise<void> {
    const userEvent = context.createUserEvent();
    const events = [userEvent, append(1, { waitFor: [userEvent] }), append(2)];
    context.queue.flush();
    await expect(0);
    expectStatuses(events, "queued queued queued");
    userEvent.complete();
    await context.queue.finish();
    expectStatuses(events, "complete complete complete");
    await expect(12);
  },
  async "an out-of-order queue runs past a waiting command"({ context, append, expect }): Promise<void> {
    const queue = context.createQueue({ outOfOrder: true });
    const userEvent = context.createUserEvent();
    append(1, { waitFor: [userEvent] }, queue);
    await append(2, {}, queue).wait();
    userEvent.complete();
    await queue.finish();
    await expect(21);
  },
  async "wait lists cross queues"({ context, append, expect }): Promise<void> {
    const queues = [context.queue, context.createQueue({ outOfOrder: true }), context.createQueue()];
    const userEvent = context.createUserEvent();
    let last = context.queue.marker({ waitFor: [userEvent] });
    for (let digit = 1; digit <= 6; digit++) last = append(digit, { waitFor: [last, last] }, queues[digit % 3]);
    userEvent.complete();
    await last.wait();
    await expect(123456);
  },
  async "a marker waits for its list, or else for all, and holds nothing back"({
    context,
    append,
    expect,
  }): Promise<void> {
    const queue = context.createQueue({ outOfOrder: true });
    const userEvent = context.createUserEvent();
    append(1, { waitFor: [userEvent] }, queue);
    const allCommandsMarker = queue.marker();
    await queue.marker({ waitFor: [append(2, {}, queue)] }).wait();
    expectStatuses([allCommandsMarker], "queued");
    userEvent.complete();
    await allCommandsMarker.wait();
    await expect(21);
  },
  async "a barrier holds back later commands"({ context, append, expect }): Promise<void> {
    const queue = context.createQueue({ outOfOrder: true });
    const userEvent = context.createUserEvent();
    append(1, { waitFor: [userEvent] }, queue);
    queue.barrier();
    append(2, {}, queue);
    await expect(0);
    userEvent.complete();
    await queue.finish();
    await expect(12);
  },
  async "a barrier with a list waits for that alone"({ context, append, expect }): Promise<void> {
    const queue = context.createQueue({ outOfOrder: true });
    const [first, second] = [context.createUserEvent(), context.createUserEvent()];
    append(1, { waitFor: [first] }, queue);
    queue.barrier({ waitFor: [second] });
    const later = append(2, {}, queue);
    await expect(0);
    second.complete();
    await later.wait();
    first.complete();
    await queue.finish();
    await expect(21);
  },
};

/** Overwrites the buffer, which a failed launch has invalidated. */
function resetCounter({ context, buffer }: Pick<Counter, "context" | "buffer">): Promise<void> {
  return context.queue.fill(buffer, Int32Array.of(0)).wait();
}

const failurePropagationCases: CounterCases = {
  async "a command that waits for a failed user event never runs"({ context, buffer, append, expect }): Promise<void> {
    const userEvent = context.createUserEvent();
    userEvent.fail("no input");
    const waitFor = [context.createUserEvent(), userEvent];
    const error = await expectError(() => append(1, { waitFor }).wait(), userFailure, /no input/);
    expectEqual([error.cause], ["no input"]);
    await expectError(() => append(2).wait(), userFailure);
    await resetCounter({ context, buffer });
    await append(2).wait();
    await expect(2);
  },
  async "two failed dependencies end a command once"({ context, append, expect }): Promise<void> {
    const userEvents = [context.createUserEvent(), context.createUserEvent()];
    const events = [append(1, { waitFor: userEvents }), append(2)];
    let endCount = 0;
    for (const event of events) event.onEnd(() => endCount++);
    for (const [index, userEvent] of userEvents.entries()) userEvent.fail(`gate ${index}`);
    await expectError(() => context.queue.finish(), userFailure, /gate 0$/);
    await context.queue.finish();
    expectStatuses(events, "failed failed");
    expectEqual([endCount], [2]);
    await expectError(() => expect(0), userFailure);
  },
  async "a failure passes through a barrier"({ context, buffer, append, expect }): Promise<void> {
    const queue = context.createQueue({ outOfOrder: true });
    const userEvent = context.createUserEvent();
    const events = [append(1, { waitFor: [userEvent] }, queue), queue.barrier(), append(2, {}, queue)];
    userEvent.fail();
    expectStatuses(events, "failed failed failed");
    await expectError(() => queue.finish(), userFailure);
    await resetCounter({ context, buffer });
    await append(3, {}, queue).wait();
    await expect(3);
  },
  async "releasing an unset user event fails it"({ context, append }): Promise<void> {
    const userEvent = context.createUserEvent();
    const event = append(1, { waitFor: [userEvent] });
    userEvent.release();
    await expectError(() => event.wait(), userFailure, /released/);
    await expectError(() => userEvent.complete(), "INVALID_EVENT");
  },
  async "a user event is set once"({ context }): Promise<void> {
    const userEvent = context.createUserEvent();
    userEvent.complete();
    await expectError(() => userEvent.complete(), "INVALID_OPERATION");
    await expectError(() => userEvent.fail(), "INVALID_OPERATION");
    expectStatuses([userEvent], "complete");
  },
  async "an abort spares the commands ahead, and later ones keep their order"({
    context,
    buffer,
    append,
    expect,
  }): Promise<void> {
    const userEvent = context.createUserEvent();
    const controller = new AbortController();
    const events = [append(1, { waitFor: [userEvent] }), append(2, { signal: controller.signal }), append(3)];
    controller.abort();
    expectStatuses(events, "queued failed queued");
    events.push(context.queue.fill(buffer, Int32Array.of(5)), append(4));
    userEvent.complete();
    await expectError(() => context.queue.finish(), "ABORTED");
    expectStatuses(events, "complete failed failed complete complete");
    await expect(54);
  },
};

const one = Int32Array.of(1);

const commands: Readonly<Record<string, (counter: Counter, options: CommandOptions) => Promise<unknown>>> = {
  launch: ({ append }, options) => append(1, options).wait(),
  write: ({ context, buffer }, options) => context.queue.write(buffer, one, options).wait(),
  fill: ({ context, buffer }, options) => context.queue.fill(buffer, one, options).wait(),
  copy: ({ context, buffer }, options) =>
    context.queue.copy(context.createBuffer({ data: one }), buffer, options).wait(),
  read: ({ context, buffer }, options) => context.queue.read(buffer, Int32Array, options),
  marker: ({ context }, options) => context.queue.marker(options).wait(),
  barrier: ({ context }, options) => context.queue.barrier(options).wait(),
};

const writingCommands = new Set(["launch", "write", "fill", "copy"]);

function createCommandCases([name, enqueue]: [string, (typeof commands)[string]]): Case[] {
  return createCounterCases("events", {
    async [`a waiting ${name} is aborted at once`](counter): Promise<void> {
      const { context } = counter;
      const userEvent = context.createUserEvent();
      const controller = new AbortController();
      const options = { waitFor: [userEvent], signal: controller.signal };
      const ended = enqueue(counter, options);
      controller.abort("enough");
      const { cause } = await expectError(() => ended, "ABORTED");
      expectTrue(cause === "enough", "the error's cause is not the signal's reason");
      await expectError(() => enqueue(counter, options), "ABORTED");
      await context.queue.finish();
      userEvent.complete();
      if (writingCommands.has(name)) await expectError(() => counter.expect(0), "ABORTED");
      else await counter.expect(0);
    },
    async [`${name} checks its wait list and signal`](counter): Promise<void> {
      const released = counter.context.queue.marker();
      released.release();
      for (const waitFor of [released, [null], [counter.buffer], [released]]) {
        await expectError(() => enqueue(counter, { waitFor } as never), "INVALID_EVENT_WAIT_LIST");
      }
      await expectError(() => enqueue(counter, { signal: true } as never), "INVALID_VALUE", /AbortSignal/);
      await expectError(() => enqueue(counter, { waitfor: [] } as never), "INVALID_VALUE", /waitFor/);
      await counter.expect(0);
    },
  });
}

export function createEventCases(): Case[] {
  return [
    ...createCounterCases("events", { ...orderingCases, ...failurePropagationCases }),
    ...Object.entries(commands).flatMap(createCommandCases),
  ];
}
