/** Guesses the first work-item that hits a breakpoint. Its group may then run first, so a wrong guess loses no hit. */
import { setImmediate } from "node:timers/promises";
import { type Condition, type DebugLaunch, findWorkItem, predictFirstHit } from "@ndrange/backend-check/debug";
import { timeSliceMilliseconds } from "./timeline.ts";

export interface BreakpointCondition extends Condition {
  readonly text: string;
}

const idTestPattern = /get_global_id\(\s*([012])\s*\)\s*==\s*(\d+)/g;

/** Returns a work-item's id. `conditions` are those of all line breakpoints. */
export async function guessFirstHit(
  launch: DebugLaunch,
  conditions: readonly BreakpointCondition[],
  isCanceled: () => boolean,
): Promise<number | undefined> {
  if (conditions.length === 0 || !launch.hasIndependentGroups) return undefined;
  const globalId = findNamedId(conditions);
  if (globalId) return findWorkItem(launch.command.geometry, globalId);
  const search = predictFirstHit(launch, conditions);
  while (!isCanceled()) {
    for (const deadline = performance.now() + timeSliceMilliseconds; performance.now() < deadline;) {
      const step = search.next();
      if (step.done) return step.value;
    }
    await setImmediate();
  }
  return undefined;
}

/** The global id that every condition names, as in `sum < 0 && get_global_id(0) == 517`. It needs no search. */
function findNamedId(conditions: readonly BreakpointCondition[]): (number | undefined)[] | undefined {
  const guesses = conditions.map(({ text }) => {
    const globalId: (number | undefined)[] = [];
    for (const [, axis, id] of text.matchAll(idTestPattern)) globalId[Number(axis)] = Number(id);
    return text.includes("||") ? [] : globalId;
  });
  return new Set(guesses.map(String)).size === 1 && guesses[0]?.length ? guesses[0] : undefined;
}
