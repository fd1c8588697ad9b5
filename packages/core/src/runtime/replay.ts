import type { AdapterContext, Command } from "../adapter.ts";
import { NDRangeError } from "../error.ts";
import type { Finding } from "../finding.ts";
import type { Printer } from "../printf/printer.ts";

/** Commands that share a task. The adapter receives them one at a time. */
export interface Replay {
  readonly kind: "replay";
  readonly commands: readonly Command[];
  readonly prints: boolean;
  readonly signal?: AbortSignal;
  readonly findings?: Finding[];
}

type Completion = Promise<void> | undefined;

/** Like `execute`, returns undefined if all commands have already ended. The first failure stops the rest. */
export function runReplay(replay: Replay, backend: AdapterContext, printer: Printer): Completion {
  const { commands, prints, signal, findings } = replay;
  function start(command: Command): Completion {
    if (signal?.aborted) throw new NDRangeError("ABORTED", "replay: its signal was aborted", { cause: signal.reason });
    if (command.kind !== "launch") return backend.execute(command);
    const launch = signal || findings ? { ...command, signal: signal ?? command.signal, findings } : command;
    return launch.printing ? printer.run(launch, launch.printing) : backend.execute(launch);
  }

  return backend.ordered && !prints ? startAll(commands, start) : startSequentially(commands, start);
}

function startAll(commands: readonly Command[], start: (command: Command) => Completion): Completion {
  const ends = new Set<Completion>();
  try {
    for (const command of commands) ends.add(start(command));
  } catch (thrown) {
    ends.add(Promise.reject(thrown));
  }
  const all = [...ends];
  if (all.length <= 1) return all[0];
  // Their storage is in use until the last has ended, even if one has failed.
  return Promise.allSettled(all).then(async () => void (await Promise.all(all)));
}

function startSequentially(commands: readonly Command[], start: (command: Command) => Completion): Completion {
  let next = 0;
  function startUntilPending(): Completion {
    for (let command = commands[next++]; command; command = commands[next++]) {
      const running = start(command);
      if (running) return running;
    }
    return undefined;
  }
  async function finish(first: Completion): Promise<void> {
    for (let running = first; running; running = startUntilPending()) await running;
  }
  const first = startUntilPending();
  return first && finish(first);
}
