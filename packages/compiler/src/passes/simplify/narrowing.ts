/** Integer narrowing: computes an `i64` operation in 32 bits if its operands and its result fit an `i32`. */
import { anyInteger, computeOperationRange } from "../../analysis/ranges.ts";
import { at } from "../../arrays.ts";
import type { Type, Value } from "../../ir/nodes.ts";
import type { Opcode } from "../../ir/opcodes.ts";
import { getInt32Constant, i32 } from "../../ir/values.ts";
import type { RuleBuilder } from "./rules.ts";

/** The `i32` whose sign extension is `value`, if that is evident. */
function findNarrowValue(builder: RuleBuilder, value: Value): Value | undefined {
  if (value.kind === "constant") {
    const literal = BigInt(value.value);
    return literal === BigInt.asIntN(32, literal) ? i32(Number(literal)) : undefined;
  }
  if (value.kind !== "operation" || (value.opcode !== "sext" && value.opcode !== "zext")) return undefined;
  const source = at(value.operands, 0);
  return value.opcode === "sext" || builder.getRange(source).min >= 0 ? source : undefined;
}

/** Whether `opcode` commutes with the sign extension of `a` and `b`. */
function commutesWithExtension(builder: RuleBuilder, opcode: Opcode, a: Value, b: Value): boolean {
  const isNonNegative = (value: Value): boolean => builder.getRange(value).min >= 0;
  if (/^(shl|[su]shr)$/.test(opcode) && (getInt32Constant(b) ?? -1) >>> 0 >= 31) return false;
  switch (opcode) {
    case "add":
    case "sub":
    case "mul":
    case "shl": {
      const operation = { kind: "operation", type: "i32", opcode, operands: [a, b] } as const;
      return computeOperationRange(operation, (operand) => builder.getRange(operand)) !== anyInteger;
    }
    case "sdiv":
    case "srem":
      return isNonNegative(b);
    case "udiv":
    case "urem":
    case "ushr":
      return isNonNegative(a) && isNonNegative(b);
    default:
      return /^(eq|ne|[su]l[te]|[su]m(in|ax)|and|sshr)$/.test(opcode);
  }
}

/** The equivalent of `opcode` on `operands` in 32 bits, extended again unless `type` is `bool`. */
export function narrowOperation(
  builder: RuleBuilder,
  opcode: Opcode,
  type: Type,
  operands: readonly Value[],
): Value | undefined {
  if (operands.length !== 2 || at(operands, 0).type !== "i64") return undefined;
  const [a, b] = operands.map((operand) => findNarrowValue(builder, operand));
  if (!a || !b || !commutesWithExtension(builder, opcode, a, b)) return undefined;
  const result = builder.op(opcode, a, b);
  return type === "bool" ? result : builder.op(builder.getRange(result).min >= 0 ? "zext" : "sext", result);
}
