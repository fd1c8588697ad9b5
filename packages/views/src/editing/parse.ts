/** Converts between the text of form fields and launch values. */
import type { Numeral, Value } from "@ndrange/launch";
import { roundToType, type ScalarType, scalarTypes } from "@ndrange/launch/elements";
import type { Layout } from "ndrange";

/** A validation error. Its message is shown under the field. */
export class FieldError extends Error {}

type ScalarName = ScalarType["name"];

const integerPattern = /^([+-]?)(0x[\da-f]+|\d+)u?l{0,2}$/i;
const floatPattern = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?[fh]?$/i;
const groupedDigitsPattern = /^\d{1,3}(,\d{3})+$/;
const namedValues = new Map<string, Numeral>([
  ["nan", "NaN"],
  ["inf", "Infinity"],
  ["infinity", "Infinity"],
  ["-inf", "-Infinity"],
  ["-infinity", "-Infinity"],
  ["true", 1],
  ["false", 0],
]);

/** Returns undefined for a struct, whose values are validated at launch. */
export function findScalarName(layout: Layout | undefined): ScalarName | undefined {
  if (layout?.kind === "array") return findScalarName(layout.element);
  return layout && "scalar" in layout ? layout.scalar : undefined;
}

export function parseNumeral(text: string, scalar: ScalarName | undefined): Numeral {
  const value = readNumber(text);
  if (scalar) checkRange(text, value, scalarTypes[scalar]);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return Object.is(value, -0) ? "-0" : value;
}

function readNumber(text: string): Numeral | bigint {
  const [, sign, digits] = integerPattern.exec(text) ?? [];
  if (digits) return sign === "-" ? -BigInt(digits) : BigInt(digits);
  const value = namedValues.get(text.toLowerCase()) ?? (floatPattern.test(text) ? Number.parseFloat(text) : undefined);
  if (value === undefined) throw new FieldError(`"${text}" is not a number.`);
  if (value === Infinity || value === -Infinity) throw new FieldError(`${text} is too large.`);
  return value;
}

function checkRange(text: string, value: Numeral | bigint, type: ScalarType): void {
  const { name, isFloat, min, max } = type;
  if (isFloat) {
    const overflows = typeof value !== "string" && !Number.isFinite(roundToType(type, Number(value)));
    if (overflows) throw new FieldError(`${text} is too large for ${name}.`);
  } else if (typeof value !== "bigint" && !Number.isInteger(value)) {
    throw new FieldError(`${text} is not a whole number.`);
  } else if (BigInt(value) < min || BigInt(value) > max) {
    throw new FieldError(`${text} does not fit in ${name}, which holds ${min} to ${max}.`);
  }
}

/** Parses values separated by commas or spaces: numbers, `[vectors]` and `{structs: 1}`. */
export function parseList(text: string, scalar: ScalarName | undefined): Value[] {
  const separated = text
    .trim()
    .replace(/,$/, "")
    .replace(/(?<=[\w."\]}])\s+(?=[\w."+\-[{])/g, ",");
  const json = separated.replace(/"?([^\s,:"[\]{}]+)"?(\s*:)?/g, (_, token: string, colon: string | undefined) =>
    colon ? `${JSON.stringify(token)}:` : JSON.stringify(parseNumeral(token, scalar)),
  );
  try {
    return JSON.parse(`[${json}]`);
  } catch {
    throw new FieldError("A comma or a bracket is missing or misplaced.");
  }
}

/** Parses a scalar, vector or array. A single value is broadcast, as in OpenCL C. */
export function parseTypedValue(layout: Layout, text: string): Value {
  const parsed = parseList(text, findScalarName(layout));
  if (layout.kind !== "vector" && layout.kind !== "array") {
    if (parsed.length !== 1 || typeof parsed[0] === "object") throw new FieldError("Give one number.");
    return parsed[0] as Value;
  }
  const [length, itemKind] = layout.kind === "vector" ? [layout.width, "scalar"] : [layout.length, layout.element.kind];
  const isItemList = itemKind === "vector" || itemKind === "array";
  const list: Value[] = parsed.length === 1 && Array.isArray(parsed[0]) && !isItemList ? parsed[0] : parsed;
  if (list.length === 1 && (typeof list[0] === "object") === (itemKind !== "scalar"))
    return Array(length).fill(list[0]);
  if (list.length !== length) throw new FieldError(`Give ${length} values, not ${list.length}.`);
  return list;
}

export function unwrapSingleton(list: Value[]): Value {
  return list.length === 1 ? (list[0] as Value) : list;
}

export function formatLaunchValue(value: Value): string {
  return Array.isArray(value) ? value.map(formatNestedValue).join(", ") : formatNestedValue(value);
}

function formatNestedValue(value: Value): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${formatLaunchValue(value)}]`;
  const members = Object.entries(value).map(([name, member]) => `${name}: ${formatNestedValue(member)}`);
  return `{${members.join(", ")}}`;
}

/** Accepts commas as thousands separators, as the view prints them. */
export function parseCount(text: string, minimum = 1): number {
  const isCount = /^\d+(e\d+)?$/.test(text.trim()) || groupedDigitsPattern.test(text.trim());
  const value = isCount ? Number(text.replaceAll(",", "")) : Number.NaN;
  if (!(value >= minimum)) throw new FieldError(`Give a whole number, ${minimum} or more.`);
  if (!Number.isSafeInteger(value)) throw new FieldError(`${text} is too large.`);
  return value;
}

/**
 * A comma separates axes, as on the command line, unless the text has another separator or only makes sense as one
 * number. Text that can be read both ways, such as `640,480`, must have the expected `axisCount`.
 */
export function parseSizes(text: string, axisCount?: number): number[] {
  const trimmed = text.trim();
  const isCommaSeparated = /^\d+(,[1-9]\d*){1,2}$/.test(trimmed);
  const parts = trimmed.split(isCommaSeparated ? "," : /\s*[x×*]\s*|,?\s+/i);
  if (isCommaSeparated && parts.length !== axisCount && groupedDigitsPattern.test(trimmed))
    throw new FieldError(`Write ${parts.join(" × ")} for ${parts.length} axes, or ${parts.join("")} for one.`);
  const invalidSizesError = new FieldError("Give one to three sizes of 1 or more, such as 1024 or 640 × 480.");
  if (parts.length > 3) throw invalidSizesError;
  return parts.map((part) => {
    const { value } = tryParse(() => parseCount(part));
    if (value === undefined) throw invalidSizesError;
    return value;
  });
}

/** Calls `read`, and returns its value or the message of the `FieldError` that it throws. */
export function tryParse<T>(read: () => T): { readonly value?: T; readonly error?: string } {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof FieldError) return { error: error.message };
    throw error;
  }
}
