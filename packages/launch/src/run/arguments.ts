/** Classifies a launch's arguments by parameter kind, and reads their data files. */
import type { KernelParameter, PointerParameter, ValueParameter } from "@ndrange/compiler";
import { type DataFile, openFile } from "../data/files.ts";
import { isRecord } from "../data/values.ts";
import { getArgument } from "../edits.ts";
import { throwLaunchError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";
import { findSimilarName } from "../json/issues.ts";
import type { Argument, Files, Launch, LocalArgument, MemoryArgument, SamplerArgument, Value } from "../launch.ts";

export type ArgumentKind = "value" | "sampler" | "local" | "buffer" | "image";

export interface SpecifiedMemory {
  readonly kind: "memory";
  readonly parameter: PointerParameter;
  readonly argument: MemoryArgument;
  readonly file?: DataFile;
  readonly expectedFile?: DataFile;
}

/** A kernel parameter and the argument that the launch specifies for it, if any. */
export type SpecifiedArgument =
  | SpecifiedMemory
  | { readonly kind: "value"; readonly parameter: ValueParameter; readonly argument?: Value }
  | { readonly kind: "sampler"; readonly parameter: ValueParameter; readonly argument?: SamplerArgument }
  | { readonly kind: "local"; readonly parameter: PointerParameter; readonly argument?: LocalArgument }
  | { readonly kind: "null"; readonly parameter: PointerParameter };

export function getArgumentKind(parameter: KernelParameter): ArgumentKind {
  if (parameter.kind === "value") return parameter.isSampler ? "sampler" : "value";
  return parameter.image ? "image" : parameter.space === "local" ? "local" : "buffer";
}

/** Runs after the build, because the parameter type determines the valid keys of an argument. */
export async function checkArguments(
  launch: Pick<Launch, "args">,
  parameters: readonly KernelParameter[],
): Promise<void> {
  const names = parameters.map(({ name }) => name);
  for (const [name, argument] of Object.entries(launch.args ?? {})) {
    const parameter = parameters[names.indexOf(name)];
    if (!parameter) {
      const suggestion = findSimilarName(name, names);
      const hint = suggestion ? `did you mean ${quoteJsonValue(suggestion)}?` : `it has ${names.join(", ") || "none"}`;
      throwLaunchError(["args", name], `the kernel has no such parameter; ${hint}`);
    }
    const kind = getArgumentKind(parameter);
    if (kind === "value" || argument === undefined) continue;
    if (kind === "buffer" && argument === null) continue;
    if ((kind === "buffer" || kind === "image") && Array.isArray(argument)) continue;
    (await import("../format/check.ts")).checkArgument(kind, name, argument);
  }
}

export async function readArguments(
  launch: Launch,
  parameters: readonly KernelParameter[],
  files: Files | undefined,
): Promise<SpecifiedArgument[]> {
  const specified: SpecifiedArgument[] = [];
  for (const parameter of parameters) {
    const kind = getArgumentKind(parameter);
    const argument = getArgument(launch, parameter.name);
    if (parameter.kind === "value" || kind === "local")
      specified.push({ kind, parameter, argument } as SpecifiedArgument);
    else if (argument === null) specified.push({ kind: "null", parameter });
    else specified.push(await readMemory(parameter, toMemoryArgument(argument), files));
  }
  return specified;
}

export function toMemoryArgument(argument: Argument | undefined): MemoryArgument {
  return Array.isArray(argument) ? { values: argument } : isRecord(argument) ? argument : {};
}

async function readMemory(
  parameter: PointerParameter,
  argument: MemoryArgument,
  files?: Files,
): Promise<SpecifiedMemory> {
  const openOptionalFile = async (name: string | undefined, ...path: string[]): Promise<DataFile | undefined> =>
    name === undefined ? undefined : openFile(name, files, ["args", parameter.name, ...path, "file"]);
  const file = await openOptionalFile(argument.file);
  return {
    kind: "memory",
    parameter,
    argument,
    file,
    expectedFile: await openOptionalFile(argument.expect?.file, "expect"),
  };
}
