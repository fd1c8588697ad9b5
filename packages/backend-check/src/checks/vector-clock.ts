/** A persistent map from an integer key to a time, as a radix trie. Clocks share the subtrees in which they agree. */

type Trie = number | readonly Trie[];

export interface VectorClock {
  /** The number of trie levels. Keys are below `fanout ** depth`. */
  readonly depth: number;
  /** An empty subtree is 0. */
  readonly root: Trie;
}

const digitBits = 3;
const fanout = 1 << digitBits;
const emptyChildren: readonly Trie[] = new Array<Trie>(fanout).fill(0);

export const emptyClock: VectorClock = { depth: 0, root: 0 };

const getDigit = (key: number, level: number): number => (key >>> (digitBits * (level - 1))) & (fanout - 1);
const getChildren = (trie: Trie): readonly Trie[] => (typeof trie === "number" ? emptyChildren : trie);

/** Returns 0 if `key` has no time. */
export function getTime({ depth, root }: VectorClock, key: number): number {
  if (key >= fanout ** depth) return 0;
  let trie = root;
  for (let level = depth; typeof trie !== "number"; level--) trie = trie[getDigit(key, level)] as Trie;
  return trie;
}

/** Returns `clock` with the time of `key` raised to at least `time`. */
export function advanceClock(clock: VectorClock, key: number, time: number): VectorClock {
  if (getTime(clock, key) >= time) return clock;
  let { depth } = clock;
  while (key >= fanout ** depth) depth++;
  const insertTime = (trie: Trie, level: number): Trie => {
    if (level === 0) return time;
    const children = getChildren(trie);
    const digit = getDigit(key, level);
    return children.with(digit, insertTime(children[digit] as Trie, level - 1));
  };
  return { depth, root: insertTime(extendRoot(clock, depth), depth) };
}

/** The element-wise maximum. It visits only the subtrees that `a` and `b` do not share. */
export function mergeClocks(a: VectorClock, b: VectorClock): VectorClock {
  const depth = Math.max(a.depth, b.depth);
  return { depth, root: mergeTries(extendRoot(a, depth), extendRoot(b, depth)) };
}

function extendRoot(clock: VectorClock, depth: number): Trie {
  let { root } = clock;
  for (let level = clock.depth; level < depth && root !== 0; level++) root = emptyChildren.with(0, root);
  return root;
}

function mergeTries(a: Trie, b: Trie): Trie {
  if (a === b || b === 0) return a;
  if (a === 0) return b;
  if (typeof a === "number" || typeof b === "number") return Math.max(a as number, b as number);
  const merged = a.map((child, digit) => mergeTries(child, b[digit] as Trie));
  const isMerged = (children: readonly Trie[]): boolean => children.every((child, digit) => child === merged[digit]);
  return isMerged(a) ? a : isMerged(b) ? b : merged;
}
