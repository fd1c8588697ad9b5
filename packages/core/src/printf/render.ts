/** Applies a format to its arguments, as C does. Text has one character for each byte. */
import { type Conversion, getLengthModifierSize, maximumFieldWidth } from "@ndrange/compiler";
import { formatFloat } from "./floats.ts";

/** A string, or the lanes of a number: bigints for integers. */
export type PrintValue = string | readonly (number | bigint)[];

interface Field {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

/** A conversion that is invalid, or has no matching argument, is printed literally. */
export function renderFormat(pieces: readonly (string | Conversion)[], values: readonly PrintValue[]): string {
  const remaining = values.values();
  const resolveAmount = (amount: Conversion["width"]): number | undefined =>
    amount === "*" ? Math.trunc(Number(remaining.next().value?.[0])) || 0 : amount;

  const convert = (conversion: Conversion): string => {
    const { category, text } = conversion;
    if (category === "percent") return "%";
    if (category === "invalid") return text;
    const width = resolveAmount(conversion.width) ?? 0;
    const precision = resolveAmount(conversion.precision) ?? -1;
    const field = {
      flags: width < 0 ? `${conversion.flags}-` : conversion.flags,
      width: Math.min(Math.abs(width), maximumFieldWidth),
      precision: precision < 0 ? undefined : Math.min(precision, maximumFieldWidth),
    };
    const { value } = remaining.next();
    if (value === undefined || (typeof value === "string") !== (category === "string")) return text;
    if (typeof value === "string") return padField(field, "", value.slice(0, field.precision), false);
    return value.map((lane) => convertLane(conversion, field, lane)).join(",");
  };
  return pieces.map((piece) => (typeof piece === "string" ? piece : convert(piece))).join("");
}

function convertLane({ category, specifier, length }: Conversion, field: Field, lane: number | bigint): string {
  const lower = specifier.toLowerCase();
  const applyCase = (text: string): string => (specifier === lower ? text : text.toUpperCase());
  if (category === "float") return applyCase(formatFloatField(field, lower, Number(lane)));
  const value = typeof lane === "bigint" ? lane : BigInt(Number.isFinite(lane) ? Math.trunc(lane) : 0);
  if (category === "character") return padField(field, "", String.fromCharCode(Number(value & 255n)), false);
  if (category === "pointer") return padField(field, "0x", BigInt.asUintN(32, value).toString(16), false);
  return applyCase(formatIntegerField(field, lower, value, 8 * getLengthModifierSize(length)));
}

function formatIntegerField(field: Field, specifier: string, raw: bigint, bits: number): string {
  const { flags, precision } = field;
  const isSigned = specifier === "d" || specifier === "i";
  const value = isSigned ? BigInt.asIntN(bits, raw) : BigInt.asUintN(bits, raw);
  const magnitude = (value < 0n ? -value : value).toString({ o: 8, x: 16 }[specifier] ?? 10);
  let digits = (value === 0n ? "" : magnitude).padStart(precision ?? 1, "0");
  let prefix = isSigned ? getSignPrefix(flags, value < 0n) : "";
  if (flags.includes("#") && specifier === "x" && value !== 0n) prefix = "0x";
  if (flags.includes("#") && specifier === "o" && !digits.startsWith("0")) digits = `0${digits}`;
  return padField(field, prefix, digits, precision === undefined);
}

function formatFloatField(field: Field, specifier: string, value: number): string {
  const sign = getSignPrefix(field.flags, value < 0 || Object.is(value, -0));
  if (!Number.isFinite(value)) return padField(field, sign, Number.isNaN(value) ? "nan" : "inf", false);
  const digits = formatFloat(Math.abs(value), specifier, field.precision, field.flags.includes("#"));
  return padField(field, specifier === "a" ? `${sign}0x` : sign, digits, true);
}

function getSignPrefix(flags: string, isNegative: boolean): string {
  if (isNegative) return "-";
  return ["+", " "].find((flag) => flags.includes(flag)) ?? "";
}

function padField({ flags, width }: Field, prefix: string, body: string, allowsZeroPadding: boolean): string {
  if (flags.includes("-")) return (prefix + body).padEnd(width);
  if (allowsZeroPadding && flags.includes("0")) return prefix + body.padStart(width - prefix.length, "0");
  return (prefix + body).padStart(width);
}
