import type { CommandEvent, EventProfile } from "@ndrange/core";
import type { Case } from "../case.ts";
import { createCounter, createCounterCases } from "../support/counter.ts";
import { expectEqual, expectError, expectTrue } from "../support/expect.ts";

const area = "profiling";

function getProfile({ profile }: CommandEvent): EventProfile {
  expectTrue(profile !== undefined, "the event has no profile");
  return profile;
}

const timeOrderCase: Case = {
  area,
  name: "times are in order, within and between commands",
  async run({ context, note }): Promise<void> {
    const { append, buffer, expect } = await createCounter(context);
    const queue = context.createQueue({ profiling: true });
    const before = performance.now();
    const events = [
      queue.write(buffer, Int32Array.of(7)),
      queue.fill(buffer, Int32Array.of(1)),
      append(2, {}, queue),
      append(3, {}, queue),
      queue.copy(buffer, context.createBuffer({ size: 4 })),
      queue.marker(),
    ];
    await queue.finish();
    const after = performance.now();
    let previous = before;
    for (const { queued, submitted, started, ended, duration, clock } of events.map(getProfile)) {
      const times = [before, queued, submitted, started, ended, after];
      expectEqual(
        times,
        times.toSorted((a, b) => a - b),
        "times",
      );
      expectTrue(submitted >= previous, "a command was submitted before the one ahead had ended");
      expectTrue(Math.abs(ended - started - duration) < 1e-6, "duration is not from started to ended");
      if (clock === "device") note("device clock", true);
      previous = ended;
    }
    await expect(123);
  },
};

export function createProfilingCases(): Case[] {
  return [
    timeOrderCase,
    ...createCounterCases(area, {
      async "waiting is not run time"({ context, append }): Promise<void> {
        const userEvent = context.createUserEvent();
        const event = append(1, { waitFor: [userEvent] }, context.createQueue({ profiling: true, outOfOrder: true }));
        expectEqual([event.profile], [undefined]);
        const completionTime = performance.now();
        userEvent.complete();
        await event.wait();
        const { queued, submitted } = getProfile(event);
        expectTrue(queued <= completionTime && completionTime <= submitted, "it was not submitted after its wait");
      },
      async "other queues and failed commands have no profile"({ context, append }): Promise<void> {
        const unprofiled = append(1);
        const failed = append(2, { signal: AbortSignal.abort() }, context.createQueue({ profiling: true }));
        await unprofiled.wait();
        expectEqual([unprofiled.profile, failed.profile], [undefined, undefined]);
        await expectError(() => context.createQueue({ profiling: 1 } as never), "INVALID_VALUE", /profiling/);
      },
    }),
  ];
}
