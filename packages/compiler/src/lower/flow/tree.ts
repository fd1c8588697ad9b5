/** Queries and rewrites over the flows nested in a sequence. */
import { createBlock, createBranch, createLoop, type Flow, type Jump, type Label } from "./flow.ts";

export type Flows = readonly Flow[];

export function getChildSequences(flow: Flow): Flows[] {
  if (flow.kind === "branch") return [flow.consequent, flow.alternate];
  return "body" in flow ? [flow.body] : [];
}

export function mapChildren(flow: Flow, map: (children: Flows) => Flows): Flows {
  if (flow.kind === "branch")
    return [createBranch(flow.test, map(flow.consequent), map(flow.alternate), flow.location)];
  if (flow.kind === "block") return [createBlock(flow.label, map(flow.body))];
  return flow.kind === "loop" ? [createLoop(flow.label, map(flow.body), flow.location, flow.unrollHint)] : [flow];
}

/** Counts the flows of `kind` for each label, at any depth. */
export function countLabels(
  kind: "goto" | "mark",
  flows: Flows,
  counts: Map<Label, number> = new Map(),
): Map<Label, number> {
  for (const flow of flows) {
    if (flow.kind === kind) counts.set(flow.label, (counts.get(flow.label) ?? 0) + 1);
    for (const children of getChildSequences(flow)) countLabels(kind, children, counts);
  }
  return counts;
}

export function hasMarks(flows: Flows): boolean {
  return flows.some((flow) => flow.kind === "mark" || getChildSequences(flow).some(hasMarks));
}

/** Replaces the gotos and exits for which `replace` returns flows, at any depth. */
export function replaceJumps(flows: Flows, replace: (jump: Jump) => Flows | undefined): Flows {
  return flows.flatMap((flow) =>
    flow.kind === "goto" || flow.kind === "exit"
      ? (replace(flow) ?? [flow])
      : mapChildren(flow, (children) => replaceJumps(children, replace)),
  );
}
