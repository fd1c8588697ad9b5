import { computeProduct, createRange, getElement } from "./lists.ts";

export interface LaunchShape {
  readonly global: readonly number[];
  readonly local: readonly number[];
}

/** The global linear ids of each work-group, ordered by local id. The last group on an axis may be smaller. */
function listGroupMembers({ global, local }: LaunchShape): number[][] {
  const groups = new Map<string, number[]>();
  for (const id of createRange(computeProduct(global))) {
    const key = toCoordinates(id, global)
      .map((position, axis) => Math.floor(position / getElement(local, axis)))
      .join();
    groups.getOrInsertComputed(key, () => []).push(id);
  }
  return [...groups.values()];
}

export function toCoordinates(linearId: number, sizes: readonly number[]): number[] {
  return sizes.map((size, axis) => Math.floor(linearId / computeProduct(sizes.slice(0, axis))) % size);
}

/** The result of `compute` for each work-item, indexed by global linear id. */
export function mapWorkItems<T>(shape: LaunchShape, compute: (members: readonly number[], localId: number) => T): T[] {
  const results: T[] = [];
  for (const members of listGroupMembers(shape))
    for (const [localId, id] of members.entries()) results[id] = compute(members, localId);
  return results;
}
