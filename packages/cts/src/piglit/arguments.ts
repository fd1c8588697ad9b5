/** Parses the value of an `arg_in` or `arg_out` line. */
import type { SamplerOptions } from "@ndrange/core";
import { type ElementType, encodeElements, parseType } from "./elements.ts";
import { parseBoolean, parseCount, parseReal } from "./numbers.ts";
import { FormatError } from "./sections.ts";

export interface Tolerance {
  readonly amount: number;
  readonly unit: "absolute" | "ulp";
}

export interface ArgumentData {
  readonly type: ElementType;
  /** All zeros if the header specifies `NULL` or `random`. */
  readonly bytes: Uint8Array;
  readonly isNull: boolean;
  readonly tolerance: Tolerance;
}

export interface ImageArgument extends ArgumentData {
  readonly kind: "image";
  readonly width: number;
  readonly height: number;
  readonly format: { readonly order: string; readonly type: string };
}

export interface SamplerArgument {
  readonly kind: "sampler";
  readonly options: SamplerOptions;
}

export type Argument = { readonly index: number } & (
  | ({ readonly kind: "value" } & ArgumentData)
  | ({ readonly kind: "buffer" } & ArgumentData)
  | ImageArgument
  | SamplerArgument
);

type Direction = "in" | "out";

const zeroTolerance: Tolerance = { amount: 0, unit: "absolute" };
/**
 * Limits allocation, since `repeat` and `NULL` let a short line request any size. Piglit's own buffers are far smaller.
 */
const maxDataSize = 2 ** 26;
const addressingModes = ["none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"] as const;

export function parseArgument(text: string, direction: Direction): Argument {
  const [position = "", kind = "", ...tokens] = text
    .replace(/\s*\[\s*(\w+)\s*\]/, "[$1] ")
    .trim()
    .split(/\s+/);
  const index = parseCount(position);
  if (kind === "buffer") return { index, kind, ...parseBuffer(tokens, direction) };
  if (kind === "image") return { index, ...parseImage(tokens, direction) };
  if (direction === "out") throw new FormatError("an output must be a buffer or an image");
  if (kind === "sampler") return { index, ...parseSampler(tokens) };
  return { index, kind: "value", ...parseData(parseType(kind), 1, tokens, direction) };
}

function parseBuffer([declarator = "", ...tokens]: readonly string[], direction: Direction): ArgumentData {
  const [, type, length = ""] = /^(\w+)\[(\w+)\]$/.exec(declarator) ?? [];
  if (!type) throw new FormatError(`expected TYPE[N] after 'buffer', but found '${declarator}'`);
  return parseData(parseType(type), parseCount(length), tokens, direction);
}

function parseImage([type = "", ...tokens]: readonly string[], direction: Direction): ImageArgument {
  const start = tokens.indexOf("image_type");
  const keys = ["image_type", "image_width", "image_height", "image_channel_order", "image_channel_data_type"];
  const rest = [...tokens];
  const properties = start < 0 ? [] : rest.splice(start, keys.length * 2);
  const [imageType = "", widthToken = "", heightToken = "", order = "", channelType = ""] = parseKeyValues(
    properties,
    keys,
  );
  parseChoice(imageType, ["2d"]);
  const width = parseCount(widthToken);
  const height = parseCount(heightToken);
  const data = parseData(parseType(type), width * height, rest, direction);
  return { kind: "image", width, height, format: { order, type: channelType }, ...data };
}

function parseSampler(tokens: readonly string[]): SamplerArgument {
  const keys = ["normalized_coords", "addressing_mode", "filter_mode"];
  const [normalized = "", addressing = "", filter = ""] = parseKeyValues(tokens, keys);
  return {
    kind: "sampler",
    options: {
      normalizedCoords: parseBoolean(normalized),
      addressing: parseChoice(addressing, addressingModes),
      filter: parseChoice(filter, ["nearest", "linear"]),
    },
  };
}

/** Returns the values from `tokens`, which must alternate between `keys` and their values. */
function parseKeyValues(tokens: readonly string[], keys: readonly string[]): string[] {
  if (tokens.length !== keys.length * 2 || keys.some((key, position) => tokens[position * 2] !== key)) {
    throw new FormatError(`expected ${keys.join(", ")} in that order, each with a value`);
  }
  return tokens.filter((_, position) => position % 2 === 1);
}

function parseChoice<T extends string>(token: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === token.toLowerCase());
  if (!choice) throw new FormatError(`'${token}' is not one of ${choices.join(", ")}`);
  return choice;
}

function parseData(type: ElementType, length: number, tokens: readonly string[], direction: Direction): ArgumentData {
  const size = length * type.size;
  if (size === 0 || size > maxDataSize) throw new FormatError(`data must have 1 to ${maxDataSize} bytes, not ${size}`);
  const end = direction === "out" ? tokens.indexOf("tolerance") : -1;
  const tolerance = end < 0 ? zeroTolerance : parseTolerance(type, tokens.slice(end + 1));
  const values = end < 0 ? tokens : tokens.slice(0, end);
  const form = values[0]?.toLowerCase();
  if (direction === "in" && values.length === 1 && (form === "null" || form === "random")) {
    return { type, bytes: new Uint8Array(size), isNull: form === "null", tolerance };
  }
  const count = length * type.width;
  if (form !== "repeat" && values.length !== count) {
    throw new FormatError(`expected ${count} values of ${type.name}, but found ${values.length}`);
  }
  return {
    type,
    bytes: encodeElements(type, length, values.slice(form === "repeat" ? 1 : 0)),
    isNull: false,
    tolerance,
  };
}

function parseTolerance(type: ElementType, [token = "", ...rest]: readonly string[]): Tolerance {
  const amount = parseReal(token);
  if (rest.length === 0) return { amount, unit: "absolute" };
  if (rest.join(" ") !== "ulp") throw new FormatError(`unexpected '${rest.join(" ")}' after the tolerance`);
  if (!type.scalar.precision) throw new FormatError(`a tolerance in ulp needs a floating type, not ${type.name}`);
  return { amount, unit: "ulp" };
}
