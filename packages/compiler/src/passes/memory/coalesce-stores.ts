import { mayOverlap, splitOffset } from "../../analysis/aliasing.ts";
import type { Instruction, Procedure, Region, Store } from "../../ir/nodes.ts";
import { contains } from "../../ir/walk.ts";

/** Stores this many bytes apart or more cannot be parts of one vector or word. */
const maximumDistance = 16;

/**
 * Sinks a store to the next store at an adjacent address, if no instruction between them conflicts. Field-by-field code
 * then has its loads together and its stores together, so each set can merge.
 */
export function coalesceStores(procedure: Procedure, disjointBuffers: boolean): Procedure {
  const canSinkPast = (store: Store, each: Instruction): boolean =>
    !contains([each], (inner) => {
      if (inner.kind !== "load") return inner.kind !== "operation" && inner.kind !== "if";
      return inner.access.volatile === true || mayOverlap(store.access, inner.access, disjointBuffers);
    });

  const reorder = ({ instructions, yields }: Region): Region => {
    const result: Instruction[] = [];
    /** The latest run of adjacent stores, and the later instructions that they can sink past. */
    let [stores, passed]: [Store[], Instruction[]] = [[], []];
    const flush = (): void => {
      for (const each of [...stores, ...passed]) result.push(each);
      [stores, passed] = [[], []];
    };
    for (const each of instructions.map(reorderNested)) {
      if (each.kind === "store" && !each.access.volatile) {
        if (!areAdjacent(stores[0], each) || stores.length === maximumDistance) flush();
        for (const earlier of passed.splice(0)) result.push(earlier);
        stores.push(each);
      } else {
        passed.push(each);
        if (!stores.every((store) => canSinkPast(store, each))) flush();
      }
    }
    flush();
    return { instructions: result, yields };
  };

  const reorderNested = (each: Instruction): Instruction => {
    if (each.kind === "if")
      return { ...each, consequent: reorder(each.consequent), alternate: reorder(each.alternate) };
    return each.kind === "loop" ? { ...each, head: reorder(each.head), tail: reorder(each.tail) } : each;
  };
  return { ...procedure, body: reorder(procedure.body) };
}

function areAdjacent(first: Store | undefined, next: Store): boolean {
  if (!first || first.access.object !== next.access.object) return false;
  const [a, b] = [splitOffset(first.access.address), splitOffset(next.access.address)];
  return a.base === b.base && Math.abs(a.displacement - b.displacement) < maximumDistance;
}
