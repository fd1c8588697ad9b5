import { getConstantCount } from "../../../vector-ir/constants.ts";
import type { Value } from "../../../vector-ir/nodes.ts";
import { getElementSize } from "../../../vector-ir/types.ts";

const maximumDepth = 4;

/** An upper bound on the lanes of an integer `value`, taken as unsigned. Above 2^53 it may be rounded down. */
export function getUpperBound(value: Value, depth = 0): number {
  const bitCount = 8 * getElementSize(value.type);
  const limit = 2 ** bitCount - 1;
  if (value.kind === "constant") return Math.max(...value.values.map((lane) => (lane < 0 ? limit : Number(lane))));
  // A masked load leaves the other lanes unspecified.
  if (value.kind === "load" && !value.mask) return 2 ** (8 * value.bytes) - 1;
  if (value.kind !== "operation" || depth > maximumDepth) return limit;
  const [a, b = a, c = a] = value.operands as [Value, Value?, Value?];
  const getBound = (operand: Value): number => getUpperBound(operand, depth + 1);
  switch (value.opcode) {
    case "and":
    case "umin":
      return Math.min(getBound(a), getBound(b));
    case "add":
    case "or":
    case "xor":
      return Math.min(limit, getBound(a) + getBound(b));
    case "mul":
      return Math.min(limit, getBound(a) * getBound(b));
    case "shl":
      return Math.min(limit, getBound(a) * 2 ** (getConstantCount(a, b) ?? bitCount));
    case "ushr": {
      const count = getConstantCount(a, b) ?? 0;
      const bound = getBound(a);
      return Number.isSafeInteger(bound) ? Math.floor(bound / 2 ** count) : 2 ** (bitCount - count) - 1;
    }
    case "select":
      return Math.max(getBound(b), getBound(c));
    case "zext":
    case "splat":
    case "slice":
      return Math.min(limit, getBound(a));
    case "trunc":
      return Math.min(limit, Math.max(getBound(a), getBound(b)));
    default:
      return limit;
  }
}
