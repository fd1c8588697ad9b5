/** One form of an A64 instruction, and how to encode and print it. */
import { at } from "@ndrange/compiler";
import { type Field, type FieldValue, fields } from "./fields.ts";

/**
 * What an instruction operates on: a general-purpose register, the low bytes of a vector register, or a whole vector.
 * `ub` and `uh` are 8 and 16 bits of memory that are zero-extended to a general-purpose register.
 */
export type Shape = "ub" | "uh" | "w" | "x" | "b" | "h" | "s" | "d" | "q" | "16b" | "8h" | "4s" | "2d";

export interface Encoding {
  /** Assembler syntax, with the name of each field in braces. */
  readonly syntax: string;
  /** The instruction with all fields zero. */
  readonly bits: number;
  /** In the order of `syntax`. */
  readonly fields: readonly Field[];
  /** The size in bits of the register, element or memory access, on which the range of some fields depends. */
  readonly width: number;
}

export const instructionSize = 4;

const placeholder = /\{(\w+)\}/g;

export function createEncoding(syntax: string, bits: number, width: number): Encoding {
  const names = Array.from(syntax.matchAll(placeholder), (match) => at(match, 1));
  return { syntax, bits, width, fields: names.map((name) => fields[name] as Field) };
}

/** Whether the last fields of `encoding` can hold `immediates`. */
export function acceptsImmediates({ fields, width }: Encoding, ...immediates: FieldValue[]): boolean {
  const start = fields.length - immediates.length;
  return immediates.every((value, index) => at(fields, start + index).encode(value, width) !== undefined);
}

/** The instruction word, with one of `values` for each field. */
export function encodeInstruction(encoding: Encoding, values: readonly FieldValue[]): number {
  let word = encoding.bits;
  for (const [index, field] of encoding.fields.entries()) {
    const bits = field.encode(values[index] ?? Number.NaN, encoding.width);
    if (bits === undefined) throw new Error(`Internal error: "${encoding.syntax}" cannot encode ${values.join(", ")}`);
    word |= bits;
  }
  return word >>> 0;
}

/** The instruction in assembler syntax. A string among `values` is printed as it is. */
export function formatInstruction({ syntax, fields }: Encoding, values: readonly (FieldValue | string)[]): string {
  let index = 0;
  return syntax.replace(/([wx]?)\{\w+\}/g, (_, prefix: string) => {
    const [{ register31, names, isFloat }, value] = [at(fields, index), at(values, index++)];
    if (prefix && value === 31) return register31 === "zero" ? `${prefix}zr` : prefix === "w" ? "wsp" : "sp";
    return prefix + (names?.[Number(value)] ?? (isFloat ? Number(value).toFixed(8) : value));
  });
}
