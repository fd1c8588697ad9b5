import type { Case } from "../case.ts";
import { checkOperations, mapIntegerLanes, type Operation } from "../support/operations/index.ts";
import { int, saturate, uint } from "../support/types.ts";

const area = "integer_dot_product";

/** `signs` has "s" or "u" for each operand. */
function computeDotProduct(signs: string, a: bigint, b: bigint): bigint {
  const getByte = (word: bigint, operand: number, shift: bigint): bigint =>
    signs[operand] === "s" ? BigInt.asIntN(8, word >> shift) : BigInt.asUintN(8, word >> shift);
  return [0n, 8n, 16n, 24n].reduce((sum, shift) => sum + getByte(a, 0, shift) * getByte(b, 1, shift), 0n);
}

function createDotOperations(signs: string, isPacked: boolean): Operation[] {
  const result = signs === "uu" ? uint : int;
  const suffix = isPacked ? `_4x8packed_${signs}_${result.name}` : "";
  const operands = ["a", "b"]
    .map((name, index) => (isPacked ? name : `as_${signs[index] === "s" ? "char4" : "uchar4"}(${name})`))
    .join(", ");
  return [
    { code: `dot${suffix}(${operands})`, result, expected: mapIntegerLanes((a, b) => computeDotProduct(signs, a, b)) },
    {
      code: `dot_acc_sat${suffix}(${operands}, as_${result.name}(c))`,
      result,
      expected: mapIntegerLanes((a, b, c) =>
        saturate(result, computeDotProduct(signs, a, b) + (result === int ? BigInt.asIntN(32, c) : c)),
      ),
    },
  ];
}

export function createIntegerDotProductCases(): Case[] {
  const feature = "__opencl_c_integer_dot_product_input_4x8bit";
  const operations = ["uu", "ss", "us", "su"].flatMap((signs) =>
    [false, true].flatMap((isPacked) => createDotOperations(signs, isPacked)),
  );
  return [
    {
      area,
      name: "vectors and packed words",
      requires: ["cl_khr_integer_dot_product", feature, `${feature}_packed`],
      run: (environment) => checkOperations(environment, { operands: [uint, uint, uint], operations }),
    },
  ];
}
