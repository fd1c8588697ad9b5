/** The built-ins whose names encode their types: conversions, vector loads and stores, and clang's. */

import { findBuiltinType } from "../named-types.ts";
import { isNumeric, type NumericType } from "../types.ts";
import { findClangBuiltin } from "./clang/signatures.ts";
import { defineScalar, type Family, floats, numbers } from "./patterns.ts";

export function parseFamilyName(name: string): Family | undefined {
  if (name.startsWith("__builtin_")) return findClangBuiltin(name)?.family;
  const conversion = /^convert_(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)?(_sat)?(_rt[ezpn])?$/.exec(
    name,
  );
  if (conversion) {
    const [, element = "", width = "1", saturates] = conversion;
    if (saturates && floats.includes(element)) return undefined;
    return { elements: numbers, widths: [Number(width)], forms: [`${element}N(T)`] };
  }
  const transfer = /^v(load|store)(a?_half)?(2|3|4|8|16)?(_rt[ezpn])?$/.exec(name);
  if (!transfer) return undefined;
  const [, direction, half, width = "", rounding] = transfer;
  if (rounding && !(half && direction === "store")) return undefined;
  if (!half && !width) return undefined;
  if (direction === "load") {
    return defineScalar(half ? "float" : numbers, `S${width}(uint, const *${half ? "half" : "S"})`);
  }
  return defineScalar(half ? "float double" : numbers, `void(S${width}, uint, *${half ? "half" : "S"})`);
}

/** The result type of an `as_type` built-in, such as `as_float4`. */
export function parseReinterpretType(name: string): NumericType | undefined {
  const type = name.startsWith("as_") && name !== "as_bool" ? findBuiltinType(name.slice(3)) : undefined;
  return type && isNumeric(type) ? type : undefined;
}
