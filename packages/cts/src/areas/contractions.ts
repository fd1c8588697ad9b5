import type { Case } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import {
  approximate,
  computeUlp,
  createOperations,
  mapFloatLanes,
  type OperationTable,
} from "../support/operations/index.ts";
import { castToType, floatTypes, type ScalarType } from "../support/types.ts";

const area = "contractions";

export function createContractionCases(): Case[] {
  return [
    ...casesByType({ area, name: "off" }, floatTypes, [1], createUncontractedTable),
    ...casesByType({ area, name: "on" }, floatTypes, [1], createContractedTable),
    ...casesByType({ area, name: "single operations" }, floatTypes, [1], createSingleOperationTable),
  ];
}

const drawOperand: OperationTable["draw"] = (random) =>
  random.drawFraction() * 2 - 1 + random.drawFraction() * 2 ** -32;

/** Each product is rounded before it is added. */
function createUncontractedTable(type: ScalarType): OperationTable {
  const multiplyRounded = (a: number, b: number): number => Number(castToType(type, a * b));
  // Each expression has its own product, because a compiler does not fuse a shared one.
  const operations = createOperations(type, mapFloatLanes, {
    "a * b + c": (a, b, c) => multiplyRounded(a, b) + c,
    "a * c - b": (a, b, c) => multiplyRounded(a, c) - b,
    "a - b * c": (a, b, c) => a - multiplyRounded(b, c),
    "a * a - b * b": (a, b) => multiplyRounded(a, a) - multiplyRounded(b, b),
  });
  return { operands: [type, type, type], operations, draw: drawOperand, prelude: "#pragma OPENCL FP_CONTRACT OFF" };
}

/** The tolerance covers two roundings, so both fused and unfused results pass. */
function createContractedTable(type: ScalarType): OperationTable {
  const expected = mapFloatLanes((a, b, c) =>
    approximate(a * b + c, computeUlp(type, a * b) + computeUlp(type, a * b + c)),
  );
  const operations = ["a * b + c", "c - -a * b", "mad(a, b, c)"].map((code) => ({ code, result: type, expected }));
  return { operands: [type, type, type], operations, draw: drawOperand, prelude: "#pragma OPENCL FP_CONTRACT ON" };
}

/** Double rounding through a double does not change these single-precision results. */
function createSingleOperationTable(type: ScalarType): OperationTable {
  const operations = createOperations(type, mapFloatLanes, {
    "a + b": (a, b) => a + b,
    "a - b": (a, b) => a - b,
    "a * b": (a, b) => a * b,
    "-a": (a) => -a,
  });
  return { operands: [type, type], operations };
}
