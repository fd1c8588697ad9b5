/** The vector IR's lanewise operations, on one lane. */
import { normalizeLane } from "../../../src/vector-ir/constants.ts";
import { getElementSize, isFloat } from "../../../src/vector-ir/types.ts";

const select = (condition, whenTrue, whenFalse) => (condition ? whenTrue : whenFalse);

const roundToEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));

const floatOperations = {
  fadd: (a, b) => a + b,
  fsub: (a, b) => a - b,
  fmul: (a, b) => a * b,
  fdiv: (a, b) => a / b,
  fmin: (a, b) => select(b < a, b, a),
  fmax: (a, b) => select(a < b, b, a),
  fneg: (a) => -a,
  fabs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  ftrunc: Math.trunc,
  rint: roundToEven,
  feq: (a, b) => a === b,
  fne: (a, b) => a !== b,
  flt: (a, b) => a < b,
  fle: (a, b) => a <= b,
};

function createIntegerOperations(bitCount) {
  const width = BigInt(bitCount);
  const toUnsigned = (a) => BigInt.asUintN(bitCount, a);
  const toBinary = (a) => toUnsigned(a).toString(2).padStart(bitCount, "0");
  const wrapCount = (count) => count & (width - 1n);
  return {
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: (a, b) => a * b,
    smulhi: (a, b) => (a * b) >> width,
    umulhi: (a, b) => (toUnsigned(a) * toUnsigned(b)) >> width,
    sdiv: (a, b) => a / (b || 1n),
    udiv: (a, b) => toUnsigned(a) / toUnsigned(b || 1n),
    srem: (a, b) => a % (b || 1n),
    urem: (a, b) => toUnsigned(a) % toUnsigned(b || 1n),
    shl: (a, b) => a << wrapCount(b),
    sshr: (a, b) => a >> wrapCount(b),
    ushr: (a, b) => toUnsigned(a) >> wrapCount(b),
    rotl: (a, b) => (a << wrapCount(b)) | (toUnsigned(a) >> (width - wrapCount(b))),
    smin: (a, b) => select(a < b, a, b),
    smax: (a, b) => select(a < b, b, a),
    umin: (a, b) => select(toUnsigned(a) < toUnsigned(b), a, b),
    umax: (a, b) => select(toUnsigned(a) < toUnsigned(b), b, a),
    clz: (a) => `${toBinary(a)}1`.indexOf("1"),
    ctz: (a) => bitCount - `1${toBinary(a)}`.lastIndexOf("1"),
    popcount: (a) => toBinary(a).replaceAll("0", "").length,
    and: (a, b) => a & b,
    or: (a, b) => a | b,
    xor: (a, b) => a ^ b,
    not: (a) => ~a,
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    slt: (a, b) => a < b,
    sle: (a, b) => a <= b,
    ult: (a, b) => toUnsigned(a) < toUnsigned(b),
    ule: (a, b) => toUnsigned(a) <= toUnsigned(b),
  };
}

/** The operations on `type` by opcode. The `length` of each is its number of operands. */
export function getOperations(type) {
  return isFloat(type) ? floatOperations : createIntegerOperations(8 * getElementSize(type));
}

/** A comparison returns a boolean. */
export function evaluateLane(opcode, type, operands) {
  const result = getOperations(type)[opcode](...(isFloat(type) ? operands : operands.map(BigInt)));
  return typeof result === "boolean" ? result : normalizeLane(type, result);
}

export function convertLane(opcode, source, type, lane) {
  if (opcode === "fconvert") return lane;
  if (isFloat(source)) {
    const bitCount = BigInt(8 * getElementSize(type));
    const [minimum, end] = opcode === "ftou" ? [0n, 1n << bitCount] : [-1n << (bitCount - 1n), 1n << (bitCount - 1n)];
    return lane < minimum ? minimum : lane >= end ? end - 1n : BigInt(Math.trunc(lane) || 0);
  }
  const isUnsigned = opcode === "zext" || opcode === "utof";
  return isUnsigned ? BigInt.asUintN(8 * getElementSize(source), BigInt(lane)) : BigInt(lane);
}
