import { at, type Layout } from "@ndrange/compiler";
import { comparePrinted } from "./compare-printed.ts";
import { blockLength, type Column, columnsOf, forEachBlock } from "./data/column.ts";
import { createDataView, flattenElement } from "./data/element.ts";
import { formatTypedScalar, type ScalarType } from "./data/scalar-types.ts";
import { LaunchError } from "./error.ts";
import type { Tolerance } from "./launch.ts";
import type { Comparison, Difference, RunResult } from "./results.ts";

/**
 * Compares the written buffers and the `printf` output of each run with those of the first successful run. Failed runs
 * are skipped.
 */
export function compareRuns(runs: readonly RunResult[], tolerance: Tolerance = {}): Comparison[] {
  const [reference, ...others] = runs.filter(({ failure }) => !failure);
  if (!reference) return [];
  const written = reference.memory.filter(({ isWritten }) => isWritten);
  return others.flatMap(({ device, memory, printed }) => {
    const devices = { reference: reference.device.id, device: device.id };
    const comparisons = written.map(({ name, element, bytes }): Comparison => {
      const other = memory.find((each) => each.name === name);
      if (other?.bytes.length !== bytes.length) {
        throw new LaunchError(
          `${name} has another size on ${device.id}; to compare runs, give each the first's launch`,
        );
      }
      return { kind: "memory", name, ...devices, difference: findDifference(bytes, other.bytes, element, tolerance) };
    });
    if (printed || reference.printed)
      comparisons.push({
        kind: "printf",
        name: "printf",
        ...devices,
        ...comparePrinted(reference.printed, printed, tolerance),
      });
    return comparisons;
  });
}

interface DifferenceAccumulator {
  count: number;
  largestUlp: number;
  first?: { readonly index: number; readonly slot: number };
}

/** Compares as many elements as `expected` has. Padding is ignored, NaN equals NaN, and 0 equals -0. */
export function findDifference(
  expected: Uint8Array,
  actual: Uint8Array,
  layout: Layout,
  limits: Tolerance = {},
): Difference | undefined {
  const { size } = flattenElement(layout);
  const [expectedColumns, actualColumns] = [columnsOf(expected, layout), columnsOf(actual, layout)];
  const views = [createDataView(expected), createDataView(actual)] as const;
  const accumulator: DifferenceAccumulator = { count: 0, largestUlp: -1 };
  forEachBlock(expected.length / size, (start, count) => {
    if (areBytesEqual(...views, start * size, (start + count) * size)) return;
    for (const [slot, column] of expectedColumns.entries()) {
      const index = compareBlock(column, at(actualColumns, slot), start, count, limits, accumulator);
      if (index >= 0 && index < (accumulator.first?.index ?? Infinity)) accumulator.first = { index, slot };
    }
  });
  if (!accumulator.first) return undefined;

  const { index, slot } = accumulator.first;
  const { type, member } = at(expectedColumns, slot);
  const [a, b] = [at(expectedColumns, slot).at(index), at(actualColumns, slot).at(index)];
  return {
    index,
    member,
    expected: formatTypedScalar(a, type),
    actual: formatTypedScalar(b, type),
    ...(type.isFloat && { ulp: computeUlpDistance(Number(a), Number(b), type) }),
    ...(accumulator.largestUlp >= 0 && { largestUlp: accumulator.largestUlp }),
    count: accumulator.count,
  };
}

function areBytesEqual(a: DataView, b: DataView, start: number, end: number): boolean {
  let offset = start;
  while (offset + 4 <= end && a.getInt32(offset, true) === b.getInt32(offset, true)) offset += 4;
  while (offset < end && a.getUint8(offset) === b.getUint8(offset)) offset++;
  return offset === end;
}

const [left, right] = [new Float64Array(blockLength), new Float64Array(blockLength)];

/** Returns the index of the first value that differs, or -1. */
function compareBlock(
  expected: Column,
  actual: Column,
  start: number,
  count: number,
  limits: Tolerance,
  accumulator: DifferenceAccumulator,
): number {
  const { ulp = 0, tolerance = 0 } = limits;
  const { type } = expected;
  const isInt64 = !type.isFloat && type.size === 8;
  let { count: mismatchCount, largestUlp } = accumulator;
  let first = -1;
  expected.read(left, start, count);
  actual.read(right, start, count);
  for (let index = 0; index < count; index++) {
    const a = left[index] as number;
    const b = right[index] as number;
    let absoluteError = Math.abs(a - b);
    if (isInt64 && Math.max(Math.abs(a), Math.abs(b)) > Number.MAX_SAFE_INTEGER) {
      absoluteError = Math.abs(Number((expected.at(start + index) as bigint) - (actual.at(start + index) as bigint)));
    }
    if (absoluteError <= tolerance) continue;
    if (type.isFloat) {
      const distance = computeUlpDistance(a, b, type);
      if (distance <= ulp) continue;
      if (distance > largestUlp) largestUlp = distance;
    }
    if (first < 0) first = start + index;
    mismatchCount++;
  }
  accumulator.count = mismatchCount;
  accumulator.largestUlp = largestUlp;
  return first;
}

const scratch = new DataView(new ArrayBuffer(8));

/** Distance between `a` and `b` in ULPs of `type`. Infinite if they differ and either is NaN or infinite. */
function computeUlpDistance(a: number, b: number, type: ScalarType): number {
  if (!(Number.isFinite(a) && Number.isFinite(b))) return Object.is(a, b) ? 0 : Infinity;
  if (type.size < 8) return Math.abs(getFloatOrdinal(a, type) - getFloatOrdinal(b, type));
  // A double's ordinal does not fit in a double, so subtract the high and low words separately.
  const sign = a < 0 === b < 0 ? -1 : 1;
  scratch.setFloat64(0, Math.abs(a));
  const [high, low] = [scratch.getUint32(0), scratch.getUint32(4)];
  scratch.setFloat64(0, Math.abs(b));
  return Math.abs((high + sign * scratch.getUint32(0)) * 2 ** 32 + (low + sign * scratch.getUint32(4)));
}

/** Signed ordinal of `value`: the bit pattern of a positive float equals the number of non-negative floats below it. */
function getFloatOrdinal(value: number, type: ScalarType): number {
  if (type.size === 4) scratch.setFloat32(0, Math.abs(value), true);
  else scratch.setFloat16(0, Math.abs(value), true);
  const ordinal = type.size === 4 ? scratch.getInt32(0, true) : scratch.getInt16(0, true);
  return value < 0 ? -ordinal : ordinal;
}
