import type { Command } from "../adapter.ts";
import type { Context } from "../api/context.ts";
import type { CommandEvent } from "../api/event.ts";
import type { Queue } from "../api/queue.ts";
import type { Allocation } from "../runtime/lifetime.ts";
import type { PreparedCommand, ReplayOptions } from "./prepared.ts";

/** Prepared commands of one context, which run in order as one command with one event. */
export class CommandSequence {
  readonly context: Context;
  readonly steps: readonly PreparedCommand[];
  /** @internal */
  readonly commands: readonly Command[];
  /** @internal */
  readonly allocations: readonly Allocation[];
  /** @internal */
  readonly prints: boolean;

  constructor(context: Context, steps: readonly PreparedCommand[]) {
    this.context = context;
    this.steps = [...steps];
    const commands: Command[] = [];
    const allocations = new Set<Allocation>();
    for (const { encoded } of steps) {
      if (encoded.command) commands.push(encoded.command);
      for (const allocation of encoded.allocations) allocations.add(allocation);
    }
    this.commands = commands;
    this.allocations = [...allocations];
    this.prints = commands.some((command) => command.kind === "launch" && command.printing);
  }

  replay(queue: Queue, options: ReplayOptions = {}): CommandEvent {
    return this.context.calls.replay(queue, this, options);
  }
}
