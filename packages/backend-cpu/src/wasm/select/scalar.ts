import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../vector-ir/constants.ts";
import type { Operation } from "../../vector-ir/nodes.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import { type Code, encodeInt32, encodeInt64, encodeLaneOp, encodeSelect, op } from "../code.ts";
import { getShapeName, getValueType, type SelectionContext } from "./context.ts";
import { directNames, getSignSuffix } from "./names.ts";

/** A scalar operation gives the same bits as its vector form, so that all variants of a kernel agree. */
export function selectScalarOperation(context: SelectionContext, operation: Operation): Code {
  const { opcode, type, operands } = operation;
  const extension = opcode === "sshr" ? matchSignExtension(context, operation) : undefined;
  if (extension) return extension;
  const source = at(operands, operands.length - 1).type;
  const from = getValueType(source);
  const inputs = operands.map((operand) => context.read(operand));
  const direct = directNames[opcode];
  if (direct) return op(`${from}.${direct}`, inputs);

  const to = getValueType(type);
  const [a = [], b = [], c = []] = inputs;
  const computeInVector = (name: string): Code => {
    const splats = inputs.map((input) => op(`${getShapeName(source)}.splat`, input));
    return encodeLaneOp(`${getShapeName(type)}.extract_lane`, 0, op(`${getShapeName(type)}.${name}`, splats));
  };
  switch (opcode) {
    case "not":
      if (source.element === "bool") return op("i32.eqz", a);
      return op(`${from}.xor`, a, from === "i64" ? encodeInt64(-1n) : encodeInt32(-1));
    case "select":
      return encodeSelect(a, b, c);
    case "smin":
    case "umin":
      return encodeSelect(op(`${from}.lt_${getSignSuffix(opcode)}`, a, b), a, b);
    case "smax":
    case "umax":
      return encodeSelect(op(`${from}.lt_${getSignSuffix(opcode)}`, a, b), b, a);
    case "fmin":
      return encodeSelect(op(`${from}.lt`, b, a), b, a);
    case "fmax":
      return encodeSelect(op(`${from}.lt`, a, b), b, a);
    case "fma":
      return computeInVector("relaxed_madd");
    case "ftosRelaxed":
      return computeInVector("relaxed_trunc_f32x4_s");
    case "sext":
    case "zext":
      return op(`i64.extend_i32_${getSignSuffix(opcode)}`, a);
    case "trunc":
      return op("i32.wrap_i64", a);
    case "stof":
    case "utof":
      return op(`${to}.convert_${from}_${getSignSuffix(opcode)}`, a);
    case "ftos":
    case "ftou":
      return op(`${to}.trunc_sat_${from}_${getSignSuffix(opcode)}`, a);
    case "fconvert":
      return op(to === "f32" ? "f32.demote_f64" : "f64.promote_f32", a);
    case "bitcast":
      return op(`${to}.reinterpret_${from}`, a);
    default:
      throw new Error(`Internal error: WebAssembly has no scalar ${opcode}`);
  }
}

/** Matches `(x << count) >> count` of an `i32`, for a count of 16 or 24. */
function matchSignExtension(context: SelectionContext, { operands: [shifted, count] }: Operation): Code | undefined {
  const bitCount = getSplatConstant(count);
  if ((bitCount !== 16 && bitCount !== 24) || !isOperation(shifted, "shl") || shifted.operands[1] !== count)
    return undefined;
  return op(`i32.extend${32 - bitCount}_s`, context.read(at(shifted.operands, 0)));
}
