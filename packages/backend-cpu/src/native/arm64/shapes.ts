/** The shape of instruction that operates on each type. */
import { getElementSize, isFloat, isScalar, type VectorType } from "../../vector-ir/types.ts";
import type { Shape } from "./encoding/encoding.ts";

const selectBySize = (size: number, shapes: readonly Shape[]): Shape => shapes[Math.log2(size)] as Shape;

/** A whole vector register with lanes of `size` bytes. */
export const getLaneShape = (size: number): Shape => selectBySize(size, ["16b", "8h", "4s", "2d"]);

/** The low `size` bytes of a vector register. */
export const getLowShape = (size: number): Shape => selectBySize(size, ["b", "h", "s", "d", "q"]);

/** The low `size` bytes of a general-purpose register. */
export const getGeneralShape = (size: number): Shape => selectBySize(size, ["ub", "uh", "w", "x"]);

export const isGeneral = (type: VectorType): boolean => isScalar(type) && !isFloat(type);

export function getShape(type: VectorType): Shape {
  const getShapeBySize = isGeneral(type) ? getGeneralShape : isScalar(type) ? getLowShape : getLaneShape;
  return getShapeBySize(getElementSize(type));
}
