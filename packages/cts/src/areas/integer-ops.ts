import type { Case } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import { createOperations, mapIntegerLanes, type Operation, type OperationTable } from "../support/operations/index.ts";
import {
  clamp,
  formatTypeName,
  getIntegerLimits,
  getIntegerType,
  int,
  integerTypes,
  type ScalarType,
  saturate,
} from "../support/types.ts";

const area = "integer_ops";

export function createIntegerOpsCases(): Case[] {
  return [
    ...casesByType({ area, name: "operators" }, integerTypes, [1, 2], createOperatorTable),
    ...casesByType({ area, name: "functions" }, integerTypes, [1], createFunctionTable),
    ...casesByType({ area, name: "vector assignments" }, integerTypes.slice(0, 4), [2], (type, width) =>
      width > 1 ? createAssignmentTable(type) : undefined,
    ),
    ...casesByType({ area, name: "division by constants" }, integerTypes.slice(4), [1], createConstantDivisorTable),
  ];
}

const createShiftReferences = (bits: number): Record<string, (a: bigint, b: bigint) => bigint> => ({
  "<<": (a, b) => a << (b & BigInt(bits - 1)),
  ">>": (a, b) => a >> (b & BigInt(bits - 1)),
});

/** Scalars narrower than `int` are promoted, and vectors are not. */
function createOperatorTable(type: ScalarType, width: number): OperationTable {
  const result = width === 1 && type.bits < 32 ? int : type;
  const isDivisionDefined = (a: bigint, b: bigint): boolean =>
    b !== 0n && !(a === getIntegerLimits(result).min && b === -1n);
  const toTruthValue = (condition: boolean): bigint => (width === 1 ? 1n : -1n) * BigInt(condition);
  const operations = [
    ...createOperations(result, mapIntegerLanes, {
      "a + b": (a, b) => a + b,
      "a - b": (a, b) => a - b,
      "a * b": (a, b) => a * b,
      "a / b": (a, b) => (isDivisionDefined(a, b) ? a / b : undefined),
      "a % b": (a, b) => (isDivisionDefined(a, b) ? a % b : undefined),
      "a & b": (a, b) => a & b,
      "a | b": (a, b) => a | b,
      "a ^ b": (a, b) => a ^ b,
      "~a": (a) => ~a,
      "-a": (a) => -a,
      ...Object.fromEntries(
        Object.entries(createShiftReferences(result.bits)).map(([sign, shift]) => [`a ${sign} b`, shift]),
      ),
      "a < b ? b - a : a": (a, b) => (a < b ? b - a : a),
    }),
    ...createOperations(width === 1 ? int : getIntegerType(type.bits, "signed"), mapIntegerLanes, {
      "a == b": (a, b) => toTruthValue(a === b),
      "a != b": (a, b) => toTruthValue(a !== b),
      "a < b": (a, b) => toTruthValue(a < b),
      "a <= b": (a, b) => toTruthValue(a <= b),
      "a > b": (a, b) => toTruthValue(a > b),
      "a >= b": (a, b) => toTruthValue(a >= b),
      "a && b": (a, b) => toTruthValue(a !== 0n && b !== 0n),
      "a || b": (a, b) => toTruthValue(a !== 0n || b !== 0n),
      "!a": (a) => toTruthValue(a === 0n),
    }),
  ];
  return { operands: [type, type], operations };
}

function createAssignmentTable(type: ScalarType): OperationTable {
  const references = {
    ...createShiftReferences(type.bits),
    "+": (a: bigint, b: bigint) => a + b,
    "*": (a: bigint, b: bigint) => a * b,
  };
  const operations = Object.entries(references).map(
    ([sign, reference]): Operation => ({
      code: `(c = a, c ${sign}= b)`,
      result: type,
      expected: mapIntegerLanes(reference),
    }),
  );
  operations.push(
    ...createOperations(type, mapIntegerLanes, { "(c = a, ++c)": (a) => a + 1n, "(c = a, c--, c)": (a) => a - 1n }),
  );
  return { operands: [type, type, type], operations };
}

/** Compilers strength-reduce division by a constant to shifts and multiplications. */
function createConstantDivisorTable(type: ScalarType, width: number): OperationTable | undefined {
  if (width > 1) return undefined;
  const small = type.bits === 64 ? [8n, 10n] : [1n, 3n, 7n, 8n, 641n, 0x7fffffffn];
  const divisors = [...small, type.kind === "signed" ? -4n : getIntegerLimits(type).max - 4n];
  const operations = divisors.flatMap((divisor) =>
    createOperations(type, mapIntegerLanes, {
      [`a / (T)${divisor}UL`]: (a) => a / divisor,
      [`a % (T)${divisor}UL`]: (a) => a % divisor,
    }),
  );
  return { operands: [type], operations };
}

function createFunctionTable(type: ScalarType, width: number): OperationTable {
  const bits = BigInt(type.bits);
  const { min, max } = getIntegerLimits(type);
  const toUnsigned = (value: bigint): bigint => BigInt.asUintN(type.bits, value);
  const toBinaryDigits = (value: bigint): string => toUnsigned(value).toString(2).padStart(type.bits, "0");
  const countMatchingBits = (value: bigint, pattern: RegExp): bigint =>
    BigInt(toBinaryDigits(value).match(pattern)?.[0].length ?? 0);
  const getMagnitude = (value: bigint): bigint => (value < 0n ? -value : value);
  const unsignedType = getIntegerType(type.bits, "unsigned");
  const operations = [
    ...createOperations(unsignedType, mapIntegerLanes, {
      "abs(a)": getMagnitude,
      "abs_diff(a, b)": (a, b) => getMagnitude(a - b),
    }),
    ...createOperations(type, mapIntegerLanes, {
      "add_sat(a, b)": (a, b) => saturate(type, a + b),
      "sub_sat(a, b)": (a, b) => saturate(type, a - b),
      "mad_sat(a, b, c)": (a, b, c) => saturate(type, a * b + c),
      "hadd(a, b)": (a, b) => (a + b) >> 1n,
      "rhadd(a, b)": (a, b) => (a + b + 1n) >> 1n,
      "min(a, b)": (a, b) => clamp(a, min, b),
      "max(a, b)": (a, b) => clamp(a, b, max),
      "clamp(a, b, c)": (a, b, c) => (b > c ? undefined : clamp(a, b, c)),
      "mul_hi(a, b)": (a, b) => (a * b) >> bits,
      "mad_hi(a, b, c)": (a, b, c) => ((a * b) >> bits) + c,
      "rotate(a, b)": (a, b) => (((toUnsigned(a) << bits) | toUnsigned(a)) << (toUnsigned(b) % bits)) >> bits,
      "clz(a)": (a) => countMatchingBits(a, /^0+/),
      "ctz(a)": (a) => countMatchingBits(a, /0+$/),
      "popcount(a)": (a) => BigInt(toBinaryDigits(a).replaceAll("0", "").length),
    }),
  ];
  if (type.bits === 32) {
    operations.push(
      ...createOperations(type, mapIntegerLanes, {
        "mul24(a >> 8, b >> 8)": (a, b) => (a >> 8n) * (b >> 8n),
        "mad24(a >> 8, b >> 8, c)": (a, b, c) => (a >> 8n) * (b >> 8n) + c,
      }),
    );
  }
  if (type.bits < 64) {
    const code = `upsample(a, as_${formatTypeName(unsignedType, width)}(b))`;
    const expected = mapIntegerLanes((a, b) => (a << bits) | toUnsigned(b));
    operations.push({ code, result: getIntegerType(type.bits * 2, type.kind), expected });
  }
  return { operands: [type, type, type], operations, options: "-cl-std=CL3.0" };
}
