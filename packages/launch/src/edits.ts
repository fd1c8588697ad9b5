/** The user's changes to a launch's sizes and arguments. They are plain JSON, and independent of parameter types. */
import type { Argument, Launch } from "./launch.ts";

/** Overrides a setting of the launch. Without `value`, the setting is inferred. */
export interface Edit<T> {
  readonly value?: T;
}

export interface LaunchEdits {
  readonly global?: Edit<readonly number[]>;
  readonly local?: Edit<readonly number[]>;
  /** By parameter name. */
  readonly args?: Readonly<Record<string, Edit<Argument>>>;
}

export const sizeKeys = ["global", "local"] as const;
export type SizeKey = (typeof sizeKeys)[number];

/** Returns a copy of `object` with `changes` applied. Keys whose value is `undefined` are removed. */
export function applyPatch<T extends object>(object: T, changes: Readonly<Record<string, unknown>>): T {
  return Object.fromEntries(Object.entries({ ...object, ...changes }).filter(([, value]) => value !== undefined)) as T;
}

/** Reads own properties only, since a parameter may be named `constructor`. */
export function getArgument({ args = {} }: Pick<Launch, "args">, name: string): Argument | undefined {
  return Object.hasOwn(args, name) ? args[name] : undefined;
}

export function applyEdits(launch: Launch, { args, ...sizes }: LaunchEdits = {}): Launch {
  const getValues = (edits: Readonly<Record<string, Edit<unknown>>>): Record<string, unknown> =>
    Object.fromEntries(Object.entries(edits).map(([key, { value }]) => [key, value]));
  return applyPatch(launch, {
    ...getValues(sizes),
    ...(args && { args: applyPatch(launch.args ?? {}, getValues(args)) }),
  });
}

/** The edits in `later` replace those of the same setting in `earlier`. */
export function mergeEdits(earlier: LaunchEdits | undefined, later: LaunchEdits): LaunchEdits {
  return { ...earlier, ...later, ...(later.args && { args: { ...earlier?.args, ...later.args } }) };
}

/** Returns the edits that give `sizes` and the arguments in `names` the values that they have in `launch`. */
export function extractEdits(launch: Launch, sizes: readonly SizeKey[], names: readonly string[]): LaunchEdits {
  const createEdit = <T>(value: T | undefined): Edit<T> => (value === undefined ? {} : { value });
  const args = Object.fromEntries(names.map((name) => [name, createEdit(getArgument(launch, name))]));
  return {
    ...Object.fromEntries(sizes.map((key) => [key, createEdit(launch[key])])),
    ...(names.length > 0 && { args }),
  };
}

/** Returns the edits that turn the sizes and arguments of `before` into those of `after`. */
export function diffLaunches(before: Launch, after: Launch): LaunchEdits {
  const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
  return extractEdits(
    after,
    sizeKeys.filter((key) => differs(before[key], after[key])),
    Object.keys({ ...before.args, ...after.args }).filter((name) =>
      differs(getArgument(before, name), getArgument(after, name)),
    ),
  );
}
