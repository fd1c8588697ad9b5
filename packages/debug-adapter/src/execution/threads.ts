import type { DebugMachine, Frame, WorkItemState } from "@ndrange/backend-check/debug";
import type { Execution } from "./timeline.ts";

/** A work-item at a stop. */
export interface Thread {
  readonly machine: DebugMachine;
  readonly item: WorkItemState;
  /** Its call stack, innermost first. It is empty until the work-item starts, and keeps the kernel after it ends. */
  readonly frames: readonly Frame[];
  readonly state: "not started" | "running" | "waiting" | "ended";
}

export function listThreads({ machine, item: runningItem }: Execution): Thread[] {
  return machine.runner.items.map((item) => {
    const frames: Frame[] = [];
    for (let frame = machine.frames[item.index]; frame; frame = frame.caller) frames.push(frame);
    const startedState = !item.steps ? "ended" : item === runningItem ? "running" : "waiting";
    return { machine, item, frames, state: frames.length === 0 ? "not started" : startedState };
  });
}
