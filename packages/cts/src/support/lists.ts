export function createRange(length: number): number[];
export function createRange<T>(length: number, create: (index: number) => T): T[];
export function createRange(length: number, create: (index: number) => unknown = (index) => index): unknown[] {
  return Array.from({ length }, (_, index) => create(index));
}

export function getElement<T>(list: ArrayLike<T>, index: number): T {
  const element = list[index];
  if (element === undefined) throw new RangeError(`index ${index} is outside a list of ${list.length}`);
  return element;
}

export function computeProduct(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total * size, 1);
}
