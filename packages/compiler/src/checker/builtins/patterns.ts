/**
 * The notation of the signature tables. A form is `result(parameter, ...)`, and expands to one signature per element
 * type and width of its family. In it:
 *
 *     T          the element type at the width         S      the element type alone
 *     I, U       the signed, unsigned integer as T     W      the integer twice as wide as T
 *     R          `int` for scalars, else I             S4, U4 S and U at a fixed width
 *     intN       that element type at the width        A      the atomic type of S
 *     *X         a pointer to X in any space that allows the access; `const`, `global`, `local` go before the star
 */
import type { ScalarName } from "../../kernel.ts";
import { findBuiltinType } from "../named-types.ts";
import {
  type CType,
  createPointerType,
  getIntegerTypeOfSize,
  getNumericType,
  type ImageAccess,
  type ScalarType,
  type Space,
  scalars,
  voidType,
} from "../types.ts";

export interface Family {
  /** Separated by spaces. */
  readonly elements: string;
  readonly widths: readonly number[];
  readonly forms: readonly string[];
}

/** Space-separated built-in names, and the signature families that they share. */
export type Row = readonly [names: string, ...families: Family[]];

export interface Signature {
  readonly returnType: CType;
  readonly parameterTypes: readonly CType[];
}

export const floats = "float double half";
export const integers = "char uchar short ushort int uint long ulong";
export const numbers = "char uchar short ushort int uint long ulong float double half";
const allWidths: readonly number[] = [1, 2, 3, 4, 8, 16];

export function gentype(elements: string, ...forms: string[]): Family {
  return { elements, widths: allWidths, forms };
}

export function defineScalar(elements: string, ...forms: string[]): Family {
  return { elements, widths: [1], forms };
}

export function defineFixed(...forms: string[]): Family {
  return defineScalar("int", ...forms);
}

type TypeFactory = (element: ScalarType, width: number) => CType;

export function expandFamily({ elements, widths, forms }: Family): Signature[] {
  const signatures: Signature[] = [];
  const elementTypes = elements.split(" ").map((name) => scalars[name as ScalarName]);
  for (const form of forms) {
    const [result = "", parameterList = ""] = form.slice(0, -1).split("(");
    const createReturnType = parseType(result);
    const parameters = parameterList === "" ? [] : parameterList.split(", ").map(parseType);
    for (const element of elementTypes) {
      for (const width of widths) {
        const parameterTypes = parameters.map((parameter) => parameter(element, width));
        signatures.push({ returnType: createReturnType(element, width), parameterTypes });
      }
    }
  }
  return signatures;
}

function parseType(text: string): TypeFactory {
  const starIndex = text.indexOf("*");
  if (starIndex >= 0) {
    const words = text.slice(0, starIndex).split(" ");
    const space = (words.find((word) => /^(global|local|constant|private)$/.test(word)) ?? "generic") as Space;
    const qualifiers = { space, isConst: words.includes("const"), isVolatile: words.includes("volatile") };
    const pointee = parseType(text.slice(starIndex + 1));
    return (element, width) => createPointerType(pointee(element, width), qualifiers);
  }
  const fixedWidth = Number(text.slice(1));
  switch (text[0]) {
    case "T":
      return getNumericType;
    case "S":
      return (element) => getNumericType(element, fixedWidth || 1);
    case "I":
      return (element, width) => getNumericType(getIntegerTypeOfSize(element.size, true), width);
    case "U":
      return (element, width) => getNumericType(getIntegerTypeOfSize(element.size, false), fixedWidth || width);
    case "W":
      return (element, width) =>
        getNumericType(getIntegerTypeOfSize((element.size * 2) as 2 | 4 | 8, element.isSigned), width);
    case "R":
      return (element, width) => getNumericType(getIntegerTypeOfSize(width === 1 ? 4 : element.size, true), width);
    case "A":
      return (value) => ({ kind: "atomic", value });
  }
  if (text.endsWith("N")) return (_, width) => getNumericType(scalars[text.slice(0, -1) as ScalarName], width);
  const type = parseConcreteType(text);
  return () => type;
}

function parseConcreteType(text: string): CType {
  if (text === "void") return voidType;
  const [name = "", access] = text.split(" ").reverse();
  const type = findBuiltinType(name);
  if (!type) throw new Error(`The built-in tables name an unknown type, '${text}'`);
  return type.kind === "image" ? { ...type, access: access as ImageAccess } : type;
}
