/** Keeps as much of the specified arguments as fits a kernel whose parameters may have changed. */
import { getNamedFields, type KernelParameter, type Layout } from "@ndrange/compiler";
import { isRecord, toValueArgument } from "../data/values.ts";
import { applyPatch, getArgument } from "../edits.ts";
import { LaunchError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";
import type { Argument, Launch } from "../launch.ts";
import { checkArguments, getArgumentKind } from "../run/arguments.ts";

export interface AdaptedArguments {
  readonly args: Readonly<Record<string, Argument>>;
  readonly notices: readonly string[];
}

/** Omits the arguments and struct members that no longer exist. A value that does not fit is omitted with a notice. */
export async function adaptArguments(
  launch: Launch,
  parameters: readonly KernelParameter[],
): Promise<AdaptedArguments> {
  const notices: string[] = [];

  async function keepIfValid(
    name: string,
    typeName: string,
    value: unknown,
    validate: () => unknown,
  ): Promise<unknown> {
    try {
      await validate();
      return value;
    } catch (error) {
      if (!(error instanceof LaunchError)) throw error;
      notices.push(`${name} is inferred, because ${quoteJsonValue(value)} does not fit ${typeName}.`);
      return undefined;
    }
  }

  async function adaptValue(name: string, layout: Layout, value: unknown): Promise<unknown> {
    const fields = layout.kind === "struct" && isRecord(value) ? findSpecifiedFields(layout, value) : [];
    if (fields.length === 0) {
      // A scalar is broadcast to a vector, as in OpenCL C.
      const adapted = layout.kind === "vector" && typeof value !== "object" ? Array(layout.width).fill(value) : value;
      return keepIfValid(name, layout.name, adapted, () => toValueArgument(name, layout, adapted));
    }
    const members: [string, unknown][] = [];
    for (const field of fields)
      members.push([field.name, await adaptValue(`${name}.${field.name}`, field.layout, Object(value)[field.name])]);
    return applyPatch({}, Object.fromEntries(members));
  }

  const args: [string, unknown][] = [];
  for (const parameter of parameters) {
    const { name, typeName } = parameter;
    const argument = getArgument(launch, name);
    if (argument === undefined) continue;
    const adapted =
      parameter.kind === "value" && getArgumentKind(parameter) === "value"
        ? adaptValue(name, parameter.layout, argument)
        : keepIfValid(name, typeName, argument, () => checkArguments({ args: { [name]: argument } }, parameters));
    args.push([name, await adapted]);
  }
  return { args: applyPatch({}, Object.fromEntries(args)), notices };
}

function findSpecifiedFields(layout: Layout, value: object): ReturnType<typeof getNamedFields> {
  return getNamedFields(layout).filter(({ name }) => Object.hasOwn(value, name));
}
