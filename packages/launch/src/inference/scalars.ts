/** By-value arguments, guessed from their names. */
import { at, computeProduct, getNamedFields, type Layout } from "@ndrange/compiler";
import { scalarTypes } from "../data/scalar-types.ts";
import { isRecord } from "../data/values.ts";
import type { Value } from "../launch.ts";
import type { SpecifiedArgument } from "../run/arguments.ts";

type SpecifiedValue = Extract<SpecifiedArgument, { kind: "value" }>;

export interface GuessContext {
  readonly work: readonly number[];
  /** The shape of the problem, or of the data that determines it. */
  readonly logicalShape: readonly number[];
  readonly local: readonly number[] | undefined;
}

/** The first pattern that matches any word of the name applies. */
const integerDefaults: readonly (readonly [RegExp, number])[] = [
  [/^(do|use|is|has|enabled?|flags?|mode|variant|method|type|kind)$/, 0],
  [/^(offset|off|start|begin|first|base|shift|origin|min)$/, 0],
  [/^(iter|iters|iterations?|rounds|steps|repeats?|passes)$/, 64],
  [/^(radius|halo|border|pad|padding)$/, 3],
  [/^(seed|step|inc[xy]?|scale)$/, 1],
  [/^(channels|components|filter|mask|window)$/, 3],
];
const countWord = /^([mnk]|n[ijk]|size|count|len|length|num|total|dim|side|elements|items|end|limit)$/;
const dimensionWords: readonly (readonly [RegExp, number])[] = [
  [/^(depth|nz|slices)$/, 2],
  [/^(.*height|h|ht|n?rows|ny)$/, 1],
  [/^(.*width|w|wd|n?cols|columns|nx|stride|pitch|ld[abc])$/, 0],
];
const sizeWords = [...dimensionWords, [countWord, 0] as const];
const defaultInteger = 4;
const defaultFloat = 0.5;

/** The axis whose global size a parameter named like `width` or `numRows` probably contains. */
export function getAxisFromName(name: string, dimensions: number): number | undefined {
  if (findByName(integerDefaults, name) !== undefined || isGroupSizeName(name)) return undefined;
  const axis = findByName(sizeWords, name);
  return axis === undefined ? undefined : Math.min(axis, dimensions - 1);
}

/** True if the parameter's name, type and specified value are plausible for a work-item count. */
export function isSize(specified: SpecifiedArgument): specified is SpecifiedValue {
  if (specified.kind !== "value") return false;
  const { parameter, argument = 1 } = specified;
  const isWide = parameter.layout.kind === "scalar" && parameter.layout.size > 1;
  return (
    isWide && Number.isInteger(argument) && Number(argument) > 0 && getAxisFromName(parameter.name, 1) !== undefined
  );
}

/** True if the integer `name`, which may be a path such as `grid.rows`, holds a size of the problem. */
export function holdsSize(name: string, value: number, { work, logicalShape }: GuessContext): boolean {
  if (!isUnknownName(name)) return value > 0 && getAxisFromName(name, 1) !== undefined;
  return [...work, ...logicalShape, computeProduct(work)].includes(value);
}

export function isGroupSizeName(name: string): boolean {
  return /^(block|tile|local|(work)?_?group|wg|l)_?(size|dim|width)$/i.test(name);
}

/** True for names such as `width` and `numRows`, false for `count`. */
export function isDimensionName(name: string): boolean {
  return findByName(dimensionWords, name) !== undefined;
}

/** True if `name` matches no known pattern. */
export function isUnknownName(name: string): boolean {
  return (findByName(integerDefaults, name) ?? findByName(sizeWords, name)) === undefined && !isGroupSizeName(name);
}

export function guessValue(name: string, layout: Layout, context: GuessContext): Value {
  switch (layout.kind) {
    case "scalar":
    case "vector": {
      const { isFloat, max } = scalarTypes[layout.scalar];
      const guessLane = (index?: number): number =>
        isFloat ? defaultFloat : Math.min(guessInteger(name, context, index), Number(max));
      return layout.kind === "scalar"
        ? guessLane()
        : Array.from({ length: layout.width }, (_, index) => guessLane(index));
    }
    case "array":
      return Array<Value>(layout.length).fill(guessValue(name, layout.element, context));
    case "struct":
    case "union": {
      const fields = layout.fields.slice(0, layout.kind === "union" ? 1 : undefined);
      return Object.fromEntries(
        fields.flatMap((field) => {
          const value = guessValue(field.name, field.layout, context);
          return field.name ? [[field.name, value]] : Object.entries(value);
        }),
      );
    }
    case "opaque":
      return { $raw: "00".repeat(layout.size) };
  }
}

/** Guesses the struct members that `value` omits. Any other value is returned unchanged. */
export function completeStruct(layout: Layout, value: Value, context: GuessContext): Value {
  if (layout.kind !== "struct" || !isRecord(value) || Object.hasOwn(value, "$raw")) return value;
  const isSpecified = ({ name }: { readonly name: string }): boolean => Object.hasOwn(value, name);
  let members = value as Readonly<Record<string, Value>>;
  for (const field of layout.fields) {
    const { name, layout: type } = field;
    if (name) {
      const member = isSpecified(field)
        ? completeStruct(type, members[name] as Value, context)
        : guessValue(name, type, context);
      members = { ...members, [name]: member };
    } else if (type.kind === "struct") members = Object(completeStruct(type, members, context));
    else if (!getNamedFields(type).some(isSpecified))
      members = { ...members, ...Object(guessValue("", type, context)) };
  }
  return members;
}

/** Lane i of a size vector corresponds to axis i. */
function guessInteger(name: string, { work, logicalShape, local }: GuessContext, lane: number | undefined): number {
  const sizes = work.length === 1 && !isDimensionName(name) ? work : logicalShape;
  if (local && isGroupSizeName(name)) return lane === undefined ? Math.max(...local) : (local[lane] ?? 1);
  const axis = getAxisFromName(name, sizes.length);
  if (axis === undefined) return findByName(integerDefaults, name) ?? defaultInteger;
  return lane === undefined ? at(sizes, axis) : (sizes[lane] ?? 1);
}

function findByName(table: readonly (readonly [RegExp, number])[], name: string): number | undefined {
  const words = name.split(/[_\d.[\]]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return table.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1];
}
