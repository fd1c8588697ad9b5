import type { Argument, Launch } from "@ndrange/launch";
import { applyPatch, getArgument } from "@ndrange/launch/controller";

/** One input of the form. */
export interface Field {
  readonly id: string;
  /** The part of the argument that the field edits, such as `length` or `.mass`. Empty for the whole argument. */
  readonly part: string;
  /** The field's value in the last run. */
  readonly text: string;
  readonly isInferred: boolean;
  readonly choices?: readonly string[];
  /** Whether the field holds the data for the content source selected in the previous field. */
  readonly isSource?: boolean;
  /** Applied even if it was not edited. */
  readonly isRequired?: boolean;
  /** An empty `text` leaves the value to inference. Throws a `FieldError` if `text` is invalid. */
  apply(launch: Launch, text: string): Launch;
}

/** The fields of one argument or work size. */
export interface Row {
  readonly name: string;
  readonly typeName: string;
  readonly fields: readonly Field[];
}

export function replaceArgument(launch: Launch, name: string, argument: Argument | undefined): Launch {
  return { ...launch, args: applyPatch(launch.args ?? {}, { [name]: argument }) };
}

/** The settings of a buffer, image or sampler argument. An array is shorthand for `{ values }`. */
export function getArgumentSettings(launch: Launch, name: string): Readonly<Record<string, unknown>> {
  const argument = getArgument(launch, name);
  return Array.isArray(argument) ? { values: argument } : Object(argument ?? {});
}

export function updateArgumentSettings(
  launch: Launch,
  name: string,
  changes: Readonly<Record<string, unknown>>,
): Launch {
  const settings = applyPatch(getArgumentSettings(launch, name), changes);
  return replaceArgument(launch, name, Object.keys(settings).length > 0 ? (settings as Argument) : undefined);
}
