import type { ScalarName } from "@ndrange/compiler";

export type Scalar = number | bigint;

export interface ScalarType {
  readonly name: ScalarName;
  readonly size: number;
  readonly isFloat: boolean;
  /** The range of an integer, or the finite range of a float. */
  readonly min: Scalar;
  readonly max: Scalar;
  get(view: DataView, offset: number): Scalar;
  /** A float rounds to nearest, and an integer wraps. */
  set(view: DataView, offset: number, value: Scalar): void;
}

type Accessor = "Int8" | "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32" | "Float32" | "Float64";

function createNumericType(name: ScalarName, accessor: Accessor, size: number, min: number, max: number): ScalarType {
  const { [`get${accessor}` as const]: get, [`set${accessor}` as const]: set } = DataView.prototype;
  return {
    name,
    size,
    isFloat: accessor.startsWith("Float"),
    min,
    max,
    get: (view, offset) => get.call(view, offset, true),
    set: (view, offset, value) => set.call(view, offset, Number(value), true),
  };
}

function createLongType(name: ScalarName, getter: "getBigInt64" | "getBigUint64", min: bigint): ScalarType {
  return {
    name,
    size: 8,
    isFloat: false,
    min,
    max: min + 2n ** 64n - 1n,
    get: (view, offset) => view[getter](offset, true),
    set: (view, offset, value) => view.setBigInt64(offset, BigInt(value), true),
  };
}

const maxFloat = 2 ** 128 - 2 ** 104;

export const scalarTypes: Readonly<Record<ScalarName, ScalarType>> = {
  bool: createNumericType("bool", "Uint8", 1, 0, 1),
  char: createNumericType("char", "Int8", 1, -0x80, 0x7f),
  uchar: createNumericType("uchar", "Uint8", 1, 0, 0xff),
  short: createNumericType("short", "Int16", 2, -0x8000, 0x7fff),
  ushort: createNumericType("ushort", "Uint16", 2, 0, 0xffff),
  int: createNumericType("int", "Int32", 4, -0x8000_0000, 0x7fff_ffff),
  uint: createNumericType("uint", "Uint32", 4, 0, 0xffff_ffff),
  long: createLongType("long", "getBigInt64", -(2n ** 63n)),
  ulong: createLongType("ulong", "getBigUint64", 0n),
  float: createNumericType("float", "Float32", 4, -maxFloat, maxFloat),
  double: createNumericType("double", "Float64", 8, -Number.MAX_VALUE, Number.MAX_VALUE),
  half: {
    name: "half",
    size: 2,
    isFloat: true,
    min: -65504,
    max: 65504,
    get: (view, offset) => view.getFloat16(offset, true),
    set: (view, offset, value) => view.setFloat16(offset, Number(value), true),
  },
};

/** Rounds `value` to the nearest value representable in the floating-point type. */
export function roundToType({ size }: ScalarType, value: number): number {
  return size === 4 ? Math.fround(value) : size === 2 ? Math.f16round(value) : value;
}

/** Returns the shortest text that round-trips to `value` in `type`. */
export function formatTypedScalar(value: Scalar, type: ScalarType): string {
  if (Object.is(value, -0)) return "-0";
  for (let digits = 1; type.isFloat && type.size < 8 && digits <= 9; digits++) {
    const rounded = Number(Number(value).toPrecision(digits));
    if (roundToType(type, rounded) === value) return String(rounded);
  }
  return String(value);
}
