/** Plans software prefetches for the accesses that a loop advances by a constant stride, or through cursors. */
import { at } from "@ndrange/compiler";
import { cacheLineSize } from "../../memory-map.ts";
import { getConstantCount, getSplatConstant } from "../../vector-ir/constants.ts";
import {
  type Address,
  type Load,
  type Loop,
  type Operation,
  parameterIndices,
  type Region,
  type Store,
  type Value,
  type VectorFunction,
} from "../../vector-ir/nodes.ts";
import { i32Type, isScalar } from "../../vector-ir/types.ts";
import { getResults, isOperation, walk } from "../../vector-ir/walk.ts";

export type Access = Load | Store;
type Prefetch = readonly [access: Access, offset: number];
type PrefetchFinder = (loop: Loop, isCandidate: (access: Access) => boolean) => Prefetch[];

const minimumStreamStride = cacheLineSize / 2;
/** Hardware prefetchers stop at the end of a 4 KiB page, which such a stride reaches before they are trained. */
const minimumColumnStride = 1024;
/** So short a loop is prefetched by the loop around it. */
const maximumShortTripCount = 32;
/** The instructions that run during a cache miss. */
const missLatency = 400;
/**
 * In iterations. Lines that are a large power of two apart share a cache set, so further ones would evict each other.
 */
const maximumDistance = 8;
/** In bytes. A hardware prefetcher follows a stream too, but not while a tile computes, nor into the next page. */
const streamDistance = 2048;
/** The lines that a loop may have prefetched at once: half of a first-level cache. */
const maximumPrefetchedLines = 256;
/** In bytes, along a row of a tile. */
const minimumTileDistance = 256;
/** In bytes, from the start of a sparse row. */
const rowDistance = 1024;

/** For each access that gets prefetches, the bytes from its address to each prefetched one. */
export function planPrefetches({
  body,
  parameters,
}: Pick<VectorFunction, "body" | "parameters">): Map<Access, number[]> {
  const plan = new Map<Access, number[]>();
  // Local and private memory are in the cache already.
  const scratchAddresses = new Set([parameters[parameterIndices.scratch] as Value]);
  const loops: Loop[] = [];
  walk(body, (instruction) => {
    if (instruction.kind === "loop") loops.push(instruction);
    else if (instruction.kind === "operation" && instruction.opcode === "add")
      if (instruction.operands.some((operand) => scratchAddresses.has(operand))) scratchAddresses.add(instruction);
  });
  const isCandidate = (access: Access): boolean =>
    !plan.has(access) && isScalar(access.address.base.type) && !scratchAddresses.has(access.address.base);
  const add = (findPrefetches: PrefetchFinder, loop: Loop): void => {
    for (const [access, offset] of findPrefetches(loop, isCandidate))
      plan.getOrInsertComputed(access, () => []).push(offset);
  };
  const tileLoop = loops.find(({ initial }) => initial.includes(parameters[parameterIndices.firstTile] as Value));
  for (const loop of loops.filter((each) => each !== tileLoop)) {
    add(findColumnPrefetches, loop);
    add(findStreamPrefetches, loop);
    add(findBucketPrefetches, loop);
    // These stay in one line for several iterations, each of which would prefetch it again.
    visitAccesses(loop, entersNoLoop, (access, stride) => {
      if (Math.abs(stride) < minimumStreamStride) plan.getOrInsert(access, []);
    });
  }
  if (tileLoop) add(findTilePrefetches, tileLoop);
  return plan;
}

const entersNoLoop = (): boolean => false;

function isContiguous(access: Access): boolean {
  const { type } = access.kind === "load" ? access : access.value;
  return !isScalar(type) && access.address.stride > 0;
}

/** For the accesses, in `loop` and in the short loops within it, that `loop` advances by a large stride. */
function findColumnPrefetches(loop: Loop, isCandidate: (access: Access) => boolean): Prefetch[] {
  const columns: [access: Access, stride: number][] = [];
  const instructionCount = visitAccesses(loop, isShort, (access, stride) => {
    if (isCandidate(access) && Math.abs(stride) >= minimumColumnStride && Math.abs(stride) * maximumDistance < 2 ** 30)
      columns.push([access, stride]);
  });
  const distance = Math.min(maximumDistance, Math.ceil(missLatency / instructionCount));
  // Too many prefetches would lie beyond the end of the loop.
  if (getTripCount(loop) < 4 * distance + 4) return [];
  const lastAccesses = new Map(columns.map(([access]) => [access.address.base, access]));
  return columns.slice(0, maximumPrefetchedLines / distance).flatMap(([access, stride]): Prefetch[] => {
    // Vectors at such a stride are misaligned, so the last one reaches into another line.
    const isSplit =
      stride % cacheLineSize !== 0 && isContiguous(access) && lastAccesses.get(access.address.base) === access;
    return (isSplit ? [0, cacheLineSize - 1] : [0]).map((offset) => [access, distance * stride + offset]);
  });
}

/** For the contiguous vector accesses that `loop` advances through consecutive cache lines. */
function findStreamPrefetches(loop: Loop, isCandidate: (access: Access) => boolean): Prefetch[] {
  const streams: [access: Access, stride: number][] = [];
  visitAccesses(loop, entersNoLoop, (access, stride) => {
    if (isContiguous(access) && isCandidate(access) && stride >= minimumStreamStride && stride < minimumColumnStride)
      streams.push([access, stride]);
  });
  const iterationCount = Math.max(1, Math.floor(maximumPrefetchedLines / streams.length));
  return streams.map(([access, stride]) => [access, Math.min(streamDistance, iterationCount * stride)]);
}

/**
 * For scalar stores through a cursor that is kept in memory, as in `output[cursors[key]++] = value`. Each cursor is a
 * stream, but there are too many for a hardware prefetcher.
 */
function findBucketPrefetches(loop: Loop, isCandidate: (access: Access) => boolean): Prefetch[] {
  const stores: Store[] = [];
  walk(loop.tail, (instruction) => {
    if (instruction.kind === "store" && isScalar(instruction.value.type)) stores.push(instruction);
  });
  const cursors = new Set<Value>();
  for (const { value, address } of stores) {
    if (!isOperation(value, "add") || !value.operands.some((term) => Number(getSplatConstant(term)) > 0)) continue;
    for (const term of value.operands) {
      if (
        term.kind === "load" &&
        term.address.base === address.base &&
        term.address.displacement === address.displacement
      )
        cursors.add(term);
    }
  }
  const followsCursor = (value: Value, depth: number): boolean =>
    cursors.has(value) ||
    (depth > 0 &&
      value.kind === "operation" &&
      ["add", "shl", "mul"].includes(value.opcode) &&
      value.operands.some((operand) => followsCursor(operand, depth - 1)));
  return stores
    .filter((store) => isCandidate(store) && followsCursor(store.address.base, 4))
    .map((store) => [store, cacheLineSize]);
}

/**
 * For the vector accesses that no inner loop prefetches, such as the rows of a tile: the same lines of a following
 * tile.
 */
function findTilePrefetches(tileLoop: Loop, isCandidate: (access: Access) => boolean): Prefetch[] {
  const prefetches: Prefetch[] = [];
  visitAccesses(
    tileLoop,
    () => true,
    (access, stride) => {
      if (isContiguous(access) && isCandidate(access) && stride > 0 && stride < 2 ** 30)
        prefetches.push([access, Math.ceil(minimumTileDistance / stride) * stride]);
    },
  );
  return prefetches;
}

/** A prefetch before a loop. `operations` are those of the loop that compute the base of `address`, in order. */
export interface RowPrefetch {
  readonly operations: readonly Operation[];
  readonly address: Address;
}

/**
 * For the scalar streams of a loop that starts at a loaded index, as over a row of a sparse matrix. The following rows
 * lie after it, and each mispredicted exit would delay their loads.
 */
export function findRowPrefetches(loop: Loop): RowPrefetch[] {
  const { initial, head, tail } = loop;
  if (!initial.some((value, index) => value.kind === "load" && getStep(loop, index) > 0)) return [];
  const instructions = [...head.instructions, ...tail.instructions];
  const prefetches: RowPrefetch[] = [];
  visitAccesses(loop, entersNoLoop, (access, stride) => {
    const { address } = access;
    if (!(stride > 0 && stride < minimumStreamStride && instructions.includes(access))) return;
    const inputs = new Set([address.base]);
    for (const input of inputs)
      if (input.kind === "operation" && instructions.includes(input))
        for (const each of input.operands) inputs.add(each);
    const slice = instructions.filter((each) => getResults(each).some((result) => inputs.has(result)));
    if (slice.every((each) => each.kind === "operation"))
      prefetches.push({ operations: slice, address: { ...address, displacement: address.displacement + rowDistance } });
  });
  return prefetches;
}

/** The constant that each iteration adds to `loop.carried[index]`, or NaN. A counter is assumed not to wrap around. */
function getStep({ carried, tail }: Loop, index: number): number {
  const skipWrap = (value: Value | undefined): Value | undefined =>
    isOperation(value, "select") && isOperation(value.operands[0], "eq") ? value.operands[2] : value;
  const next = skipWrap(tail.yields[index]);
  const terms = isOperation(next, "add") && next.type === i32Type ? next.operands : [];
  const position = terms.indexOf(carried[index] as Value);
  return position < 0 ? Number.NaN : Number(getSplatConstant(skipWrap(terms[1 - position])));
}

/** NaN unless the loop counts up between constants. */
function getTripCount(loop: Loop): number {
  const { carried, initial, condition } = loop;
  const [counter, bound] = isOperation(condition, "slt") || isOperation(condition, "ult") ? condition.operands : [];
  const index = (carried as readonly (Value | undefined)[]).indexOf(counter);
  return (Number(getSplatConstant(bound)) - Number(getSplatConstant(initial[index]))) / getStep(loop, index);
}

const isShort = (loop: Loop): boolean => getTripCount(loop) <= maximumShortTripCount;

function computeStride({ opcode, type, operands }: Operation, getStride: (value: Value) => number): number {
  const [a, b = a] = operands as [Value, Value?];
  if (operands.every((operand) => getStride(operand) === 0)) return 0;
  if (type !== i32Type) return Number.NaN;
  if (opcode === "add") return getStride(a) + getStride(b);
  if (opcode === "sub") return getStride(a) - getStride(b);
  if (opcode === "shl") return getStride(a) * 2 ** (getConstantCount(a, b) ?? Number.NaN);
  return opcode === "mul" ? getStride(a) * Number(getSplatConstant(b)) : Number.NaN;
}

/** Visits the first access of each cache line in `loop`. Returns the number of instructions in one iteration. */
function visitAccesses(
  loop: Loop,
  entersLoop: (inner: Loop) => boolean,
  visitAccess: (access: Access, stride: number) => void,
): number {
  /** What each iteration adds to a value, or NaN. Values from outside the loop are absent. */
  const strides = new Map<Value, number>(loop.carried.map((value, index) => [value, getStep(loop, index)]));
  const getStride = (value: Value): number => strides.get(value) ?? 0;
  const linesByBase = new Map<Value, Set<number>>();
  let instructionCount = 0;

  function visitOncePerLine(access: Access): void {
    const { base, displacement } = access.address;
    const lines = linesByBase.getOrInsertComputed(base, () => new Set());
    const line = Math.floor(displacement / cacheLineSize);
    if (!lines.has(line)) visitAccess(access, getStride(base));
    lines.add(line);
  }

  function visitRegion({ instructions, isCold }: Region, frequency: number): void {
    if (isCold) return;
    instructionCount += frequency * instructions.length;
    for (const instruction of instructions) {
      for (const result of getResults(instruction)) strides.set(result, Number.NaN);
      if (instruction.kind === "operation") strides.set(instruction, computeStride(instruction, getStride));
      else if (instruction.kind === "load" || instruction.kind === "store") {
        visitOncePerLine(instruction);
        if (instruction.kind === "load" && getStride(instruction.address.base) === 0) strides.set(instruction, 0);
      } else if (instruction.kind === "if")
        for (const side of [instruction.consequent, instruction.alternate]) visitRegion(side, frequency);
      else if (instruction.kind === "loop" && entersLoop(instruction)) {
        for (const [index, value] of instruction.carried.entries())
          strides.set(
            value,
            Number.isNaN(getStep(instruction, index)) ? Number.NaN : getStride(at(instruction.initial, index)),
          );
        for (const region of [instruction.head, instruction.tail])
          visitRegion(region, frequency * Math.max(1, getTripCount(instruction) || 1));
      }
    }
  }

  for (const region of [loop.head, loop.tail]) visitRegion(region, 1);
  return instructionCount;
}
