/** Division by a constant, as a multiplication by its reciprocal. */

export interface Reciprocal {
  readonly multiplier: bigint;
  readonly shift: number;
}

/** The smallest pair for which `(n * multiplier) >> shift` is `n / divisor`, for every `n` from 0 to `maximumDividend`. */
export function computeReciprocal(
  divisor: number | bigint,
  maximumDividend: number | bigint,
  minimumShift = 0,
): Reciprocal {
  const [d, n] = [BigInt(divisor), BigInt(maximumDividend)];
  for (let shift = minimumShift; ; shift++) {
    const unit = 1n << BigInt(shift);
    const multiplier = (unit + d - 1n) / d;
    // Rounding up adds less than 1 / divisor to the quotient, which can't carry it past an integer.
    if ((multiplier * d - unit) * n < unit) return { multiplier, shift };
  }
}
