import type { Procedure } from "../ir/nodes.ts";
import { walk } from "../ir/walk.ts";

export interface CallTreeExtent {
  /** The instructions of the procedure, with every call inlined and nothing simplified. */
  readonly size: number;
  /** The same without the callees that are `specializedOn` an operand, of which only a part is ever inlined. */
  readonly unspecializedSize: number;
  /** The length of its longest chain of calls. */
  readonly height: number;
}

const extents = new WeakMap<Procedure, CallTreeExtent>();

export function measureCallTree(procedure: Procedure): CallTreeExtent {
  const known = extents.get(procedure);
  if (known) return known;
  const extent = { size: 0, unspecializedSize: 0, height: 0 };
  walk(procedure.body.instructions, (instruction) => {
    extent.size++;
    extent.unspecializedSize++;
    if (instruction.kind !== "call") return;
    const { size, unspecializedSize, height } = measureCallTree(instruction.callee);
    extent.size += size;
    if (!instruction.callee.specializedOn?.length) extent.unspecializedSize += unspecializedSize;
    extent.height = Math.max(extent.height, height + 1);
  });
  extents.set(procedure, extent);
  return extent;
}
