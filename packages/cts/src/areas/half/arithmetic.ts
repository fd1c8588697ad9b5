/** The operators of cl_khr_fp16, and its built-ins outside the math library. */
import type { Case } from "../../case.ts";
import { casesByType } from "../../support/cases.ts";
import {
  approximate,
  computeUlp,
  createOperations,
  type Expected,
  mapFloatLanes,
  type Operation,
  type OperationTable,
} from "../../support/operations/index.ts";
import { clamp, formatTypeName, half, int, type ScalarType, short } from "../../support/types.ts";

const area = "half";

export function createArithmeticCases(): Case[] {
  return [
    ...casesByType({ area, name: "operators on" }, [half], [1], createOperatorTable),
    ...casesByType({ area, name: "relational, common and geometric functions on" }, [half], [2], createFunctionTable),
  ];
}

const approximateHalf = (value: number, ulpCount: number): Expected =>
  Math.abs(value) < 65_000 ? approximate(value, ulpCount * computeUlp(half, value)) : undefined;

/** A true result is 1 for a scalar, and has all bits set in a vector. */
function createPredicates(width: number, predicates: Record<string, (a: number, b: number) => boolean>): Operation[] {
  const [result, trueValue] = width === 1 ? [int, 1n] : [short, -1n];
  return createOperations(
    result,
    (predicate: (a: number, b: number) => boolean) => mapFloatLanes((a, b) => (predicate(a, b) ? trueValue : 0n)),
    predicates,
  );
}

function createOperatorTable(type: ScalarType, width: number): OperationTable {
  const round = Math.f16round;
  const arithmetic = createOperations(type, mapFloatLanes, {
    "a + b": (a, b) => a + b,
    "a - b": (a, b) => a - b,
    "a * b": (a, b) => a * b,
    "a / b": (a, b) => approximate(a / b, computeUlp(half, a / b)),
    "-a": (a) => -a,
    "a * 3": (a) => a * 3,
    // Each operation rounds, unless it is contracted.
    "(a + b) - c": (a, b, c) => round(a + b) - c,
    "-(a * b) * c": (a, b, c) => -round(a * b) * c,
    "a < b ? c : a": (a, b, c) => (a < b ? c : a),
    "sum_repeatedly(a, b)": (a, b) => round(round(a + b) + b) + b,
    "decrement(a)": (a) => a - 1,
  });
  const comparisons = createPredicates(width, {
    "a < b": (a, b) => a < b,
    "a >= b": (a, b) => a >= b,
    "a == b": (a, b) => a === b,
    "a != b": (a, b) => a !== b,
    "!a": (a) => a === 0,
    "a && b": (a, b) => a !== 0 && b !== 0,
  });
  const prelude = `
    T decrement(T x) { return x -= 1; }
    T sum_repeatedly(T sum, T term) {
      for (uint i = 0; i < get_work_dim() + 2; i++) sum += term;
      return sum;
    }`;
  return { operands: [type, type, type], operations: [...arithmetic, ...comparisons], prelude };
}

function createFunctionTable(type: ScalarType, width: number): OperationTable {
  const maskType = formatTypeName(short, width);
  const common = createOperations(type, mapFloatLanes, {
    "max(a, b)": (a, b) => ([a, b].every(Number.isFinite) ? approximate(Math.max(a, b), 0) : undefined),
    "clamp(a, b, c)": (a, b, c) => (b <= c ? approximate(Number.isNaN(a) ? b : clamp(a, b, c), 0) : undefined),
    "step(1.0h, a)": (a) => (a < 1 ? 0 : 1),
    "sign(a)": (a) => (Number.isNaN(a) ? 0 : Math.sign(a)),
    "radians(a)": (a) => approximateHalf(a * (Math.PI / 180), 2),
    "bitselect(a, -a, (T)-0.0h)": (a) => -a,
    [`select(a, b, (${maskType})isless(a, c))`]: (a, b, c) => (a < c ? b : a),
  });
  const predicates = createPredicates(width, {
    "isnan(a)": (a) => Number.isNaN(a),
    "isinf(a)": (a) => Math.abs(a) === Infinity,
    "isfinite(a)": (a) => Number.isFinite(a),
    "isnormal(a)": (a) => Number.isFinite(a) && Math.abs(a) >= 2 ** -14,
    "signbit(a) & !isnan(a)": (a) => a < 0 || Object.is(a, -0),
    "islessgreater(a, b)": (a, b) => a < b || a > b,
  });
  const length: Operation = {
    code: "length(a)",
    result: type,
    resultWidth: 1,
    expected: (a) => [approximateHalf(Math.hypot(...a.map(Number)), 0.25 + 0.5 * width)],
  };
  return { operands: [type, type, type], operations: [...common, ...predicates, ...(width <= 4 ? [length] : [])] };
}
