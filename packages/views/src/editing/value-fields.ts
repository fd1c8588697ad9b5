/** The form fields of non-memory arguments: scalars, vectors, structs, samplers and local memory sizes. */
import type { SamplerArgument, Value } from "@ndrange/launch";
import { applyPatch, getArgument } from "@ndrange/launch/controller";
import type { Layout } from "ndrange";
import type { Draft, FormParameter } from "./draft.ts";
import { type Field, getArgumentSettings, replaceArgument, updateArgumentSettings } from "./field.ts";
import { FieldError, formatLaunchValue, parseCount, parseList, parseTypedValue, unwrapSingleton } from "./parse.ts";

type Struct = Readonly<Record<string, Value>>;

const samplerChoices: Readonly<Record<keyof SamplerArgument, readonly (string | boolean)[]>> = {
  addressing: ["none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"],
  filter: ["nearest", "linear"],
  normalizedCoords: [false, true],
};

/** A member that is not a struct or a union, or else the whole argument. */
interface Leaf {
  readonly path: readonly string[];
  readonly layout: Layout | undefined;
}

/** Creates one field per struct member. A member whose field is empty is inferred. */
export function createValueFields(draft: Draft, { name, layout }: FormParameter): Field[] {
  const resolved = getArgument(draft.resolved, name) as Value | undefined;
  return collectLeaves(layout, resolved, []).map((leaf) => {
    const part = leaf.path.map((key) => `.${key}`).join("");
    // If the kernel may have changed, the run checks the value against the new type.
    const parse = (text: string): Value =>
      leaf.layout && draft.areTypesCurrent
        ? parseTypedValue(leaf.layout, text)
        : unwrapSingleton(parseList(text, undefined));
    return {
      id: name + part,
      part,
      text: formatLaunchValue(getAtPath(resolved, leaf.path) ?? ""),
      isInferred: getAtPath(getArgument(draft.specified, name), leaf.path) === undefined,
      apply: (launch, text) =>
        replaceArgument(
          launch,
          name,
          replaceAtPath(getArgument(launch, name), leaf.path, text ? parse(text) : undefined),
        ),
    };
  });
}

/** Of a union, only the member that `value` has, or else the first. */
function collectLeaves(layout: Layout | undefined, value: unknown, path: readonly string[]): Leaf[] {
  if (!layout || !("fields" in layout)) return [{ path, layout }];
  const members = layout.fields.map((field) =>
    field.name
      ? collectLeaves(field.layout, getAtPath(value, [field.name]), [...path, field.name])
      : collectLeaves(field.layout, value, path),
  );
  if (layout.kind === "struct") return members.flat();
  const hasValue = (leaf: Leaf): boolean => getAtPath(value, leaf.path.slice(path.length)) !== undefined;
  return members.find((leaves) => leaves.some(hasValue)) ?? members[0] ?? [];
}

function toStruct(value: unknown): Struct {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Struct) : {};
}

function getAtPath(value: unknown, [key, ...rest]: readonly string[]): Value | undefined {
  if (key === undefined) return value as Value | undefined;
  const struct = toStruct(value);
  return Object.hasOwn(struct, key) ? getAtPath(struct[key], rest) : undefined;
}

/** An undefined `member` is removed, and so is a struct that becomes empty. */
function replaceAtPath(
  value: unknown,
  [key, ...rest]: readonly string[],
  member: Value | undefined,
): Value | undefined {
  if (key === undefined) return member;
  const struct = applyPatch(toStruct(value), { [key]: replaceAtPath(getAtPath(value, [key]), rest, member) });
  return Object.keys(struct).length > 0 ? struct : undefined;
}

export function createLocalFields(draft: Draft, name: string): Field[] {
  return [{ ...createSettingField(draft, name, "localBytes", parseCount), id: name, part: "bytes" }];
}

export function createRawFields(draft: Draft, name: string): Field[] {
  const parse = (text: string): string => {
    const digits = text.replace(/\s/g, "");
    if (!/^([\da-f]{2})+$/i.test(digits)) throw new FieldError("Give pairs of hexadecimal digits, such as 00 ff.");
    return digits;
  };
  return [{ ...createSettingField(draft, name, "$raw", parse), id: name, part: "hex" }];
}

export function createSamplerFields(draft: Draft, name: string): Field[] {
  return Object.entries(samplerChoices).map(([key, choices]) => ({
    ...createSettingField(draft, name, key, (text) => choices.find((choice) => String(choice) === text)),
    part: key.replace("Coords", ""),
    choices: choices.map(String),
  }));
}

function createSettingField(draft: Draft, name: string, key: string, parse: (text: string) => unknown): Field {
  return {
    id: `${name}-${key}`,
    part: key,
    text: String(getArgumentSettings(draft.resolved, name)[key] ?? ""),
    isInferred: getArgumentSettings(draft.specified, name)[key] === undefined,
    apply: (launch, text) => updateArgumentSettings(launch, name, { [key]: text ? parse(text) : undefined }),
  };
}
