/** A `bool` vector is a mask. No instruction computes in `f16` yet. */
export type ElementType = "bool" | "i8" | "i16" | "i32" | "i64" | "f16" | "f32" | "f64";

/** One lane is a scalar. Types are interned, so they can be compared by identity. */
export interface VectorType {
  readonly element: ElementType;
  readonly lanes: number;
}

const elementSizes = { bool: 4, i8: 1, i16: 2, i32: 4, i64: 8, f16: 2, f32: 4, f64: 8 } as const;
const integerElements = { 1: "i8", 2: "i16", 4: "i32", 8: "i64" } as const;
const internedTypes = Object.fromEntries(Object.keys(elementSizes).map((element) => [element, [] as VectorType[]]));

export function getType(element: ElementType, lanes = 1): VectorType {
  const types = internedTypes[element] as VectorType[];
  types[lanes] ??= { element, lanes };
  return types[lanes];
}

export const boolType: VectorType = getType("bool");
export const i32Type: VectorType = getType("i32");

/** In bytes. A mask that has no width of its own is laid out like `i32`. */
export const getElementSize = ({ element }: VectorType): 1 | 2 | 4 | 8 => elementSizes[element];

export const getByteSize = (type: VectorType): number => getElementSize(type) * type.lanes;

export const isScalar = ({ lanes }: VectorType): boolean => lanes === 1;

export const isFloat = ({ element }: VectorType): boolean => element[0] === "f";

export const isMask = ({ element, lanes }: VectorType): boolean => element === "bool" && lanes > 1;

export function getIntegerType(elementSize: number, lanes: number): VectorType {
  return getType(integerElements[elementSize as keyof typeof integerElements], lanes);
}

export const formatType = ({ element, lanes }: VectorType): string => (lanes === 1 ? element : `${element}x${lanes}`);
