import type { FloatLiteral, IntegerLiteral } from "../parser/ast.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import type { Token } from "./token.ts";

const INTEGER = /^(0x[\da-f]+|0b[01]+|\d+)(ul{0,2}|l{1,2}u?)?$/i;
const DECIMAL_FLOAT = /^(?=\.?\d)(?=\d*[.e])(\d*)\.?(\d*)(?:e([+-]?\d+))?([fhl]?)$/i;
const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)([fhl]?)$/i;
const MAXIMUM_NUMBER_LENGTH = 2000;

/** Returns undefined after reporting an error if `token` is not a valid constant. */
export function readNumber(token: Token, diagnostics: Diagnostics): IntegerLiteral | FloatLiteral | undefined {
  const literal =
    token.text.length > MAXIMUM_NUMBER_LENGTH
      ? "numeric constant is too long"
      : (readInteger(token) ?? readFloat(token) ?? describeBadNumber(token.text));
  if (typeof literal !== "string") return literal;
  diagnostics.error(token, literal);
  return undefined;
}

function readInteger(token: Token): IntegerLiteral | string | undefined {
  const match = INTEGER.exec(token.text);
  if (!match) return undefined;
  const digits = match[1] ?? "";
  const suffix = match[2]?.toLowerCase() ?? "";
  const decimal = digits[0] !== "0";
  const octal = !decimal && digits.length > 1 && digits.charAt(1) <= "9";
  const badDigit = octal && /[89]/.exec(digits);
  if (badDigit) return `invalid digit '${badDigit[0]}' in octal constant`;
  const value = BigInt(octal ? `0o${digits}` : digits);
  if (value > 0xffff_ffff_ffff_ffffn) return "integer literal is too large to be represented in any integer type";
  return { kind: "integer", value, decimal, unsigned: suffix.includes("u"), long: suffix.includes("l"), span: token };
}

function readFloat(token: Token): FloatLiteral | undefined {
  const hex = HEX_FLOAT.exec(token.text);
  const match = hex ?? DECIMAL_FLOAT.exec(token.text);
  if (!match) return undefined;
  const [text, whole = "", fraction = "", power = "0", letter = ""] = match;
  const suffix = letter.toLowerCase() as FloatLiteral["suffix"];
  const exponent = Math.max(-20_000, Math.min(20_000, Number(power) - fraction.length * (hex ? 4 : 1)));
  const getExactValue = (): Ratio =>
    createScaledRatio(BigInt((hex ? "0x" : "") + whole + fraction), hex ? 2n : 10n, exponent);
  const nearest = hex ? roundToDouble(getExactValue()) : Number(text.slice(0, text.length - letter.length));
  return {
    kind: "float",
    value: suffix === "f" ? avoidDoubleRounding(nearest, getExactValue) : nearest,
    suffix,
    span: token,
  };
}

type Ratio = readonly [numerator: bigint, denominator: bigint];

function createScaledRatio(digits: bigint, base: bigint, exponent: number): Ratio {
  const power = base ** BigInt(Math.abs(exponent));
  return exponent < 0 ? [digits, power] : [digits * power, 1n];
}

/** For a denominator that is a power of two. Every binary fraction has a finite decimal form, which `Number` rounds. */
function roundToDouble([numerator, denominator]: Ratio): number {
  const fractionDigits = denominator.toString(2).length - 1;
  return Number(`${numerator * 5n ** BigInt(fractionDigits)}e-${fractionDigits}`);
}

/**
 * A double exactly halfway between two floats may round differently from the exact value, so it is moved toward that
 * value.
 */
function avoidDoubleRounding(value: number, getExactValue: () => Ratio): number {
  const below = value * (1 - Number.EPSILON);
  const above = value * (1 + Number.EPSILON);
  if (Math.fround(below) === Math.fround(above)) return value;
  // Scaled by 2^256, any double in the range of floats is an integer. A halfway one has at most 25 significant bits.
  const scaled = BigInt(value * 2 ** 256);
  if (scaled / (scaled & -scaled) >= 2n ** 25n) return value;
  const [numerator, denominator] = getExactValue();
  const difference = (numerator << 256n) - scaled * denominator;
  if (difference === 0n) return value;
  return difference > 0n ? above : below;
}

function describeBadNumber(text: string): string {
  if (/^0x[\da-f]*\.[\da-f]*$/i.test(text)) return "hexadecimal floating constant requires an exponent";
  const [number = ""] = /^(?:0x[\da-f.]+(?:p[+-]?\d+)?|\d*\.?\d*(?:e[+-]?\d+)?)/i.exec(text) ?? [];
  const suffix = text.slice(number.length);
  if (/^e/i.test(suffix)) return "exponent has no digits";
  if (!suffix) return `invalid numeric constant '${text}'`;
  return `invalid suffix '${suffix}' on ${/[.p]|^\d+e/i.test(number) ? "floating" : "integer"} constant`;
}

const ESCAPES: Record<string, number> = {
  a: 7,
  b: 8,
  t: 9,
  n: 10,
  v: 11,
  f: 12,
  r: 13,
  e: 27,
  "\\": 92,
  "'": 39,
  '"': 34,
  "?": 63,
};
const STRING_PIECE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|(u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))|[^\\]+/gsu;

/** The bytes between a string's or a character's quotes, in UTF-8. */
export function readQuoted(token: Token, diagnostics: Diagnostics): number[] {
  const encodeUtf8 = (text: string): number[] => [...new TextEncoder().encode(text)];
  return [...token.text.slice(1, -1).matchAll(STRING_PIECE)].flatMap(([text, octal, hex, universal, letter]) => {
    if (letter) {
      const escapeValue = ESCAPES[letter];
      if (escapeValue === undefined) diagnostics.warning(token, `unknown escape sequence '${text}'`);
      return escapeValue ?? encodeUtf8(letter);
    }
    const digits = octal ?? hex ?? universal?.slice(1);
    if (!digits) return encodeUtf8(text);
    const value = Number.parseInt(digits, octal ? 8 : 16);
    if (value <= (universal ? 0x10ffff : 0xff)) return universal ? encodeUtf8(String.fromCodePoint(value)) : value;
    diagnostics.error(token, `escape sequence '${text}' out of range`);
    return 0;
  });
}

export function readCharacter(token: Token, diagnostics: Diagnostics): number {
  const bytes = readQuoted(token, diagnostics);
  if (bytes.length === 0) diagnostics.error(token, "empty character constant");
  else if (/\P{ASCII}/u.test(token.text))
    diagnostics.error(token, "character too large for enclosing character literal type");
  else if (bytes.length > 1) diagnostics.warning(token, "multi-character character constant");
  const value = bytes.reduce((packed, byte) => (packed << 8) | byte, 0);
  return bytes.length === 1 ? (value << 24) >> 24 : value;
}
