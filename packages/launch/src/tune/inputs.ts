/** Helpers that fix the inputs across candidates, which would otherwise be inferred from each candidate's sizes. */
import type { KernelParameter } from "ndrange";
import { throwLaunchError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";
import type { Argument, Launch } from "../launch.ts";
import { type ArgumentKind, getArgumentKind } from "../run/arguments.ts";
import type { Sweep } from "./sweep.ts";

export const memoryKinds: readonly ArgumentKind[] = ["buffer", "image"];

export function getParameterNames(parameters: readonly KernelParameter[], kinds: readonly ArgumentKind[]): string[] {
  return parameters.filter((parameter) => kinds.includes(getArgumentKind(parameter))).map(({ name }) => name);
}

export function pickArguments({ args = {} }: Launch, names: readonly string[]): Record<string, Argument> {
  return Object.fromEntries(Object.entries(args).filter(([name]) => names.includes(name)));
}

export function checkSweepNames({ ignore = [], localBytes = {} }: Sweep, parameters: readonly KernelParameter[]): void {
  function checkKey(key: string, names: readonly string[], noun: string, kinds: readonly ArgumentKind[]): void {
    const known = getParameterNames(parameters, kinds);
    const unknownName = names.find((name) => !known.includes(name));
    if (unknownName === undefined) return;
    throwLaunchError(
      ["tune", key],
      `the kernel has no ${noun} ${quoteJsonValue(unknownName)}; it has ${known.join(", ") || "none"}`,
    );
  }
  checkKey("ignore", ignore, "buffer or image", memoryKinds);
  checkKey("localBytes", Object.keys(localBytes), "local pointer", ["local"]);
}
