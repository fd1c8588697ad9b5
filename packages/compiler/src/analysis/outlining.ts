/**
 * Partitions a large procedure into functions of bounded size. An engine's optimizer takes time and memory that grow
 * faster than a function does, and WebAssembly limits a function's size. Cold functions are never optimized at all.
 */
import type { Instruction } from "../ir/nodes.ts";

/** A region of any structured IR whose instructions are of type `I`. */
interface Region<I> {
  readonly instructions: readonly I[];
}

/** A run of one region's instructions that is emitted as a function of its own. */
export interface OutlinedRun<I = Instruction> {
  readonly kind: "outlined";
  readonly items: readonly RegionItem<I>[];
}

export type RegionItem<I = Instruction> = I | OutlinedRun<I>;

/** The items to emit for a region, in order. */
export type OutlinePlan<I = Instruction> = (region: Region<I>) => readonly RegionItem<I>[];

export interface OutlinePolicy<I = Instruction> {
  /** A procedure that costs no more than this stays one function. */
  readonly procedureCost: number;
  /** In a larger one, the most that a region may cost, apart from what it calls. A call costs 1. */
  readonly regionCost: number;
  /** The cost of an instruction, without those nested in it. */
  estimateCost(instruction: I): number;
  getRegions(instruction: I): readonly Region<I>[];
}

interface CostedItem<I> {
  readonly item: RegionItem<I>;
  readonly cost: number;
}

const sumCosts = (items: readonly CostedItem<unknown>[]): number => items.reduce((sum, { cost }) => sum + cost, 0);

export function planOutlining<I>({ body }: { body: Region<I> }, policy: OutlinePolicy<I>): OutlinePlan<I> {
  const outlined = new Map<Region<I>, readonly RegionItem<I>[]>();
  let totalCost = 0;

  /** Works from the leaves up, so a loop that fits the budget is never split. Gives the cost left in the caller. */
  const partition = (region: Region<I>): number => {
    let items = region.instructions.map((item): CostedItem<I> => {
      const ownCost = policy.estimateCost(item);
      totalCost += ownCost;
      return { item, cost: policy.getRegions(item).reduce((sum, inner) => sum + partition(inner), ownCost) };
    });
    if (sumCosts(items) <= policy.regionCost) return sumCosts(items);
    do items = groupIntoRuns(items, policy.regionCost);
    while (sumCosts(items) > policy.regionCost);
    outlined.set(
      region,
      items.map(({ item }) => item),
    );
    return sumCosts(items);
  };
  partition(body);
  if (totalCost <= policy.procedureCost) outlined.clear();
  return (region) => outlined.get(region) ?? region.instructions;
}

/** Replaces consecutive items by calls, each of cost 1. An item that exceeds `maximumCost` has a run to itself. */
function groupIntoRuns<I>(items: readonly CostedItem<I>[], maximumCost: number): CostedItem<I>[] {
  const runs: RegionItem<I>[][] = [];
  let runCost = Infinity;
  for (const { item, cost } of items) {
    if (runCost + cost > maximumCost) {
      runs.push([]);
      runCost = 0;
    }
    runs.at(-1)?.push(item);
    runCost += cost;
  }
  return runs.map((run) => ({ item: { kind: "outlined", items: run }, cost: 1 }));
}
