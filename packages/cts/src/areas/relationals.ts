import type { Case, Mode } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import { createRange, getElement } from "../support/lists.ts";
import {
  createOperations,
  mapFloatLanes,
  mapIntegerLanes,
  type Operation,
  type OperationTable,
} from "../support/operations/index.ts";
import {
  char,
  float,
  floatTypes,
  formatLaneAccess,
  formatTypeName,
  getIntegerType,
  int,
  integerTypes,
  type ScalarType,
  ulong,
} from "../support/types.ts";

const area = "relationals";

export function createRelationalCases(): Case[] {
  const signedTypes = integerTypes.filter(({ kind }) => kind === "signed");
  return [
    ...casesByType({ area, name: "comparisons" }, floatTypes, [1, 2], createComparisonTable),
    ...casesByType({ area, name: "any and all" }, signedTypes, [3], createReductionTable),
    ...casesByType({ area, name: "shuffle" }, [char, float, ulong], [4], createShuffleTable),
  ];
}

function createComparisonTable(type: ScalarType, width: number): OperationTable {
  const predicates: Record<string, (a: number, b: number) => boolean> = {
    "isfinite(a)": Number.isFinite,
    "isinf(a)": (a) => Math.abs(a) === Infinity,
    "isnan(a)": Number.isNaN,
    "isnormal(a)": (a) => Number.isFinite(a) && Math.abs(a) >= 2 ** (type === float ? -126 : -1022),
    "signbit(a)": (a) => a < 0 || Object.is(a, -0),
    "isordered(a, b)": (a, b) => a <= b || a > b,
    "isunordered(a, b)": (a, b) => Number.isNaN(a) || Number.isNaN(b),
    "islessgreater(a, b)": (a, b) => a < b || a > b,
    "!(a < b)": (a, b) => !(a < b),
  };
  const orders: [string, string, (a: number, b: number) => boolean][] = [
    ["isequal", "==", (a, b) => a === b],
    ["isnotequal", "!=", (a, b) => a !== b],
    ["isless", "<", (a, b) => a < b],
    ["islessequal", "<=", (a, b) => a <= b],
    ["isgreater", ">", (a, b) => a > b],
    ["isgreaterequal", ">=", (a, b) => a >= b],
  ];
  for (const [name, sign, predicate] of orders)
    Object.assign(predicates, { [`${name}(a, b)`]: predicate, [`a ${sign} b`]: predicate });
  const [result, trueValue] = width === 1 ? [int, 1n] : [getIntegerType(type.bits, "signed"), -1n];
  const operations = Object.entries(predicates).map(([code, predicate]) => ({
    code,
    result,
    expected: mapFloatLanes((a, b) => (predicate(a, b) ? trueValue : 0n)),
  }));
  return { operands: [type, type], operations };
}

function createReductionTable(type: ScalarType): OperationTable {
  const operations: Operation[] = [
    { code: "any(a)", result: int, resultWidth: 1, expected: (a) => [BigInt(a.some((x) => x < 0))] },
    { code: "all(a)", result: int, resultWidth: 1, expected: (a) => [BigInt(a.every((x) => x < 0))] },
    ...createOperations(type, mapIntegerLanes, { "bitselect(a, b, c)": (a, b, c) => (a & ~c) | (b & c) }),
  ];
  return { operands: [type, type, type], operations };
}

/** The mask may be wider or narrower than the source, and only its low bits are used. */
function createShuffleTable(type: ScalarType, width: number, mode: Mode): OperationTable | undefined {
  if (width === 1 || width === 3) return undefined;
  const maskType = getIntegerType(type.bits, "unsigned");
  const operations = (mode === "full" ? [2, 4, 8, 16] : [2, 8]).flatMap((resultWidth) => {
    const maskLanes = createRange(resultWidth, (i) => formatLaneAccess("c", width, i % width));
    const mask = `(${formatTypeName(maskType, resultWidth)})(${maskLanes})`;
    return [1, 2].map(
      (sources): Operation => ({
        code: sources === 1 ? `shuffle(a, ${mask})` : `shuffle2(a, b, ${mask})`,
        result: type,
        resultWidth,
        expected: (a, b, c) =>
          createRange(resultWidth, (i) =>
            getElement([...a, ...b], Number(BigInt(getElement(c, i % width)) % BigInt(sources * width))),
          ),
      }),
    );
  });
  return { operands: [type, type, maskType], operations };
}
