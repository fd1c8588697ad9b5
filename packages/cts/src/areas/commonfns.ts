import type { Case } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import {
  approximate,
  computeUlp,
  createOperations,
  type Expected,
  mapFloatLanes,
  type OperationTable,
} from "../support/operations/index.ts";
import { clamp, floatTypes, formatLaneAccess, type ScalarType } from "../support/types.ts";

const area = "commonfns";

export function createCommonFunctionCases(): Case[] {
  return [
    ...casesByType({ area, name: "exact" }, floatTypes, [1, 3], createExactTable),
    ...casesByType({ area, name: "interpolation" }, floatTypes, [1, 3], createInterpolationTable),
  ];
}

function createExactTable(type: ScalarType): OperationTable {
  // `min` and `max` are undefined unless both operands are finite, and may return either of two zeros.
  const requireFiniteOperands = (value: number, ...operands: number[]): Expected =>
    operands.every(Number.isFinite) ? approximate(value, 0) : undefined;
  // The reference is itself a rounded double, which adds up to 1 ULP of error.
  const approximateAngle = (value: number): Expected =>
    approximate(value, (type.bits === 32 ? 2 : 3) * computeUlp(type, value));
  const operations = createOperations(type, mapFloatLanes, {
    "min(a, b)": (a, b) => requireFiniteOperands(Math.min(a, b), a, b),
    "max(a, b)": (a, b) => requireFiniteOperands(Math.max(a, b), a, b),
    "clamp(a, b, c)": (a, b, c) => (b <= c ? approximate(Number.isNaN(a) ? b : clamp(a, b, c), 0) : undefined),
    "step(a, b)": (edge, x) => (x < edge ? 0 : 1),
    "sign(a)": (a) => (Number.isNaN(a) ? 0 : Math.sign(a)),
    "degrees(a)": (a) => approximateAngle(a * (180 / Math.PI)),
    "radians(a)": (a) => approximateAngle(a * (Math.PI / 180)),
  });
  return { operands: [type, type, type], operations };
}

function createInterpolationTable(type: ScalarType, width: number): OperationTable {
  const mix = mapFloatLanes((a, b, c) => approximate(a + (b - a) * c, 1e-3));
  const smoothstep = mapFloatLanes((low, high, x) => {
    const t = clamp((x - low) / (high - low), 0, 1);
    return low < high ? approximate(t * t * (3 - 2 * t), 1e-5) : undefined;
  });
  const getFirstLane = (name: string): string => formatLaneAccess(name, width, 0);
  const broadcastFirstLane = <T>(lanes: readonly T[]): T[] => lanes.flatMap(() => lanes.slice(0, 1));
  return {
    operands: [type, type, type],
    draw: (random) => random.drawFraction(),
    operations: [
      { code: "mix(a, b, c)", result: type, expected: mix },
      {
        code: `mix(a, b, ${getFirstLane("c")})`,
        result: type,
        expected: (a, b, c) => mix(a, b, broadcastFirstLane(c)),
      },
      { code: "smoothstep(a, b, c)", result: type, expected: smoothstep },
      {
        code: `smoothstep(${getFirstLane("a")}, ${getFirstLane("b")}, c)`,
        result: type,
        expected: (a, b, c) => smoothstep(broadcastFirstLane(a), broadcastFirstLane(b), c),
      },
    ],
  };
}
