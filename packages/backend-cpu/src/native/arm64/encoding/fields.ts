/** The operand fields of A64 instructions. */

/** A register number, an index into a field's `names`, or an immediate. */
export type FieldValue = number | bigint;

export interface Field {
  /** The field's bits within the instruction, or undefined if it cannot hold `value`. `width` is that of the encoding. */
  encode(value: FieldValue, width: number): number | undefined;
  /** Set for a register field: what the number 31 means if the register is general-purpose. */
  readonly register31?: "zero" | "stackPointer";
  /** How an assembler spells each value of an enumeration. */
  readonly names?: readonly string[];
  readonly isFloat?: boolean;
}

/** In encoding order, so that flipping bit 0 of an index negates the condition. */
const conditionNames = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"] as const;
const shiftNames = ["lsl", "lsr", "asr", "ror"] as const;

export type ConditionName = (typeof conditionNames)[number];
export type ShiftName = (typeof shiftNames)[number];

export const getConditionCode = (name: ConditionName): number => conditionNames.indexOf(name);
export const negateCondition = (code: number): number => code ^ 1;
export const getShiftCode = (name: ShiftName): number => shiftNames.indexOf(name);

type Bounds = readonly [minimum: number, end: number, step?: number];

/** An integer from `minimum` to below `end` that is a multiple of `step`. `pack` gets it divided by `step`. */
function createField(getBounds: (width: number) => Bounds, pack: (value: number, width: number) => number): Field {
  return {
    encode(value, width) {
      const [minimum, end, step = 1] = getBounds(width);
      return value >= minimum && value < end && Number(value) % step === 0
        ? pack(Number(value) / step, width)
        : undefined;
    },
  };
}

function createUnsigned(position: number, end: number): Field {
  return createField(
    () => [0, end],
    (value) => value << position,
  );
}

function createSigned(position: number, bitCount: number, getStep: (width: number) => number): Field {
  const half = 2 ** (bitCount - 1);
  return createField(
    (width) => [-half * getStep(width), half * getStep(width), getStep(width)],
    (value) => (value & (2 * half - 1)) << position,
  );
}

const createBitIndex = (pack: (index: number, width: number) => number): Field =>
  createField((width) => [0, width], pack);

/** `pack` gets the lane's offset and size in bytes. */
const createLane = (pack: (offset: number, size: number) => number): Field =>
  createField(
    (width) => [0, 128 / width],
    (lane, width) => pack((lane * width) / 8, width / 8),
  );

const createRegister = (position: number, register31: Field["register31"] = "zero"): Field => ({
  ...createUnsigned(position, 32),
  register31,
});

const createEnumeration = (position: number, names: readonly string[]): Field => ({
  ...createUnsigned(position, names.length),
  names,
});

/** The `abc:defgh` field of a vector immediate. */
const splitByte = (byte: number): number => ((byte >> 5) << 16) | ((byte & 31) << 5);

function encodeArithmeticImmediate(value: FieldValue): number | undefined {
  if (value < 0 || value >= 2 ** 24 || !Number.isInteger(Number(value))) return undefined;
  if (value < 4096) return Number(value) << 10;
  return Number(value) % 4096 === 0 ? (1 << 22) | (Number(value) >> 2) : undefined;
}

/** A bitmask immediate repeats an element of 2 to 64 bits, which is a rotated run of ones. */
function encodeBitmask(value: FieldValue, width: number): number | undefined {
  if (typeof value !== "bigint" || value !== BigInt.asUintN(width, value)) return undefined;
  let element = value.toString(2).padStart(width, "0");
  while (element.length > 2 && element === element.slice(element.length / 2).repeat(2))
    element = element.slice(element.length / 2);
  if (!/^(0+1+0*|1+0+1*)$/.test(element)) return undefined;
  const size = element.length;
  const oneCount = element.replaceAll("0", "").length;
  const rotation = (element.repeat(2).indexOf("10") + 1) % size;
  const sizeAndLength = ((-2 * size) & 63) | (oneCount - 1);
  return (size === 64 ? 1 << 22 : 0) | (rotation << 16) | (sizeAndLength << 10);
}

/** A 64-bit value whose bytes are each 0 or 255. */
function encodeByteMask(value: FieldValue): number | undefined {
  if (typeof value !== "bigint" || value < 0n) return undefined;
  let mask = 0;
  for (let index = 0; index < 8; index++) {
    const byte = (value >> BigInt(8 * index)) & 255n;
    if (byte === 255n) mask |= 1 << index;
    else if (byte !== 0n) return undefined;
  }
  return splitByte(mask);
}

/** The values `±(16 + fraction) / 16 * 2^exponent`, with 4 bits of fraction and an exponent from -3 to 4. */
const floatImmediates = new Map<FieldValue, number>(
  Array.from({ length: 256 }, (_, byte) => {
    const exponent = (((byte >> 4) & 7) ^ 4) - 3;
    return [(byte & 128 ? -1 : 1) * (1 + (byte & 15) / 16) * 2 ** exponent, byte];
  }),
);

function encodeFloatImmediate(value: FieldValue): number | undefined {
  const byte = floatImmediates.get(value);
  return byte === undefined ? undefined : splitByte(byte);
}

/** By the names that the encoding table's syntax uses. Registers have the names of the Arm manual: Rd, Rn, Rm and Ra. */
export const fields: Readonly<Record<string, Field>> = {
  d: createRegister(0),
  n: createRegister(5),
  m: createRegister(16),
  a: createRegister(10),
  dOrSp: createRegister(0, "stackPointer"),
  nOrSp: createRegister(5, "stackPointer"),

  condition: createEnumeration(12, conditionNames),
  branchCondition: createEnumeration(0, conditionNames),
  arithmeticShift: createEnumeration(22, shiftNames.slice(0, 3)),
  logicalShift: createEnumeration(22, shiftNames),

  arithmeticImmediate: { encode: encodeArithmeticImmediate },
  bitmask: { encode: encodeBitmask },
  halfword: createUnsigned(5, 2 ** 16),
  halfwordShift: createField(
    (width) => [0, width, 16],
    (index) => index << 21,
  ),
  immr: createBitIndex((index) => index << 16),
  imms: createBitIndex((index) => index << 10),
  testedBit: createBitIndex((index) => ((index >> 5) << 31) | ((index & 31) << 19)),

  scaledOffset: createField(
    (width) => [0, (4096 * width) / 8, width / 8],
    (index) => index << 10,
  ),
  unscaledOffset: createSigned(12, 9, () => 1),
  pairOffset: createSigned(15, 7, (width) => width / 8),
  offset14: createSigned(5, 14, () => 4),
  offset19: createSigned(5, 19, () => 4),
  offset26: createSigned(0, 26, () => 4),

  leftShift: createBitIndex((count, width) => (width + count) << 16),
  rightShift: createField(
    (width) => [1, width + 1],
    (count, width) => (2 * width - count) << 16,
  ),
  lane: createLane((offset, size) => (2 * offset + size) << 16),
  sourceLane: createLane((offset) => offset << 11),
  memoryLane: createLane((offset) => ((offset >> 3) << 30) | ((offset & 7) << 10)),
  factorLane: createLane((offset) => ((offset >> 3) << 11) | (((offset >> 2) & 1) << 21)),

  byte: createField(() => [0, 256], splitByte),
  byteShift: createField(
    (width) => [0, width, 8],
    (index) => index << 13,
  ),
  byteMask: { encode: encodeByteMask },
  floatImmediate: { encode: encodeFloatImmediate, isFloat: true },
};
