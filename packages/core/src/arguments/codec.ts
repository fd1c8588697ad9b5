/**
 * Codecs for by-value arguments. Each is created once from a parameter's layout, then checks and encodes that argument
 * for every launch.
 */
import { getNamedFields, type Layout } from "@ndrange/compiler";
import { Resource } from "../api/resource.ts";
import { CustomArgument, LocalArgument } from "./kinds.ts";
import { getScalarCodec } from "./scalar-codecs.ts";

/** The part of an argument that does not match its type. */
export interface TypeMismatch {
  readonly value: unknown;
  readonly expected: string;
  /** The path of `value` in the argument, such as `.origin[2]`. */
  readonly path?: string;
  /** A custom argument returned a byte count other than the type's size. */
  readonly hasWrongSize?: boolean;
}

export interface ValueCodec {
  check(value: unknown): TypeMismatch | undefined;
  /** Writes a `value` that passed `check` into zeroed memory. */
  encode(view: DataView, offset: number, value: unknown): void;
  /** For a type with no JavaScript representation, returns a copy of its bytes. */
  decode(view: DataView, offset: number): unknown;
}

type Fields = Readonly<Record<string, unknown>>;
type StructLayout = Extract<Layout, { kind: "struct" | "union" }>;

/** Layouts share their member layouts, so codecs are cached by layout. */
const codecs = new WeakMap<Layout, ValueCodec>();

/** The codec accepts a custom argument of the type's size, or the type's JavaScript representation if it has one. */
export function getValueCodec(layout: Layout): ValueCodec {
  return codecs.getOrInsertComputed(layout, () => addCustomArgumentSupport(layout, createTypedCodec(layout)));
}

function addCustomArgumentSupport(layout: Layout, typed: ValueCodec | undefined): ValueCodec {
  return {
    check(value) {
      if (!(value instanceof CustomArgument)) {
        return typed ? typed.check(value) : { value, expected: `given as its ${layout.size} raw bytes` };
      }
      const bytes = value.bytesFor(layout);
      if (!bytes) return { value, expected: "a value of that type" };
      return bytes.length === layout.size ? undefined : { value, expected: `${layout.size} bytes`, hasWrongSize: true };
    },
    encode(view, offset, value) {
      const bytes = value instanceof CustomArgument && value.bytesFor(layout);
      // Most arguments have a few bytes, which take less time to copy than a typed array takes to create.
      if (bytes)
        for (let index = 0; index < bytes.length; index++) view.setUint8(offset + index, bytes[index] as number);
      else typed?.encode(view, offset, value);
    },
    decode:
      typed?.decode ?? ((view, offset) => new Uint8Array(view.buffer, view.byteOffset + offset, layout.size).slice()),
  };
}

function createTypedCodec(layout: Layout): ValueCodec | undefined {
  switch (layout.kind) {
    case "scalar":
      return getScalarCodec(layout.scalar);
    case "vector": {
      const paddedWidth = layout.width === 3 ? 4 : layout.width;
      return createVectorCodec(getScalarCodec(layout.scalar), layout.width, layout.size / paddedWidth);
    }
    case "array":
      return createListCodec(getValueCodec(layout.element), layout.length, layout.element.size);
    case "struct":
    case "union":
      return createStructCodec(layout);
    case "opaque":
      return undefined;
  }
}

/** Most decoded values are short vectors, and an array literal is faster to create than an array filled in a loop. */
function createVectorCodec(component: ValueCodec, width: number, stride: number): ValueCodec {
  const list = createListCodec(component, width, stride);
  const { decode: decodeComponent } = component;
  const literals: Partial<Record<number, ValueCodec["decode"]>> = {
    2: (view, offset) => [decodeComponent(view, offset), decodeComponent(view, offset + stride)],
    3: (view, offset) => [
      decodeComponent(view, offset),
      decodeComponent(view, offset + stride),
      decodeComponent(view, offset + 2 * stride),
    ],
    4: (view, offset) => [
      decodeComponent(view, offset),
      decodeComponent(view, offset + stride),
      decodeComponent(view, offset + 2 * stride),
      decodeComponent(view, offset + 3 * stride),
    ],
  };
  return { ...list, decode: literals[width] ?? list.decode };
}

function createListCodec(element: ValueCodec, length: number, stride: number): ValueCodec {
  return {
    check(value) {
      if (!isList(value) || value.length !== length) return { value, expected: `an array of ${length}` };
      for (let index = 0; index < length; index++) {
        const mismatch = element.check(value[index]);
        if (mismatch) return prependPath(`[${index}]`, mismatch);
      }
      return undefined;
    },
    encode(view, offset, value) {
      const list = value as ArrayLike<unknown>;
      for (let index = 0; index < length; index++) element.encode(view, offset + index * stride, list[index]);
    },
    decode(view, offset) {
      const list = new Array<unknown>(length);
      for (let index = 0; index < length; index++) list[index] = element.decode(view, offset + index * stride);
      return list;
    },
  };
}

/** A named field, or all the fields of an anonymous struct or union. */
interface Member {
  readonly names: readonly string[];
  check(struct: Fields): TypeMismatch | undefined;
  encode(view: DataView, offset: number, struct: Fields): void;
}

/** A struct requires all of its fields, and a union exactly one. Decoding returns every field of both. */
function createStructCodec(layout: StructLayout): ValueCodec {
  const members = createMemberGroup(layout, 0);
  const names = new Set(members.names);
  const expected = describeExpectedFields(layout);
  const fields = getNamedFields(layout).map(({ name, offset, layout }) => ({
    name,
    offset,
    codec: getValueCodec(layout),
  }));
  // Copies of this object share a hidden class, and a field named __proto__ is an ordinary own property in them.
  const template: Fields = Object.fromEntries(fields.map(({ name }) => [name, undefined]));
  return {
    check(value) {
      if (!isFieldObject(value)) return { value, expected };
      for (const key of Object.keys(value)) {
        if (!names.has(key)) return { value: value[key], path: `.${key}`, expected: `left out of ${expected}` };
      }
      return members.check(value);
    },
    encode: (view, offset, value) => members.encode(view, offset, value as Fields),
    decode(view, offset) {
      const struct = { ...template };
      for (const field of fields) struct[field.name] = field.codec.decode(view, offset + field.offset);
      return struct;
    },
  };
}

function createMemberGroup(layout: StructLayout, base: number): Member {
  const members = layout.fields.map(({ name, offset, layout }) =>
    name === "" && "fields" in layout
      ? createMemberGroup(layout, base + offset)
      : createNamedMember(name, base + offset, layout),
  );
  const getSpecifiedMembers = (struct: Fields): readonly Member[] =>
    layout.kind === "struct"
      ? members
      : members.filter(({ names }) => names.some((name) => Object.hasOwn(struct, name)));
  return {
    names: members.flatMap(({ names }) => names),
    check(struct) {
      const specified = getSpecifiedMembers(struct);
      if (layout.kind === "union" && specified.length !== 1)
        return { value: struct, expected: describeExpectedFields(layout) };
      for (const member of specified) {
        const mismatch = member.check(struct);
        if (mismatch) return mismatch;
      }
      return undefined;
    },
    encode(view, offset, struct) {
      for (const member of getSpecifiedMembers(struct)) member.encode(view, offset, struct);
    },
  };
}

function createNamedMember(name: string, fieldOffset: number, layout: Layout): Member {
  const codec = getValueCodec(layout);
  return {
    names: [name],
    check(struct) {
      const mismatch = codec.check(struct[name]);
      return mismatch && prependPath(`.${name}`, mismatch);
    },
    encode: (view, offset, struct) => codec.encode(view, offset + fieldOffset, struct[name]),
  };
}

function describeExpectedFields(layout: StructLayout): string {
  const names = getNamedFields(layout).map(({ name }) => name);
  return `an object with ${layout.kind === "union" ? "one of " : ""}the fields ${names.join(", ")}`;
}

function prependPath(step: string, mismatch: TypeMismatch): TypeMismatch {
  return { ...mismatch, path: step + (mismatch.path ?? "") };
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function isFieldObject(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  return !(isList(value) || value instanceof Resource || value instanceof LocalArgument);
}
