/** The form fields of a buffer or an image: its content source and its size. */
import type { Launch, MemoryArgument, Value } from "@ndrange/launch";
import { getArgument } from "@ndrange/launch/controller";
import type { Layout } from "ndrange";
import { formatSizes } from "../format.ts";
import type { Draft, FormParameter } from "./draft.ts";
import { type Field, getArgumentSettings, replaceArgument, updateArgumentSettings } from "./field.ts";
import {
  FieldError,
  findScalarName,
  formatLaunchValue,
  parseCount,
  parseList,
  parseSizes,
  unwrapSingleton,
} from "./parse.ts";

type Changes = Readonly<Record<string, unknown>>;

const generators = ["zeros", "iota", "random"];
/** The content sources that need their own input field. */
const explicitSources = ["fill", "values", "file"] as const;

export function createMemoryFields(draft: Draft, { name, kind, layout }: FormParameter): Field[] {
  const resolved: MemoryArgument = getArgumentSettings(draft.resolved, name);
  const specified: MemoryArgument = getArgumentSettings(draft.specified, name);
  const isImage = kind === "image";
  const contents: Field = {
    id: name,
    part: "",
    text: getContentSource(draft.resolved, name),
    isInferred: getContentSource(draft.specified, name) === "",
    choices: [...generators, ...explicitSources, ...(isImage ? [] : ["null"])],
    apply: (launch, source) => replaceContentSource(launch, name, source),
  };
  const source = draft.texts.get(name) ?? contents.text;

  function createSettingField(
    key: keyof MemoryArgument,
    text: string,
    parse: (text: string) => unknown,
    extraChanges?: Changes,
  ): Field {
    const isSource = key === source;
    return {
      id: `${name}-${key}`,
      part: key,
      text,
      isInferred: !isSource && specified[key] === undefined,
      isSource,
      isRequired: isSource && draft.texts.has(name),
      apply: (launch, text) =>
        updateArgumentSettings(launch, name, { ...extraChanges, [key]: text || isSource ? parse(text) : undefined }),
    };
  }

  // `length` and `shape` must be consistent, so editing one removes the other.
  const shape = createSettingField(
    "shape",
    formatSizes(resolved.shape),
    (text) => parseSizes(text, resolved.shape?.length),
    { length: undefined },
  );
  const length = createSettingField("length", String(resolved.length ?? ""), parseCount, { shape: undefined });
  const extent = isImage || specified.shape ? shape : length;
  const parse = (text: string): Value[] => parseValues(text, draft.areTypesCurrent ? layout : undefined);
  switch (source) {
    case "null":
      return [contents];
    case "file":
      return [contents, createSettingField("file", resolved.file ?? "", parsePath)];
    case "values":
      return [
        contents,
        createSettingField("values", formatLaunchValue(resolved.values ?? []), parse, { length: undefined }),
        ...(isImage || specified.shape ? [shape] : []),
      ];
    case "fill":
      return [
        contents,
        createSettingField("fill", formatLaunchValue(resolved.fill ?? 1), (text) => unwrapSingleton(parse(text))),
        extent,
      ];
    default:
      return [contents, extent];
  }
}

function getContentSource(launch: Launch, name: string): string {
  if (getArgument(launch, name) === null) return "null";
  const settings: MemoryArgument = getArgumentSettings(launch, name);
  return explicitSources.find((key) => settings[key] !== undefined) ?? settings.generate ?? "";
}

/** Keeps memory properties and expectations. A file source removes the size, which the file determines. */
function replaceContentSource(launch: Launch, name: string, source: string): Launch {
  if (source === "null") return replaceArgument(launch, name, null);
  const removedKeys = [
    ...explicitSources,
    ...(source === "random" ? [] : ["seed", "min", "max"]),
    ...(source === "file" ? ["length", "shape"] : []),
  ];
  const generate = generators.includes(source) ? source : undefined;
  return updateArgumentSettings(launch, name, {
    ...Object.fromEntries(removedKeys.map((key) => [key, undefined])),
    generate,
  });
}

/** Brackets around the whole list are optional. */
function parseValues(text: string, layout: Layout | undefined): Value[] {
  const list = unwrapSingleton(parseList(text, findScalarName(layout)));
  if (Array.isArray(list) && list.length === 0) throw new FieldError("Give one value or more.");
  return Array.isArray(list) ? list : [list];
}

function parsePath(text: string): string {
  if (!text) throw new FieldError("Give the path of a .npy, .csv, .png, .jpg or .bin file.");
  return text;
}
