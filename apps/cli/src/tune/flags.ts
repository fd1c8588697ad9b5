/** Merges the flags of `ndrange tune` into a launch's `tune` section. */

import type { Launch } from "@ndrange/launch";
import type { Size, Sweep } from "@ndrange/launch/tune";
import type { ContextOptions } from "ndrange";
import { UsageError } from "../exit.ts";
import { createLaunchRequest, type LaunchFlags, type LaunchRequest } from "../parse-launch.ts";
import { splitDefine } from "../source.ts";

export interface TuneFlags
  extends Omit<LaunchFlags, "global" | "local">,
    Pick<Sweep, "repeat" | "timeout" | "ulp" | "tolerance" | "ignore"> {
  readonly global?: string;
  readonly local?: readonly string[];
  readonly localBytes?: readonly string[];
  readonly instructionSet?: ContextOptions["instructionSet"];
  readonly json?: boolean;
}

export async function createTuneRequest(file: string, flags: TuneFlags): Promise<LaunchRequest> {
  const lists = new Map(flags.define?.map(splitDefine).map(([name, text]) => [name, splitList(text)]));
  const global = flags.global === undefined ? undefined : parseSizeExpressions("--global", flags.global);
  const isNumeric = global?.every((size) => typeof size === "number") === true;
  const request = await createLaunchRequest(file, {
    ...flags,
    define: [...lists].flatMap(([name, values]) => (values.length === 1 ? `${name}=${values[0]}` : [])),
    global: isNumeric ? global : undefined,
    local: undefined,
  });

  const { tune: fileSweep = {} } = request.launch;
  const swept = [...Object.entries(fileSweep.defines ?? {}).filter(([name]) => !lists.has(name))];
  for (const [name, values] of lists) {
    if (values.length > 1 && values.includes("")) throw new UsageError(`-D ${name}: one of its values is empty`);
    if (values.length > 1) swept.push([name, values.map(parseNumberOrText)]);
  }
  const tune: Launch["tune"] = {
    defines: Object.fromEntries(swept),
    local: flags.local?.flatMap(splitList).map((text) => parseSizeExpressions("--local", text)) ?? fileSweep.local,
    global: isNumeric ? undefined : (global ?? fileSweep.global),
    localBytes: { ...fileSweep.localBytes, ...Object.fromEntries(flags.localBytes?.map(parseLocalBytes) ?? []) },
    ignore: flags.ignore?.flatMap(splitList) ?? fileSweep.ignore,
    repeat: flags.repeat ?? fileSweep.repeat,
    timeout: flags.timeout ?? fileSweep.timeout,
    ulp: flags.ulp ?? fileSweep.ulp,
    tolerance: flags.tolerance ?? fileSweep.tolerance,
  };
  return { ...request, launch: { ...request.launch, tune } };
}

/** Splits at the commas outside brackets and quotes, so that `min(a,b)` is one item. */
export function splitList(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gs)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (token === "," && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim());
}

/** An `x` separates axes after a digit, a capital or `)`, or between spaces. Elsewhere it is part of a name. */
export function parseSizeExpressions(flag: string, text: string): Size[] {
  const sizes = splitList(text).flatMap((item) => item.split(/(?<=[\dA-Z)])x|\sx\s|×/).map((size) => size.trim()));
  if (sizes.length <= 3 && sizes.every((size) => Number(size) !== 0)) return sizes.map(parseNumberOrText);
  throw new UsageError(`${flag} ${text}: it must be one to three sizes above 0, such as 256, 16x16 or TILExTILE`);
}

function parseLocalBytes(flag: string): [string, Size] {
  if (!flag.includes("=")) throw new UsageError(`--local-bytes ${flag}: it must be name=size`);
  const [name, size] = splitDefine(flag);
  return [name, parseNumberOrText(size)];
}

function parseNumberOrText(text: string): Size {
  return /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}
