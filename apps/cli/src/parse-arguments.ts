/** Converts `--arg name=value` and `--save name=file` to launch arguments. */
import type { Argument, Launch, MemoryArgument, Value } from "@ndrange/launch";
import { getArgumentKind, toMemoryArgument } from "@ndrange/launch/node/run";
import JSON5 from "json5";
import type { KernelParameter } from "ndrange";
import { UsageError } from "./exit.ts";
import { isGenerator, parseImage, parseSampler } from "./parse-images.ts";

export interface ArgumentFlags {
  readonly arg?: readonly string[];
  readonly save?: readonly string[];
}

/** `toLaunchPath` converts a command-line path to one relative to the launch. */
export function applyArgumentFlags(
  previous: Launch["args"],
  parameters: readonly KernelParameter[],
  { arg = [], save = [] }: ArgumentFlags,
  toLaunchPath: (path: string) => string,
): Launch["args"] {
  const args = new Map(Object.entries(previous ?? {}));
  function applyFlag(
    flag: string,
    setting: string,
    change: (parameter: KernelParameter, text: string) => Argument,
  ): void {
    try {
      const [, name, text = ""] = /^([^=]*)=(.*)$/s.exec(setting) ?? [];
      const parameter = parameters.find((each) => each.name === name);
      if (!parameter) {
        throw new UsageError(`it must be name=value, for one of ${parameters.map((each) => each.name).join(", ")}`);
      }
      args.set(parameter.name, change(parameter, text.trim()));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError(`${flag} ${setting}: ${error.message}`);
    }
  }

  for (const setting of arg) {
    applyFlag("--arg", setting, (parameter, text) =>
      parseArgument(parameter, text, args.get(parameter.name), toLaunchPath),
    );
  }
  const saved = new Set<KernelParameter>();
  for (const setting of save) {
    applyFlag("--save", setting, (parameter, text) => {
      if (saved.has(parameter)) throw new UsageError(`${parameter.name} can be saved to one file only`);
      saved.add(parameter);
      const isMemory = ["buffer", "image"].includes(getArgumentKind(parameter)) && args.get(parameter.name) !== null;
      if (!isMemory || text === "") throw new UsageError("it takes a buffer or an image, and a file");
      return { ...toMemoryArgument(args.get(parameter.name)), save: toLaunchPath(text) };
    });
  }
  return Object.fromEntries(args);
}

function parseArgument(
  parameter: KernelParameter,
  text: string,
  previous: Argument | undefined,
  toLaunchPath: (path: string) => string,
): Argument {
  const kind = getArgumentKind(parameter);
  if (kind === "value") return parseValue(text);
  if (kind === "sampler") return parseSampler(text);
  if (kind === "local") {
    if (/^[1-9]\d*$/.test(text)) return { localBytes: Number(text) };
    throw new UsageError("a local pointer takes a number of bytes");
  }
  if (kind === "buffer" && text === "null") return null;
  const specified = kind === "image" ? parseImage(text) : parseBuffer(text);
  return mergeMemoryArguments(
    toMemoryArgument(previous),
    specified.file === undefined ? specified : { ...specified, file: toLaunchPath(specified.file) },
  );
}

/**
 * The contents in `specified` replace those in `previous`, as does its size if it has one. `expect` and `save` are
 * kept.
 */
function mergeMemoryArguments(previous: MemoryArgument, specified: MemoryArgument): MemoryArgument {
  const hasData = specified.values !== undefined || specified.file !== undefined;
  const dropped = [
    ...(hasData || specified.generate ? ["values", "fill", "generate", "file", "seed", "min", "max"] : []),
    ...(hasData || specified.length || specified.shape ? ["length", "shape"] : []),
  ];
  const kept = Object.fromEntries(Object.entries(previous).filter(([key]) => !dropped.includes(key)));
  return { ...kept, ...specified, ...(specified.format && { format: { ...previous.format, ...specified.format } }) };
}

/** A decimal literal of C with a suffix, such as `2.0f`, `0.5h` or `16u`. */
const suffixedLiteralPattern = /^(-?[\d.]+(?:e[+-]?\d+)?)(?:f|h|u?l?)$/i;

/** Infinity or NaN as C, Python and `printf` spell it, except as a field's name. */
const specialNumberPattern = /\b(?:inf(?:inity)?|nan)\b(?!["']?\s*:)/gi;

/** Parses JSON5, or a list without brackets. The launch validates the value against its type. */
function parseValue(text: string): Value {
  const normalized = text.replace(specialNumberPattern, (word) => (/^nan$/i.test(word) ? "NaN" : "Infinity"));
  const exact = normalized.replace(/"[^"]*"|'[^']*'|-?[\w.$]+(?:[+-]\d+f?)?/g, (sourceText) => {
    const token = sourceText.replace(suffixedLiteralPattern, "$1");
    // Quote large integers, to keep the digits that a double would lose.
    const isLong = /^-?(\d+|0x[\da-f]+)$/i.test(token) && !Number.isSafeInteger(Number(token.replace("-", "")));
    return isLong ? `"${token}"` : token;
  });
  const reviveSpecialNumber = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  try {
    return JSON5.parse(/^[^[{].*,/s.test(exact) ? `[${exact}]` : exact, reviveSpecialNumber);
  } catch (error) {
    const reason = (error as Error).message.replace(/^JSON5: | at \d+:\d+$/g, "");
    throw new UsageError(`${reason}; values look like 0.5, [1,2,3] or {width:2}, in quotes for the shell`);
  }
}

function parseBuffer(text: string): MemoryArgument {
  const [, generate = "", length] = /^(\w+)(?::([1-9]\d*))?$/.exec(text) ?? [];
  if (isGenerator(generate)) return { generate, ...(length && { length: Number(length) }) };
  if (text.startsWith("@")) return { file: text.slice(1) };
  const values = text.startsWith("[") || text.includes(",") ? parseValue(text) : undefined;
  if (Array.isArray(values)) return { values };
  throw new UsageError("a buffer takes a list such as [1,2,3], zeros, random or iota (each with :COUNT), or @FILE");
}
