import type { ScalarName, TypedArrayType } from "@ndrange/core";
import { throwInvalidValue } from "./errors.ts";

export type IntegerArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | BigInt64Array | BigUint64Array;
export type FloatArray = Float16Array | Float32Array | Float64Array;
export type TypedArray = IntegerArray | FloatArray;

/** Such as `Float32Array`. */
export type ArrayType<T extends TypedArray = TypedArray> = TypedArrayType<T>;

export interface ElementType {
  readonly name: ScalarName;
  readonly arrayName: string;
  /** In bytes. */
  readonly size: number;
  readonly kind: "signed" | "unsigned" | "float";
}

export const elementTypes: Readonly<Record<Exclude<ScalarName, "bool">, ElementType>> = {
  char: { name: "char", arrayName: "Int8Array", size: 1, kind: "signed" },
  uchar: { name: "uchar", arrayName: "Uint8Array", size: 1, kind: "unsigned" },
  short: { name: "short", arrayName: "Int16Array", size: 2, kind: "signed" },
  ushort: { name: "ushort", arrayName: "Uint16Array", size: 2, kind: "unsigned" },
  int: { name: "int", arrayName: "Int32Array", size: 4, kind: "signed" },
  uint: { name: "uint", arrayName: "Uint32Array", size: 4, kind: "unsigned" },
  long: { name: "long", arrayName: "BigInt64Array", size: 8, kind: "signed" },
  ulong: { name: "ulong", arrayName: "BigUint64Array", size: 8, kind: "unsigned" },
  half: { name: "half", arrayName: "Float16Array", size: 2, kind: "float" },
  float: { name: "float", arrayName: "Float32Array", size: 4, kind: "float" },
  double: { name: "double", arrayName: "Float64Array", size: 8, kind: "float" },
};

const typesByArrayName = new Map(Object.values(elementTypes).map((type) => [type.arrayName, type]));

/** The element type of a typed array. A subclass, such as Node's `Buffer`, has that of its base class. */
export function findElementType(data: unknown): ElementType | undefined {
  const arrayName: string = ArrayBuffer.isView(data) ? (data as TypedArray)[Symbol.toStringTag] : "";
  return arrayName === "Uint8ClampedArray" ? elementTypes.uchar : typesByArrayName.get(arrayName);
}

export function resolveArrayType(call: string, name: string, type: unknown): ElementType {
  const element = typeof type === "function" ? typesByArrayName.get(type.name) : undefined;
  return element ?? throwInvalidValue(call, name, type, `one of ${[...typesByArrayName.keys()].join(", ")}`);
}

export function getArrayType({ arrayName }: ElementType): ArrayType {
  return Reflect.get(globalThis, arrayName);
}

/** The type of the same kind that has at least 32 bits. */
export function promoteType(type: ElementType): ElementType {
  if (type.size >= 4) return type;
  return { signed: elementTypes.int, unsigned: elementTypes.uint, float: elementTypes.float }[type.kind];
}

/** The type that a value has in an expression: `half` becomes `float`. */
export function getOperandType(type: ElementType): ElementType {
  return type.kind === "float" ? promoteType(type) : type;
}

/** The unsigned integer type of the same size. Moving values as these keeps every bit of a NaN. */
export function getBitsType({ size }: ElementType): ElementType {
  const { uchar, ushort, uint, ulong } = elementTypes;
  return size === 1 ? uchar : size === 2 ? ushort : size === 4 ? uint : ulong;
}

/** The type in which sums and products are computed: a float, or an unsigned integer, whose overflow is defined. */
export function getArithmeticType(type: ElementType): ElementType {
  return promoteType(type.kind === "float" ? type : getBitsType(type));
}

/** The minimum and the maximum of an integer type. */
export function getIntegerLimits({ size, kind }: ElementType): [bigint, bigint] {
  const count = 1n << BigInt(8 * size);
  return kind === "signed" ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** Throws unless `value` is an integer from `minimum` to `maximum`. */
export function toBigInt(call: string, name: string, value: unknown, [minimum, maximum]: [bigint, bigint]): bigint {
  const integer = typeof value === "bigint" || Number.isInteger(value) ? BigInt(value as number) : undefined;
  if (integer !== undefined && integer >= minimum && integer <= maximum) return integer;
  throwInvalidValue(call, name, value, `an integer from ${minimum} to ${maximum}`);
}

/** Throws unless `type` can represent `value`, apart from rounding. */
export function toElement(call: string, name: string, value: unknown, type: ElementType): number | bigint {
  if (type.kind !== "float") return toBigInt(call, name, value, getIntegerLimits(type));
  return typeof value === "number" ? value : throwInvalidValue(call, name, value, "a number");
}
