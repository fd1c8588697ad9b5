/** Decoded contents, in the layout of the element type. */
export interface DecodedData {
  readonly bytes: Uint8Array;
  /** Width first. Absent if the source has no shape. */
  readonly shape?: readonly number[];
}

/**
 * Converts scalar `axes` (outermost first) to a shape in elements (width first). Undefined unless the result has 2 or 3
 * axes.
 */
export function computeElementShape(axes: readonly number[], scalarsPerElement: number): number[] | undefined {
  const [innermost = 1, ...outer] = axes.toReversed();
  const width = innermost / scalarsPerElement;
  const shape = width === 1 && scalarsPerElement > 1 ? outer : [width, ...outer];
  return shape.length === 2 || shape.length === 3 ? shape : undefined;
}
