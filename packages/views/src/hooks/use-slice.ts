import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Latest, type RequestOutcome } from "../latest.ts";
import type { Slice, SliceQuery } from "../model.ts";

/** Answers queries for one buffer of one run. Undefined during a new run, when the host may have freed the bytes. */
export type SliceSource = ((query: SliceQuery) => Promise<Slice>) | undefined;

export interface SliceState<Query extends SliceQuery>
  extends Partial<RequestOutcome<Query, Extract<Slice, { kind: Query["kind"] }>>> {
  /** Whether `response` belongs to the current query and source. */
  readonly isCurrent: boolean;
}

/** Keeps the last response until the next arrives, to avoid flicker. `request` is the query that it answers. */
export function useSlice<Query extends SliceQuery>(source: SliceSource, query: Query | undefined): SliceState<Query> {
  const [lastOutcome, setLastOutcome] = useState<
    RequestOutcome<SliceQuery, Slice> & { readonly source: SliceSource }
  >();
  const latest = useMemo(
    () => source && new Latest(source, (outcome) => setLastOutcome({ ...outcome, source })),
    [source],
  );
  const key = JSON.stringify(query);
  useLayoutEffect(() => () => latest?.close(), [latest]);
  useLayoutEffect(() => {
    if (key) latest?.submit(JSON.parse(key));
  }, [latest, key]);
  return {
    ...lastOutcome,
    isCurrent: lastOutcome?.source === source && JSON.stringify(lastOutcome?.request) === key,
  } as SliceState<Query>;
}
