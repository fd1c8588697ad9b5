/** Parses the number formats of a piglit header. */
import { FormatError } from "./sections.ts";

export function parseInteger(token: string): bigint {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0[0-7]*|[1-9]\d*)$/i.exec(token) ?? [];
  if (!digits) throw new FormatError(`'${token}' is not an integer`);
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  return sign === "-" ? -magnitude : magnitude;
}

export function parseCount(token: string): number {
  const count = Number(parseInteger(token));
  if (count < 0 || !Number.isSafeInteger(count)) throw new FormatError(`'${token}' is not a count`);
  return count;
}

export function parseBoolean(token: string): boolean {
  if (!/^(?:true|false|1|0)$/.test(token)) throw new FormatError(`'${token}' is not true, false, 1 or 0`);
  return token === "true" || token === "1";
}

/** The sign of `-nan` is lost. Use `isNegative` to recover it. */
export function parseReal(token: string): number {
  const magnitude = parseMagnitude(token.replace(/^[+-]/, ""));
  if (magnitude === undefined) throw new FormatError(`'${token}' is not a number`);
  return isNegative(token) ? -magnitude : magnitude;
}

export function isNegative(token: string): boolean {
  return token.startsWith("-");
}

function parseMagnitude(token: string): number | undefined {
  if (/^nan$/i.test(token)) return Number.NaN;
  if (/^inf(?:inity)?$/i.test(token)) return Number.POSITIVE_INFINITY;
  if (/^(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(token)) return Number(token);
  const [, whole, fraction = "", power = "0"] = /^0x([\da-f]+)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i.exec(token) ?? [];
  if (!whole) return undefined;
  const digits = Number(`0x${whole}${fraction}`);
  const exponent = Number(power) - 4 * fraction.length;
  // In two steps, since 2 ** exponent alone may underflow.
  const half = Math.trunc(exponent / 2);
  return digits * 2 ** half * 2 ** (exponent - half);
}
