export const computeMean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function computeMedian(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return computeMean(sorted.slice(Math.floor(middle), Math.ceil(middle) + 1));
}

export const computeGeometricMean = (values: readonly number[]): number => Math.exp(computeMean(values.map(Math.log)));
