import type { Opcode } from "@ndrange/compiler/ir";

/** The opcodes that are the same operator in OpenCL C and in WGSL, on unsigned or float operands. */
export const commonInfixOperators: Partial<Record<Opcode, string>> = {
  add: "+",
  sub: "-",
  mul: "*",
  and: "&",
  or: "|",
  shl: "<<",
  ushr: ">>",
  eq: "==",
  ne: "!=",
  ult: "<",
  ule: "<=",
  feq: "==",
  fadd: "+",
  fsub: "-",
  fmul: "*",
  fdiv: "/",
};
