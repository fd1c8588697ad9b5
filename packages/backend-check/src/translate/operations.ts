/**
 * Each opcode as a JavaScript expression. A float is held as its integer bit pattern, because a JavaScript number may
 * not preserve a NaN's payload. Every value is therefore a boolean, a signed 32-bit number or a signed 64-bit bigint.
 */
import { at } from "@ndrange/compiler";
import type { Opcode, Operation, Type } from "@ndrange/compiler/ir";

type Template = (a: string, b: string, c: string) => string;
type Templates = Partial<Record<Opcode, Template>>;

export const isWide = (type: Type): boolean => type === "i64" || type === "f64";

const commonIntegerTemplates: Templates = {
  and: (a, b) => `${a} & ${b}`,
  or: (a, b) => `${a} | ${b}`,
  xor: (a, b) => `${a} ^ ${b}`,
  not: (a) => `~${a}`,
  eq: (a, b) => `${a} === ${b}`,
  ne: (a, b) => `${a} !== ${b}`,
  slt: (a, b) => `${a} < ${b}`,
  sle: (a, b) => `${a} <= ${b}`,
  smin: (a, b) => `${a} < ${b} ? ${a} : ${b}`,
  smax: (a, b) => `${a} < ${b} ? ${b} : ${a}`,
};

function createIntegerTemplates(emitSigned: (x: string) => string, emitUnsigned: (x: string) => string): Templates {
  return {
    ...commonIntegerTemplates,
    add: (a, b) => emitSigned(`${a} + ${b}`),
    sub: (a, b) => emitSigned(`${a} - ${b}`),
    sdiv: (a, b) => `${b} ? ${emitSigned(`${a} / ${b}`)} : ${a}`,
    udiv: (a, b) => `${b} ? ${emitSigned(`${emitUnsigned(a)} / ${emitUnsigned(b)}`)} : ${a}`,
    srem: (a, b) => `${b} && ${emitSigned(`${a} % ${b}`)}`,
    urem: (a, b) => `${b} && ${emitSigned(`${emitUnsigned(a)} % ${emitUnsigned(b)}`)}`,
    ult: (a, b) => `${emitUnsigned(a)} < ${emitUnsigned(b)}`,
    ule: (a, b) => `${emitUnsigned(a)} <= ${emitUnsigned(b)}`,
    umin: (a, b) => `${emitUnsigned(a)} < ${emitUnsigned(b)} ? ${a} : ${b}`,
    umax: (a, b) => `${emitUnsigned(a)} < ${emitUnsigned(b)} ? ${b} : ${a}`,
  };
}

/**
 * A double has enough precision that rounding its sum, product, quotient or square root again yields the correctly
 * rounded float.
 */
function createFloatTemplates(width: 32 | 64, sign: string): Templates {
  const emitDecode = (bitPattern: string): string => `decodeFloat${width}(${bitPattern})`;
  const emitEncode = (number: string): string => `encodeFloat${width}(${number})`;
  const createOperatorTemplate =
    (operator: string) =>
    (a: string, b: string): string =>
      `${emitDecode(a)} ${operator} ${emitDecode(b)}`;
  const createArithmeticTemplate =
    (operator: string) =>
    (a: string, b: string): string =>
      emitEncode(createOperatorTemplate(operator)(a, b));
  const createCallTemplate =
    (name: string) =>
    (a: string): string =>
      emitEncode(`${name}(${emitDecode(a)})`);
  return {
    fadd: createArithmeticTemplate("+"),
    fsub: createArithmeticTemplate("-"),
    fmul: createArithmeticTemplate("*"),
    fdiv: createArithmeticTemplate("/"),
    mad: (a, b, c) => createArithmeticTemplate("+")(createArithmeticTemplate("*")(a, b), c),
    feq: createOperatorTemplate("==="),
    fne: createOperatorTemplate("!=="),
    flt: createOperatorTemplate("<"),
    fle: createOperatorTemplate("<="),
    fmin: (a, b) => `${createOperatorTemplate("<")(b, a)} ? ${b} : ${a}`,
    fmax: (a, b) => `${createOperatorTemplate("<")(a, b)} ? ${b} : ${a}`,
    fneg: (a) => `${a} ^ ${sign}`,
    fabs: (a) => `${a} & ~${sign}`,
    sqrt: createCallTemplate("Math.sqrt"),
    floor: createCallTemplate("Math.floor"),
    ceil: createCallTemplate("Math.ceil"),
    ftrunc: createCallTemplate("Math.trunc"),
    rint: createCallTemplate("roundToEven"),
    fence: (a) => a,
  };
}

const emitSigned64 = (x: string): string => `BigInt.asIntN(64, ${x})`;
const emitUnsigned64 = (x: string): string => `BigInt.asUintN(64, ${x})`;
const emitUnsigned32 = (x: string): string => `(${x} >>> 0)`;

/** Keyed by the type of the first operand. */
const templates: Partial<Record<Type, Templates>> = {
  bool: {
    and: (a, b) => `${a} && ${b}`,
    or: (a, b) => `${a} || ${b}`,
    xor: (a, b) => `${a} !== ${b}`,
    not: (a) => `!${a}`,
  },
  i32: {
    ...createIntegerTemplates((x) => `(${x} | 0)`, emitUnsigned32),
    mul: (a, b) => `Math.imul(${a}, ${b})`,
    shl: (a, b) => `${a} << ${b}`,
    sshr: (a, b) => `${a} >> ${b}`,
    ushr: (a, b) => `${a} >>> ${b} | 0`,
    rotl: (a, b) => `${a} << ${b} | ${a} >>> 32 - ${b}`,
    clz: (a) => `Math.clz32(${a})`,
    ctz: (a) => `countOnes32(~${a} & ${a} - 1)`,
    popcount: (a) => `countOnes32(${a})`,
    sext8: (a) => `${a} << 24 >> 24`,
    sext16: (a) => `${a} << 16 >> 16`,
    htof: (a) => `convertHalfToFloatBits(${a})`,
    sext: (a) => `BigInt(${a})`,
    zext: (a) => `BigInt(${a} >>> 0)`,
  },
  i64: {
    ...createIntegerTemplates(emitSigned64, emitUnsigned64),
    mul: (a, b) => emitSigned64(`${a} * ${b}`),
    shl: (a, b) => emitSigned64(`${a} << (${b} & 63n)`),
    sshr: (a, b) => `${a} >> (${b} & 63n)`,
    ushr: (a, b) => emitSigned64(`${emitUnsigned64(a)} >> (${b} & 63n)`),
    rotl: (a, b) => emitSigned64(`${a} << (${b} & 63n) | ${emitUnsigned64(a)} >> (-${b} & 63n)`),
    clz: (a) => `countLeadingZeros64(${a})`,
    ctz: (a) => `countOnes64(~${a} & ${a} - 1n)`,
    popcount: (a) => `countOnes64(${a})`,
    trunc: (a) => `Number(BigInt.asIntN(32, ${a}))`,
  },
  f32: { ...createFloatTemplates(32, "(-0x80000000)"), ftoh: (a) => `convertFloatToHalfBits(${a})` },
  f64: createFloatTemplates(64, "(-0x8000000000000000n)"),
};

function emitConversion(opcode: Opcode, from: Type, to: Type, a: string): string | undefined {
  const value = `decodeFloat${isWide(from) ? 64 : 32}(${a})`;
  const width = isWide(to) ? 64 : 32;
  switch (opcode) {
    case "bitcast":
      return a;
    case "fconvert":
      return `encodeFloat${width}(${value})`;
    case "ftos":
    case "ftou":
      return `truncate${width}(${value}, ${opcode === "ftos"})`;
    case "stof":
    case "utof": {
      const integer = opcode === "stof" ? a : isWide(from) ? emitUnsigned64(a) : emitUnsigned32(a);
      return `encodeFloat${width}(${isWide(from) && to === "f32" ? "roundToOdd" : "Number"}(${integer}))`;
    }
    default:
      return undefined;
  }
}

/**
 * For an operation on numbers or booleans, other than `select`. Each operand must be an identifier or parenthesized.
 */
export function emitOperationExpression(
  { opcode, type, operands }: Operation,
  [a = "", b = "", c = ""]: string[],
): string {
  const from = at(operands, 0).type;
  const expression = templates[from]?.[opcode]?.(a, b, c) ?? emitConversion(opcode, from, type, a);
  if (!expression) throw new Error(`Internal error: the check device has no ${opcode} of ${from}`);
  return expression;
}
