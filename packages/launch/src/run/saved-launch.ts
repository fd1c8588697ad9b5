import { applyPatch } from "../edits.ts";
import type { InferredLaunch } from "../inference/index.ts";
import { isGroupSizeName } from "../inference/scalars.ts";
import type { Launch } from "../launch.ts";
import { type SpecifiedArgument, toMemoryArgument } from "./arguments.ts";

/**
 * Returns `resolved` without the sizes that `launch` left to inference, so that they follow the input file when it is
 * replaced. Returns undefined if no argument has a `file`.
 */
export function omitInferredSizes(resolved: Launch, launch: Launch, inferred: InferredLaunch): Launch | undefined {
  const { specified, sizeArguments } = inferred;
  if (!specified.some((each) => each.kind === "memory" && each.file)) return undefined;
  function getSavedArgument(each: SpecifiedArgument): unknown {
    const { name } = each.parameter;
    const argument = resolved.args?.[name];
    if (each.kind === "memory" && !Array.isArray(argument))
      return applyPatch(toMemoryArgument(argument), { length: each.argument.length, shape: each.argument.shape });
    const isSize = isGroupSizeName(name) || sizeArguments.some((size) => size.name === name);
    return each.kind === "local" || (each.kind === "value" && isSize) ? each.argument : argument;
  }
  const args = applyPatch(
    {},
    Object.fromEntries(specified.map((each) => [each.parameter.name, getSavedArgument(each)])),
  );
  return applyPatch(resolved, { global: launch.global, local: launch.local, args });
}
