/** C's floating-point conversions. JavaScript's built-in ones round ties away from zero, and stop at 100 digits. */

/** `value` is finite and not negative, and `specifier` is in lower case. `keepsPoint` is the `#` flag. */
export function formatFloat(
  value: number,
  specifier: string,
  precision: number | undefined,
  keepsPoint: boolean,
): string {
  if (specifier === "a") return formatHexadecimal(value, precision, keepsPoint);
  const fractionDigits = precision ?? 6;
  if (specifier === "f") return insertPoint(getScaledDigits(value, fractionDigits), fractionDigits, keepsPoint);
  const fraction = specifier === "e" ? fractionDigits : Math.max(fractionDigits - 1, 0);
  const { digits, exponent } = getSignificantDigits(value, fraction);
  const suffix = `e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
  if (specifier === "e") return insertPoint(digits, fraction, keepsPoint) + suffix;

  const isFixed = exponent >= -4 && exponent <= fraction;
  const number = insertPoint(digits, isFixed ? fraction - exponent : fraction, true);
  return (keepsPoint ? number : trimTrailingZeros(number)) + (isFixed ? "" : suffix);
}

function trimTrailingZeros(number: string): string {
  let end = number.length;
  while (number[end - 1] === "0") end--;
  return number.slice(0, number[end - 1] === "." ? end - 1 : end);
}

function insertPoint(digits: string, fractionDigits: number, keepsPoint: boolean): string {
  const padded = digits.padStart(fractionDigits + 1, "0");
  const integerDigits = padded.length - fractionDigits;
  return fractionDigits > 0 || keepsPoint ? `${padded.slice(0, integerDigits)}.${padded.slice(integerDigits)}` : padded;
}

/** `value` is `mantissa * 2 ** (exponent - 52)`. */
function decompose(value: number): { mantissa: bigint; exponent: number } {
  const [bits = 0n] = new BigUint64Array(Float64Array.of(value).buffer);
  const biased = Number(bits >> 52n);
  const mantissa = BigInt.asUintN(52, bits) | (biased > 0 ? 1n << 52n : 0n);
  return { mantissa, exponent: value === 0 ? 0 : Math.max(biased, 1) - 1023 };
}

function divideToEven(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  const excess = 2n * (dividend % divisor) - divisor;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The digits of `value * 10 ** fractionDigits`, rounded. */
function getScaledDigits(value: number, fractionDigits: number): string {
  const { mantissa, exponent } = decompose(value);
  const computePower = (base: bigint, count: number): bigint => base ** BigInt(Math.max(count, 0));
  const dividend = mantissa * computePower(2n, exponent - 52) * computePower(10n, fractionDigits);
  return String(divideToEven(dividend, computePower(2n, 52 - exponent) * computePower(10n, -fractionDigits)));
}

/** The first `1 + fraction` significant digits, and the power of ten of the first. */
function getSignificantDigits(value: number, fraction: number): { digits: string; exponent: number } {
  const exponent = Number(value.toExponential(100).split("e")[1]);
  const digits = getScaledDigits(value, fraction - exponent);
  const carried = digits.length > fraction + 1;
  return carried ? { digits: digits.slice(0, -1), exponent: exponent + 1 } : { digits, exponent };
}

/** Omits the `0x` prefix, which the caller puts before any zero padding. */
function formatHexadecimal(value: number, precision: number | undefined, keepsPoint: boolean): string {
  const { mantissa, exponent } = decompose(value);
  const fractionDigits = precision ?? 13;
  const digits = divideToEven(mantissa << BigInt(4 * fractionDigits), 1n << 52n).toString(16);
  const full = insertPoint(digits, fractionDigits, true);
  const number = precision === undefined || fractionDigits === 0 ? trimTrailingZeros(full) : full;
  const point = keepsPoint && !number.includes(".") ? "." : "";
  return `${number}${point}p${exponent < 0 ? "" : "+"}${exponent}`;
}
