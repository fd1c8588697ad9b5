import type { Launch } from "@ndrange/launch";
import {
  applyPatch,
  extractEdits,
  getArgument,
  type LaunchEdits,
  type SizeKey,
  sizeKeys,
} from "@ndrange/launch/controller";
import { formatSizes, pluralize } from "../format.ts";
import type { Draft, FormParameter } from "./draft.ts";
import { type Field, getArgumentSettings, type Row } from "./field.ts";
import { createMemoryFields } from "./memory-fields.ts";
import { parseSizes, tryParse } from "./parse.ts";
import { createLocalFields, createRawFields, createSamplerFields, createValueFields } from "./value-fields.ts";

export interface Form {
  readonly sizes: readonly Row[];
  readonly args: readonly Row[];
  /** By field id. `changes` and `saved` are invalid unless this is empty. */
  readonly errors: ReadonlyMap<string, string>;
  /** The sizes and arguments that have entered text. */
  readonly changes: LaunchEdits;
  /** The launch to save. It includes the inferred values, unless an edit may have invalidated them. */
  readonly saved: Launch;
}

const memoryKeys = ["values", "fill", "generate", "file", "length", "shape", "expect"];

export function createForm(draft: Draft): Form {
  const sizes = sizeKeys.map((key) => createSizeRow(draft, key));
  const args = draft.parameters.map((parameter) => ({
    name: parameter.name,
    typeName: parameter.typeName ?? "",
    fields: createArgumentFields(draft, parameter),
  }));
  const errors = new Map<string, string>();
  let launch = draft.specified;
  for (const field of [...sizes, ...args].flatMap(({ fields }) => fields)) {
    const text = draft.texts.get(field.id) ?? (field.isRequired ? field.text : undefined);
    if (text === undefined) continue;
    const { value = launch, error } = tryParse(() => field.apply(launch, text.trim()));
    if (error) errors.set(field.id, error);
    launch = value;
  }
  const { global, local } = launch;
  if (global && local && global.length !== local.length && errors.size === 0) {
    errors.set("local-size", `Give ${pluralize(global.length, "size")}, like the global size, or none.`);
  }
  const changes = extractEdits(
    launch,
    sizeKeys.filter((key) => draft.texts.has(`${key}-size`)),
    args.filter(({ fields }) => fields.some(({ id }) => draft.texts.has(id))).map(({ name }) => name),
  );
  const saved = launch === draft.specified ? (draft.launchToSave ?? launch) : launch;
  return { sizes, args, errors, changes, saved };
}

function createSizeRow(draft: Draft, key: SizeKey): Row {
  const axisCount = draft.resolved.global?.length;
  const field: Field = {
    id: `${key}-size`,
    part: "",
    text: formatSizes(draft.resolved[key]),
    isInferred: draft.specified[key] === undefined,
    apply: (launch, text) => applyPatch(launch, { [key]: text ? parseSizes(text, axisCount) : undefined }),
  };
  return { name: key === "global" ? "Global size" : "Local size", typeName: "", fields: [field] };
}

function createArgumentFields(draft: Draft, parameter: FormParameter): Field[] {
  const { name, kind = guessArgumentKind(draft.resolved, name) } = parameter;
  if (kind === "local") return createLocalFields(draft, name);
  if (kind === "sampler") return createSamplerFields(draft, name);
  if (kind !== "value") return createMemoryFields(draft, { ...parameter, kind });
  const isRaw = "$raw" in getArgumentSettings(draft.resolved, name);
  return isRaw ? createRawFields(draft, name) : createValueFields(draft, parameter);
}

function guessArgumentKind(launch: Launch, name: string): Required<FormParameter>["kind"] {
  const argument = getArgument(launch, name);
  const settings = Array.isArray(argument) ? {} : getArgumentSettings(launch, name);
  if ("localBytes" in settings) return "local";
  if ("format" in settings) return "image";
  return argument === null || memoryKeys.some((key) => key in settings) ? "buffer" : "value";
}
