/** Groups the accesses that fall in four consecutive words, which one vector access can replace. */
import type { Access, Load, Region, Store, Value } from "../ir/nodes.ts";
import { i32 } from "../ir/values.ts";
import { getRegions } from "../ir/walk.ts";
import { mayShareBytes, splitOffset } from "./aliasing.ts";

export interface Vec4Access {
  /** The address of the first word is `base + offset`. */
  readonly base: Value;
  readonly offset: number;
  /** In program order. All are loads or all are stores, and no instruction between them conflicts with merging them. */
  readonly members: { readonly instruction: Load | Store; readonly lane: number }[];
}

export type Vec4Accesses = ReadonlyMap<Load | Store, Vec4Access>;

/** The offset from `base` of a vector access that would contain this word, or undefined if none can. */
export type Vec4StartFinder = (access: Access, base: Value, displacement: number) => number | undefined;

const origin: Value = i32(0);
const maximumOpenCount = 16;

/** Members have `elementSize` bytes. With 8, a vector has two lanes. */
export function findVec4Accesses(body: Region, findStart: Vec4StartFinder, elementSize: 4 | 8 = 4): Vec4Accesses {
  const laneOffsets = elementSize === 4 ? [0, 4, 8, 12] : [0, 8];
  const vectors = new Map<Load | Store, Vec4Access>();

  /** Adds `instruction` to a vector access in `open`, or to a new one. Returns those that stay open. */
  const join = (instruction: Load | Store, open: Vec4Access[]): Vec4Access[] => {
    const { access } = instruction;
    const { base = origin, displacement } = splitOffset(access.address);
    const offset = access.bytes === elementSize && !access.volatile ? findStart(access, base, displacement) : undefined;
    if (offset === undefined) return instruction.kind === "load" ? open : [];
    const found = open.find(
      (vector) =>
        vector.members[0]?.instruction.access.object === access.object &&
        vector.base === base &&
        laneOffsets.includes(displacement - vector.offset),
    );
    const vector = found ?? { base, offset, members: [] };
    vector.members.push({ instruction, lane: (displacement - vector.offset) / elementSize });
    vectors.set(instruction, vector);
    return found ? open : [...open.slice(1 - maximumOpenCount), vector];
  };

  const scan = ({ instructions }: Region): void => {
    let loads: Vec4Access[] = [];
    let stores: Vec4Access[] = [];
    for (const instruction of instructions) {
      if (instruction.kind === "operation" || instruction.kind === "check") continue;
      if (instruction.kind !== "load" && instruction.kind !== "store") [loads, stores] = [[], []];
      else if (instruction.access.space === "private") continue;
      else if (instruction.kind === "load") [loads, stores] = [join(instruction, loads), []];
      else
        [loads, stores] = [
          keepUnaffectedLoads(instruction, loads),
          keepDisjointStores(vectors, instruction, join(instruction, stores)),
        ];
      getRegions(instruction).forEach(scan);
    }
  };
  scan(body);
  return vectors;
}

/** The entries of `open` whose later members may move above `store`. */
function keepUnaffectedLoads({ access }: Store, open: readonly Vec4Access[]): Vec4Access[] {
  if (access.volatile) return [];
  return open.filter(({ members }) => !mayShareBytes(members[0]?.instruction.access.object, access.object, false));
}

/** The entries of `open` that may be delayed past `store`: its own, and those that provably do not overlap it. */
function keepDisjointStores(vectors: Vec4Accesses, store: Store, open: readonly Vec4Access[]): Vec4Access[] {
  const own = vectors.get(store);
  const isDisjoint = ({ base, offset, members }: Vec4Access): boolean =>
    base === own?.base &&
    members[0]?.instruction.access.object === store.access.object &&
    Math.abs((offset - own.offset) | 0) >= 16;
  return open.filter((vector) => vector === own || isDisjoint(vector));
}

/** Whether the members of `vector` access each of its first `wordCount` words exactly once. */
export function coversWords(vector: Vec4Access | undefined, wordCount: number): boolean {
  const lanes = vector?.members.map(({ lane }) => lane) ?? [];
  return lanes.length === wordCount && new Set(lanes).size === wordCount && Math.max(...lanes) < wordCount;
}
