/** Arithmetic on the sizes of grids, groups and arrays. */

export function computeProduct(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total * size, 1);
}

/** The largest divisor of `size` that is at most `limit`. */
export function findLargestDivisor(size: number, limit: number): number {
  let divisor = Math.min(size, Math.floor(limit));
  while (size % divisor !== 0) divisor--;
  return divisor;
}

export function alignUp(size: number, align: number): number {
  return Math.ceil(size / align) * align;
}
