import type { Case, Mode } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import { mapLanes, type Operation, type OperationTable } from "../support/operations/index.ts";
import { formats, type Rounding, roundings, roundToFormat, roundToUnits, toExact } from "../support/rounding.ts";
import {
  double,
  float,
  formatTypeName,
  half,
  int,
  integerTypes,
  type ScalarType,
  saturate,
  scalarTypes,
  type Value,
} from "../support/types.ts";

const area = "conversions";

export function createConversionCases(): Case[] {
  const toDouble = casesByType({ area, name: "to double from" }, scalarTypes, [1], (from, width, mode) =>
    createConversionTable(from, [double], width, mode),
  );
  return [
    ...casesByType({ area, name: "from" }, scalarTypes, [1], (from, width, mode) =>
      createConversionTable(from, [...integerTypes, float], width, mode),
    ),
    ...toDouble.map((testCase) => ({ ...testCase, requires: double.requires })),
    ...createHalfConversionCases(),
  ];
}

/** A device may convert `half` through `float`, so quick mode samples the other types. */
function createHalfConversionCases(): Case[] {
  const fromHalf = casesByType({ area, name: "from" }, [half], [1], (from, width, mode) =>
    createConversionTable(from, mode === "full" ? [...integerTypes, half, float] : [int], width, mode),
  );
  const toHalf = casesByType({ area, name: "to half from" }, [int, float, double], [1], (from, width, mode) =>
    createConversionTable(from, [half], width, mode),
  );
  return [
    ...fromHalf,
    ...toHalf.map((testCase) => ({ ...testCase, requires: ["cl_khr_fp16", ...(testCase.requires ?? [])] })),
  ];
}

function createConversionTable(
  from: ScalarType,
  targets: readonly ScalarType[],
  width: number,
  mode: Mode,
): OperationTable {
  const operations = targets.flatMap((to): Operation[] => {
    // The rounding mode has no effect on conversions between integers.
    const rounds = mode === "full" || from.kind === "float" || to.kind === "float";
    const name = formatTypeName(to, width);
    const forms = (to.kind === "float" ? [""] : ["", "_sat"]).flatMap((sat) =>
      [undefined, ...(rounds ? roundings : [])].map((rounding) => ({
        code: `convert_${name}${sat}${rounding ? `_${rounding}` : ""}(a)`,
        result: to,
        expected: mapLanes((value) => convert(value, to, sat !== "", rounding)),
      })),
    );
    if (width > 1) return forms;
    return [...forms, { code: `(${name})a`, result: to, expected: mapLanes((value) => convert(value, to, false)) }];
  });
  return { operands: [from], operations };
}

function convert(value: Value, to: ScalarType, saturates: boolean, rounding?: Rounding): Value | undefined {
  if (to.kind === "float") return roundToFormat(value, formats[to.name as keyof typeof formats], rounding ?? "rte");
  if (typeof value === "bigint") return saturates ? saturate(to, value) : value;
  if (Number.isNaN(value)) return saturates ? 0n : undefined;
  const finite = Number.isFinite(value) ? value : Math.sign(value) * Number.MAX_VALUE;
  const rounded = roundToUnits(toExact(finite), 0, rounding ?? "rtz");
  const inRange = saturate(to, rounded);
  return saturates || inRange === rounded ? inRange : undefined;
}
