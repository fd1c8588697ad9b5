import type { Mode } from "../case.ts";
import { getElement } from "./lists.ts";

/** Integers of every width are BigInts, so that references are exact. */
export type Value = bigint | number;

export interface ScalarType {
  readonly name: string;
  readonly bits: number;
  readonly kind: "signed" | "unsigned" | "float";
  readonly requires?: readonly string[];
}

export const char: ScalarType = { name: "char", bits: 8, kind: "signed" };
const uchar: ScalarType = { name: "uchar", bits: 8, kind: "unsigned" };
export const short: ScalarType = { name: "short", bits: 16, kind: "signed" };
const ushort: ScalarType = { name: "ushort", bits: 16, kind: "unsigned" };
export const int: ScalarType = { name: "int", bits: 32, kind: "signed" };
export const uint: ScalarType = { name: "uint", bits: 32, kind: "unsigned" };
export const long: ScalarType = { name: "long", bits: 64, kind: "signed" };
export const ulong: ScalarType = { name: "ulong", bits: 64, kind: "unsigned" };
export const half: ScalarType = { name: "half", bits: 16, kind: "float", requires: ["cl_khr_fp16"] };
export const float: ScalarType = { name: "float", bits: 32, kind: "float" };
export const double: ScalarType = { name: "double", bits: 64, kind: "float", requires: ["cl_khr_fp64"] };

export const integerTypes: readonly ScalarType[] = [char, uchar, short, ushort, int, uint, long, ulong];
export const floatTypes: readonly ScalarType[] = [float, double];
export const scalarTypes: readonly ScalarType[] = [...integerTypes, ...floatTypes];
export const vectorWidths: readonly number[] = [2, 3, 4, 8, 16];

export function getTestedWidths(mode: Mode, quick: readonly number[]): readonly number[] {
  return mode === "full" ? [1, ...vectorWidths] : quick;
}

/** The suffix of a vector's name, or of a function such as `vload4`. */
export function getWidthSuffix(width: number): string {
  return width === 1 ? "" : String(width);
}

export function formatTypeName({ name }: ScalarType, width: number): string {
  return name + getWidthSuffix(width);
}

export function formatLaneAccess(vector: string, width: number, lane: number): string {
  return width === 1 ? vector : `${vector}.s${lane.toString(16)}`;
}

export function getIntegerType(bits: number, kind: ScalarType["kind"]): ScalarType {
  return getElement(
    integerTypes.filter((type) => type.bits === bits && type.kind === kind),
    0,
  );
}

export function getIntegerLimits({ bits, kind }: ScalarType): { min: bigint; max: bigint } {
  const span = 1n << BigInt(bits);
  return kind === "signed" ? { min: -span / 2n, max: span / 2n - 1n } : { min: 0n, max: span - 1n };
}

export function clamp<T extends Value>(value: T, low: T, high: T): T {
  if (value < low) return low;
  return value > high ? high : value;
}

export function saturate(type: ScalarType, value: bigint): bigint {
  const { min, max } = getIntegerLimits(type);
  return clamp(value, min, max);
}

/** Wraps an integer, or rounds a float, to the type. */
export function castToType({ bits, kind }: ScalarType, value: Value): Value {
  if (kind === "float" && bits === 16) return Math.f16round(Number(value));
  if (kind === "float") return bits === 32 ? Math.fround(Number(value)) : Number(value);
  return kind === "signed" ? BigInt.asIntN(bits, BigInt(value)) : BigInt.asUintN(bits, BigInt(value));
}

export function readValue(view: DataView, offset: number, type: ScalarType): Value {
  if (type === half) return view.getFloat16(offset, true);
  if (type.kind === "float") return type.bits === 32 ? view.getFloat32(offset, true) : view.getFloat64(offset, true);
  let bits = 0n;
  for (let byte = type.bits / 8 - 1; byte >= 0; byte--) bits = (bits << 8n) | BigInt(view.getUint8(offset + byte));
  return castToType(type, bits);
}

export function writeValue(view: DataView, offset: number, type: ScalarType, value: Value): void {
  if (type === float) view.setFloat32(offset, Number(value), true);
  else if (type === half) view.setFloat16(offset, Number(value), true);
  else if (type === double) view.setFloat64(offset, Number(value), true);
  else {
    const bits = BigInt(value);
    for (let byte = 0; byte < type.bits / 8; byte++)
      view.setUint8(offset + byte, Number((bits >> BigInt(8 * byte)) & 255n));
  }
}

/** Equivalent to `as_type`. `from` and `to` must have the same size. */
export function reinterpret(value: Value, from: ScalarType, to: ScalarType): Value {
  const view = new DataView(new ArrayBuffer(8));
  writeValue(view, 0, from, value);
  return readValue(view, 0, to);
}
