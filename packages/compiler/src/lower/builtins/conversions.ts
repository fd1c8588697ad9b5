/** `convert_TYPE[_sat][_ROUNDING]`. */

import { at } from "../../arrays.ts";
import { type ScalarType, scalars } from "../../checker/types.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Value } from "../../ir/nodes.ts";
import type { Opcode } from "../../ir/opcodes.ts";
import { createConstant, i32 } from "../../ir/values.ts";
import { convertScalar, getIntegerRange, getLaneScalar, getLaneType } from "../scalars.ts";
import { type BuiltinCall, callLibrary, widenArgument } from "./call.ts";

/** The opcode to apply before a float-to-integer conversion, which itself rounds toward zero. */
const roundingOpcodes: Readonly<Record<string, Opcode>> = { _rte: "rint", _rtp: "ceil", _rtn: "floor" };

export function lowerConvert(call: BuiltinCall): readonly Value[] {
  const { builder } = call.scope;
  if (at(call.arguments, 0).type === call.type) return at(call.arguments, 0).lanes;
  const source = widenArgument(call.scope, at(call.arguments, 0));
  const from = getLaneScalar(source.type);
  const to = getLaneScalar(call.type);
  const saturates = call.name.includes("_sat");
  const rounding = /_rt.$/.exec(call.name)?.[0];
  const callHelper = (name: string, lane: Value, type = from): Value =>
    at(callLibrary({ ...call, name, arguments: [{ type, lanes: [lane] }] }), 0);

  return source.lanes.map((lane) => {
    if (to.isFloat) {
      const isExact = from === to || from.size < to.size;
      if (isExact || !rounding || rounding === "_rte") return convertScalar(builder, lane, from, to);
      const helperType = to === scalars.half && !from.isFloat ? scalars.float : from;
      return callHelper(`__to_${to.name}${rounding}`, convertScalar(builder, lane, from, helperType), helperType);
    }
    if (!from.isFloat)
      return convertScalar(builder, saturates ? clampInteger(builder, lane, from, to) : lane, from, to);
    const opcode = rounding && roundingOpcodes[rounding];
    const rounded = opcode ? builder.op(opcode, lane) : lane;
    if (!saturates) return convertScalar(builder, rounded, from, to);
    const isNan = builder.op("ne", callHelper("isnan", lane), i32(0));
    return builder.op("select", isNan, createConstant(getLaneType(to), 0), saturateFloat(builder, rounded, from, to));
  });
}

function clampInteger(builder: Builder, value: Value, from: ScalarType, to: ScalarType): Value {
  const sourceRange = getIntegerRange(from);
  const targetRange = getIntegerRange(to);
  const clampedBelow =
    targetRange.min > sourceRange.min ? builder.op("smax", value, createConstant(value.type, targetRange.min)) : value;
  if (targetRange.max >= sourceRange.max) return clampedBelow;
  return builder.op(from.isSigned ? "smin" : "umin", clampedBelow, createConstant(value.type, targetRange.max));
}

/** `min` and `max + 1` are zero or powers of two, so every float type represents them exactly. */
function saturateFloat(builder: Builder, value: Value, from: ScalarType, to: ScalarType): Value {
  const { min, max } = getIntegerRange(to);
  const clampedBelow = builder.op("fmax", value, createConstant(value.type, min));
  if (to.size < 4) {
    return convertScalar(builder, builder.op("fmin", clampedBelow, createConstant(value.type, max)), from, scalars.int);
  }
  const isTooLarge = builder.op("fle", createConstant(value.type, max + 1n), value);
  return builder.op(
    "select",
    isTooLarge,
    createConstant(getLaneType(to), max),
    convertScalar(builder, clampedBelow, from, to),
  );
}
