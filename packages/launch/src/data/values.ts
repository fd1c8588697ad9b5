/** Converts JSON values to the runtime's argument values and bytes. */
import { at, getNamedFields, type Layout } from "@ndrange/compiler";
import { getValueCodec, rawArg, type TypeMismatch, type ValueArgument } from "ndrange";
import { LaunchError, throwLaunchError } from "../error.ts";
import { formatJsonPath, type JsonPath, quoteJsonValue } from "../json/error.ts";
import type { Value } from "../launch.ts";
import { createDataView, createScalarLayout, flattenElement } from "./element.ts";
import { type ScalarType, scalarTypes } from "./scalar-types.ts";
import { computeElementShape, type DecodedData } from "./shape.ts";

/** Matches strings that encode numbers. */
export const numeralPattern: RegExp = /^(NaN|-?(Infinity|\d{1,300}|0[xX][\da-fA-F]{1,16}))$/;

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Unrecognized values are returned unchanged, for the runtime's codec to reject. */
function toHostForm(layout: Layout, value: unknown, path: JsonPath): unknown {
  if (isRecord(value) && Object.hasOwn(value, "$raw")) return rawArg(parseRawBytes(value, path));
  if (layout.kind === "scalar" && typeof value === "string") return parseNumeral(value, scalarTypes[layout.scalar]);
  if (Array.isArray(value) && (layout.kind === "vector" || layout.kind === "array")) {
    const item = layout.kind === "vector" ? createScalarLayout(layout.scalar) : layout.element;
    return value.map((each, index) => toHostForm(item, each, [...path, index]));
  }
  if (!isRecord(value) || !("fields" in layout)) return value;
  const fields = getNamedFields(layout);
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => {
      const field = fields.find((candidate) => candidate.name === name);
      return [name, field ? toHostForm(field.layout, each, [...path, name]) : each];
    }),
  );
}

function parseNumeral(text: string, type: ScalarType): unknown {
  if (!numeralPattern.test(text)) return text;
  const [sign, digits] = [text.startsWith("-"), text.replace("-", "")];
  if (type.isFloat || /^[NI]/.test(digits)) return sign ? -Number(digits) : Number(digits);
  return sign ? -BigInt(digits) : BigInt(digits);
}

function parseRawBytes({ $raw: text, ...others }: Readonly<Record<string, unknown>>, path: JsonPath): Uint8Array {
  const [other] = Object.keys(others);
  if (other !== undefined) throwLaunchError([...path, other], "$raw must be the only key");
  const digits = typeof text === "string" ? text.replace(/\s/g, "") : "?";
  if (digits.length % 2 > 0 || /[^\da-f]/i.test(digits)) {
    throwLaunchError(
      [...path, "$raw"],
      `${quoteJsonValue(text)} must be pairs of hexadecimal digits, such as "00 00 80 3f"`,
    );
  }
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

function formatMismatchValue({ value }: TypeMismatch): string {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (isRecord(value) && value.bytes instanceof Uint8Array) return `${value.bytes.length} raw bytes`;
  const text = JSON.stringify(value, (_, each) => (typeof each === "bigint" ? Number(each) : each));
  return text === undefined ? "missing" : quoteJsonValue(JSON.parse(text));
}

/** Rewords the runtime's expectation from JavaScript types to JSON terms. */
function formatExpectation({ expected }: TypeMismatch): string {
  return expected.replace("as a bigint", "in quotes").replace("an array", "a list");
}

/** The argument of a by-value parameter. */
export function toValueArgument(name: string, layout: Layout, value: unknown): ValueArgument {
  const path = ["args", name];
  const host = toHostForm(layout, value, path);
  const mismatch = getValueCodec(layout).check(host);
  if (!mismatch) return host as ValueArgument;
  const subject = `${mismatch.path ? `${name}${mismatch.path} in ` : ""}argument (${layout.name} ${name})`;
  const code = mismatch.hasWrongSize ? "INVALID_ARG_SIZE" : "INVALID_ARG_VALUE";
  throw new LaunchError(`${subject} is ${formatMismatchValue(mismatch)}, but must be ${formatExpectation(mismatch)}`, {
    path,
    code,
  });
}

type Encoder = (view: DataView, offset: number, value: unknown, path: JsonPath) => void;

function createEncoder(layout: Layout): Encoder {
  const codec = getValueCodec(layout);
  return (view, offset, value, path) => {
    const host = toHostForm(layout, value, path);
    const mismatch = codec.check(host);
    if (mismatch) {
      const problem = mismatch.path
        ? `${mismatch.path} is ${formatMismatchValue(mismatch)}, but must be ${formatExpectation(mismatch)}`
        : `: ${formatMismatchValue(mismatch)} does not fit in ${layout.name}, ` +
          `which takes ${formatExpectation(mismatch)}`;
      throw new LaunchError(formatJsonPath(path) + problem, { path: [...path] });
    }
    codec.encode(view, offset, host);
  };
}

/** Encodes a list of elements, or a flat list of their scalars. Nested lists define the shape. */
export function encodeValues(layout: Layout, values: readonly Value[], path: JsonPath): DecodedData {
  const { size, slots } = flattenElement(layout);
  const leaves: unknown[] = (values as unknown[]).flat(Infinity);
  const isStructList = isRecord(leaves[0]) && "fields" in layout;
  const perElement = isStructList ? 1 : slots.length;
  // The scalars of a struct may be grouped as its fields are.
  const axes = "fields" in layout && !isStructList ? [leaves.length] : getListAxes(values, path);
  if (leaves.length === 0 || at(axes, axes.length - 1) % perElement !== 0) {
    throwLaunchError(path, `the list must hold numbers, ${slots.length} for each ${layout.name}`);
  }

  const bytes = new Uint8Array((leaves.length / perElement) * size);
  const view = createDataView(bytes);
  const parts = isStructList
    ? [{ offset: 0, encode: createEncoder(layout) }]
    : slots.map(({ offset, type }) => ({ offset, encode: createEncoder(createScalarLayout(type.name)) }));
  const itemPath = [...path];
  let next = 0;
  (function encodeLeaves(value: unknown): void {
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        itemPath.push(index);
        encodeLeaves(value[index]);
        itemPath.pop();
      }
    } else {
      const { offset, encode } = at(parts, next % perElement);
      encode(view, Math.floor(next++ / perElement) * size + offset, value, itemPath);
    }
  })(values);
  return { bytes, shape: computeElementShape(axes, perElement) };
}

/** The lengths of nested lists, outermost first. */
function getListAxes(values: readonly unknown[], path: JsonPath): number[] {
  const axes: number[] = [];
  for (let list: unknown = values; Array.isArray(list); list = list[0]) axes.push(list.length);
  (function checkRectangular(list: readonly unknown[], depth: number, itemPath: JsonPath): void {
    const length = axes[depth];
    for (const [index, item] of list.entries()) {
      if ((Array.isArray(item) ? item.length : undefined) !== length) {
        throwLaunchError(
          [...itemPath, index],
          `it must be ${length === undefined ? "one value" : `a list of ${length}`}, as the first is`,
        );
      }
      if (Array.isArray(item)) checkRectangular(item, depth + 1, [...itemPath, index]);
    }
  })(values, 1, path);
  return axes;
}

/** Returns `length` copies of `value`. A scalar `value` is broadcast to every scalar of the element. */
export function createFilledBytes(layout: Layout, length: number, value: Value, path: JsonPath): Uint8Array {
  const { size, slots } = flattenElement(layout);
  const bytes = new Uint8Array(length * size);
  if (typeof value === "object") createEncoder(layout)(createDataView(bytes), 0, value, path);
  else
    for (const { offset, type } of slots)
      createEncoder(createScalarLayout(type.name))(createDataView(bytes), offset, value, path);
  for (let filled = size; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  return bytes;
}
