import type { PackedDotProduct } from "@ndrange/gpu-common";
import type { FunctionWriter } from "./code.ts";

export function formatPackedDotProduct(code: FunctionWriter, { left, right, otherTerms }: PackedDotProduct): string {
  const [a, b] = [left, right].map(({ word }) => code.formatValue(word));
  let product = `dot4U8Packed(${a}, ${b})`;
  if (left.isSigned) product = `bitcast<u32>(dot4I8Packed(${a}, ${b}))`;
  // An unsigned byte is 128 more than the signed byte with the opposite top bit.
  else if (right.isSigned)
    product = `bitcast<u32>(dot4I8Packed(${a} ^ 0x80808080u, ${b}) - dot4I8Packed(0x80808080u, ${b}))`;
  return [product, ...otherTerms.map((term) => code.formatValue(term))].join(" + ");
}
