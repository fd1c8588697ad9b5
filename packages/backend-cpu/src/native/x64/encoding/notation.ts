/**
 * The notation of the encoding tables, which follows the Intel manual's.
 *
 * An opcode is `SCHEME.PREFIX.MAP.W BYTE[/DIGIT]`.
 * - The scheme is `LEGACY`, `VEX`, `EVEX`, or `AVX` for an instruction that has both a VEX and an EVEX form.
 * - `W01` is `W0` under VEX and `W1` under EVEX. `WG` is `W1` if the operand size is 8 bytes.
 *
 * An operand is `FIELD:CLASS[/MEMORY_SIZE]`, or an immediate such as `imm8`.
 */

/** `rm` is a register or memory. `rmRegister` and `memory` are only one of them. `is4` is an immediate's upper bits. */
export type OperandField = "reg" | "vvvv" | "rm" | "rmRegister" | "memory" | "vsib" | "opcode" | "is4";

/**
 * | Class | Register |
 * |---|---|
 * | `V`, `H`, `Q`, `O` | a vector of the instruction's size, and a half, a quarter and an eighth of it |
 * | `X`, `Y` | 16 and 32 bytes of a vector register |
 * | `K` | a mask register |
 * | `G` | a general register of the instruction's size |
 * | `B`, `W`, `D`, `L` | 1, 2, 4 and 8 bytes of a general register |
 */
export type OperandClass = "V" | "H" | "Q" | "O" | "X" | "Y" | "K" | "G" | "B" | "W" | "D" | "L";

export interface RegisterOperandSpec {
  readonly field: OperandField;
  readonly operandClass: OperandClass;
  /** In bytes, where it differs from the register's size. */
  readonly memorySize?: number;
}

export type OperandSpec = RegisterOperandSpec | { readonly field: "immediate"; readonly size: number };

export interface Encoding {
  /** The mnemonic, followed by a capitalized suffix where one mnemonic has several entries. */
  readonly name: string;
  readonly scheme: "LEGACY" | "VEX" | "EVEX" | "AVX";
  /** The `pp` field: none, 66, F3 or F2. */
  readonly prefix: number;
  /** The `mmm` field: none, 0F, 0F38 or 0F3A. */
  readonly map: number;
  readonly width: "W0" | "W1" | "W01" | "WG";
  readonly opcode: number;
  /** The opcode extension in ModRM's `reg` field. */
  readonly digit: number | undefined;
  readonly operands: readonly OperandSpec[];
  /** The operand sizes or vector lengths in bytes. If there is only one, an instruction's own size is ignored. */
  readonly sizes: readonly number[];
  /** Whether the EVEX form has embedded broadcast. */
  readonly canBroadcast: boolean;
}

export interface EncodingOptions {
  readonly sizes?: readonly number[];
  readonly canBroadcast?: boolean;
}

const prefixes = ["NP", "66", "F3", "F2"];
const maps = ["00", "0F", "0F38", "0F3A"];

export function parseEncoding(name: string, opcode: string, operands: string, options: EncodingOptions = {}): Encoding {
  const [scheme, prefix = "", map = "", width, byte = "", digit] = opcode.split(/[. /]/);
  const isGeneral = scheme === "LEGACY" || width === "WG";
  return {
    name,
    scheme: scheme as Encoding["scheme"],
    prefix: prefixes.indexOf(prefix),
    map: maps.indexOf(map),
    width: width as Encoding["width"],
    opcode: Number.parseInt(byte, 16),
    digit: digit === undefined ? undefined : Number(digit),
    operands: operands === "" ? [] : operands.split(" ").map(parseOperand),
    sizes: options.sizes ?? (isGeneral ? (width === "WG" ? [4, 8] : [4]) : scheme === "VEX" ? [16, 32] : [16, 32, 64]),
    canBroadcast: options.canBroadcast ?? false,
  };
}

function parseOperand(text: string): OperandSpec {
  if (text.startsWith("imm")) return { field: "immediate", size: Number(text.slice(3)) / 8 };
  const [field, operandClass, memorySize] = text.split(/[:/]/);
  return {
    field: field as OperandField,
    operandClass: operandClass as OperandClass,
    memorySize: memorySize === undefined ? undefined : Number(memorySize),
  };
}

const fixedSizes: Partial<Record<OperandClass, number>> = { X: 16, Y: 32, K: 8, B: 1, W: 2, D: 4, L: 8 };
const sizeDivisors: Partial<Record<OperandClass, number>> = { H: 2, Q: 4, O: 8 };

/** The bytes of an operand of `operandClass`, in an instruction of `size`. */
export function getOperandSize(operandClass: OperandClass, size: number): number {
  return fixedSizes[operandClass] ?? size / (sizeDivisors[operandClass] ?? 1);
}
