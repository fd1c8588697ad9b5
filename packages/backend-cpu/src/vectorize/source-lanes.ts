/** Known-bits analysis for each lane of a gang, to find the shuffles whose pattern is constant. */
import { at } from "@ndrange/compiler";
import { evaluate, getInt32Constant, i32, type Operation, type Value } from "@ndrange/compiler/ir";
import { createArray } from "../arrays.ts";

/** The low `bitCount` bits of each lane are those of `values`. */
interface LowBits {
  readonly bitCount: number;
  readonly values: readonly number[];
}

/** It bounds the recursion. An index that lies deeper is computed at run time. */
const maximumDepth = 64;

/** The value of `index` modulo `lanes` in each lane, if that is known. `local.x` is the lane index. */
export function findSourceLanes(index: Value, lanes: number): number[] | undefined {
  const unknown: LowBits = { bitCount: 0, values: createArray(lanes, () => 0) };
  const cache = new Map<Value, LowBits>();
  const analyze = (value: Value, depth: number): LowBits => {
    const constant = getInt32Constant(value);
    if (constant !== undefined) return { bitCount: 32, values: createArray(lanes, () => constant) };
    if (value.kind === "id") return { bitCount: 32, values: createArray(lanes, (lane) => lane) };
    if (value.kind !== "operation" || depth > maximumDepth) return unknown;
    if ([value, ...value.operands].some(({ type }) => type !== "i32")) return unknown;
    return cache.getOrInsertComputed(value, () => {
      const inputs = value.operands.map((operand) => analyze(operand, depth + 1));
      const evaluateLane = (lane: number): number => {
        const operands = inputs.map(({ values }) => i32(at(values, lane)));
        return Number(evaluate(value.opcode, "i32", operands)?.value);
      };
      const values = createArray(lanes, evaluateLane);
      return values.some(Number.isNaN) ? unknown : { bitCount: countKnownBits(value, inputs), values };
    });
  };
  const { bitCount, values } = analyze(index, 0);
  return 2 ** bitCount >= lanes ? values.map((value) => value & (lanes - 1)) : undefined;
}

function countKnownBits({ opcode, operands }: Operation, inputs: readonly LowBits[]): number {
  const common = Math.min(...inputs.map(({ bitCount }) => bitCount));
  const constant = operands[1] && getInt32Constant(operands[1]);
  if (common === 32 || ["add", "sub", "or", "xor", "not"].includes(opcode)) return common;
  if (constant === undefined) return opcode === "mul" || opcode === "and" ? common : 0;
  switch (opcode) {
    case "mul":
      return constant === 0 ? 32 : Math.min(32, common + 31 - Math.clz32(constant & -constant));
    case "and":
      return constant >>> common === 0 ? 32 : common;
    case "shl":
      return Math.min(32, common + (constant & 31));
    case "ushr":
    case "sshr":
      return Math.max(0, common - (constant & 31));
    default:
      return 0;
  }
}
