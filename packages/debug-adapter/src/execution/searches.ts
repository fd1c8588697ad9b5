/** Finds the statement of an earlier memory access, by running or replaying the launch. */
import { encodeWorkItem } from "@ndrange/backend-check/debug";
import { type MemoryRange, overlapsRange } from "./memory-range.ts";
import { listThreads, type Thread } from "./threads.ts";
import { noStatements, type Position, type RecordedFinding, type Timeline } from "./timeline.ts";

/** The other work-item of a race, suspended in a replay before its access. */
export interface ConflictingThread {
  readonly thread: Thread;
  readonly position: Position;
}

/** Replays to the earlier access of `race`, keeps that execution, and returns to the race in another. */
export async function findConflictingThread(
  timeline: Timeline,
  race: RecordedFinding,
): Promise<ConflictingThread | undefined> {
  const { workItems, otherLocation } = race.finding;
  const id = encodeWorkItem(timeline.current.machine.geometry, workItems[1]?.global ?? []);
  if (id === timeline.current.item?.id) return undefined;
  let position: Position | undefined;
  await timeline.replay(timeline.getOrdinal(id), race, {
    onAccess(access): void {
      const { item, location } = access;
      const isAtLocation = location.line === otherLocation?.line && location.column === otherLocation.column;
      if (item.id === id && isAtLocation && (!position || overlapsRange(timeline.current.machine, access, race.range)))
        position = timeline.current.getStatementPosition(item);
    },
  });
  if (!position) return undefined;
  await timeline.seek(position);
  const thread = listThreads(timeline.current).find(({ item }) => item.id === id);
  await timeline.seek(race);
  return thread && { thread, position };
}

/** Runs a new launch to its end. */
export async function findLastWrite(timeline: Timeline, range: MemoryRange): Promise<Position | undefined> {
  let position: Position | undefined;
  await timeline.run({
    observedStatements: noStatements,
    visit: () => false,
    onAccess(access): void {
      if (access.isWrite && overlapsRange(timeline.current.machine, access, range))
        position = timeline.current.getStatementPosition(access.item);
    },
  });
  return position;
}
