import { createContext } from "@ndrange/core";
import type { Case } from "../case.ts";
import { type Counter, createCounter } from "../support/counter.ts";
import { expectError } from "../support/expect.ts";

function createTwoContextCase(name: string, run: (counter: Counter, otherCounter: Counter) => Promise<void>): Case {
  return {
    area: "multiple_device_context",
    name,
    async run({ context }): Promise<void> {
      const other = await createContext({ device: context.device });
      try {
        await run(await createCounter(context), await createCounter(other));
      } finally {
        other.release();
      }
    },
  };
}

export function createMultipleContextCases(): Case[] {
  return [
    createTwoContextCase(
      "objects of another context are refused",
      async ({ context, kernel, buffer, append, expect }, otherCounter) => {
        const waitFor = [otherCounter.context.createUserEvent()];
        for (const call of [
          () => context.queue.launch(otherCounter.kernel, { global: [1], args: [buffer, 1] }),
          () => context.queue.launch(kernel, { global: [1], args: [otherCounter.buffer, 1] }),
          () => append(1, { waitFor }),
          () => context.queue.marker({ waitFor }),
          () => context.queue.barrier({ waitFor }),
        ]) {
          await expectError(call, "INVALID_CONTEXT", /another context/);
        }
        await expect(0);
      },
    ),
    createTwoContextCase("a user event links two contexts", async ({ context, append, expect }, otherCounter) => {
      const userEvent = context.createUserEvent();
      const event = append(1, { waitFor: [userEvent] });
      otherCounter.append(2).onEnd(() => userEvent.complete());
      await event.wait();
      await Promise.all([expect(1), otherCounter.expect(2)]);
    }),
    createTwoContextCase(
      "releasing a context fails its unset user events, and spares others",
      async ({ append, expect }, otherCounter) => {
        const { context } = otherCounter;
        const userEvent = context.createUserEvent();
        const event = otherCounter.append(1, { waitFor: [userEvent] });
        context.release();
        await expectError(() => event.wait(), "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST");
        for (const call of [
          () => otherCounter.append(1),
          () => otherCounter.kernel.workGroupInfo(),
          () => userEvent.complete(),
          () => context.createUserEvent(),
          () => context.queue.flush(),
        ]) {
          await expectError(call, "INVALID_CONTEXT", /released/);
        }
        await append(3).wait();
        await expect(3);
      },
    ),
  ];
}
