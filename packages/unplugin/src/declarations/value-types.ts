import { type FieldLayout, getNamedFields, type Layout, type ScalarName } from "@ndrange/compiler";
import { formatPropertyKey, NameAllocator } from "./names.ts";

type AggregateLayout = Extract<Layout, { kind: "struct" | "union" }>;

/** As in core's `StructTypes`. */
export interface TypeForms {
  readonly read: string;
  readonly written: string;
}

/** The length of a longer array is checked only at run time. */
const maxTupleLength = 16;

const createSymmetricForms = (type: string): TypeForms => ({ read: type, written: type });

/** Renders the TypeScript types of C types, and collects a declaration for each struct and union. */
export class ValueTypeRenderer {
  readonly declarations: string[] = [];
  readonly #names = new NameAllocator("types");
  readonly #reserved = new Map<Layout, string>();
  readonly #aliases = new Map<string, Layout>();
  readonly #declared = new Map<Layout, TypeForms>();

  /** Declares `structLayouts`. Source names are allocated first, so that generated names cannot collide with them. */
  constructor(structLayouts: Readonly<Record<string, Layout>>) {
    for (const [name, layout] of Object.entries(structLayouts)) {
      if (this.#reserved.has(layout)) this.#aliases.set(this.#names.allocateName(name), layout);
      else this.#reserved.set(layout, this.#names.allocateName(name));
    }
    for (const [layout, name] of this.#reserved) this.getForms(layout, name);
    for (const [alias, layout] of this.#aliases) {
      this.declarations.push(`export type ${alias} = ${this.getForms(layout, alias).read};`);
    }
  }

  /** `hint` is the name to use for an anonymous struct or union. */
  getForms(layout: Layout, hint: string): TypeForms {
    switch (layout.kind) {
      case "scalar":
        return createSymmetricForms(getScalarTypeName(layout.scalar));
      case "vector":
        return createSymmetricForms(formatListType(getScalarTypeName(layout.scalar), layout.width));
      case "array": {
        const { read, written } = this.getForms(layout.element, hint);
        // The text of nested tuples grows as the product of their lengths, so limit it.
        const formatArray = (element: string): string =>
          element.length > 200 ? `${element}[]` : formatListType(element, layout.length);
        return { read: formatArray(read), written: formatArray(written) };
      }
      case "struct":
      case "union":
        return this.#declared.get(layout) ?? this.#declareAggregate(layout, hint);
      case "opaque":
        return createSymmetricForms("Uint8Array");
    }
  }

  #declareAggregate(layout: AggregateLayout, hint: string): TypeForms {
    const read = this.#reserved.get(layout) ?? this.#names.allocateName(hint);
    const fields = getNamedFields(layout).map((field) => ({
      ...field,
      forms: this.getForms(field.layout, `${read}_${field.name}`),
    }));
    const lines = fields.map(
      ({ name, offset, layout, forms }) =>
        `  /** \`${layout.name}\` at byte ${offset}. */\n  ${formatPropertyKey(name)}: ${forms.read};\n`,
    );
    this.declarations.push(
      `/** \`${layout.name}\`: ${layout.size} bytes. */\nexport interface ${read} {\n${lines.join("")}}`,
    );
    const differs = containsUnion(layout) || fields.some(({ forms }) => forms.read !== forms.written);
    const written = differs ? this.#names.allocateName(`${read}Input`) : read;
    if (differs) {
      const comment = `/** \`${layout.name}\`, with one field of each union. */`;
      this.declarations.push(`${comment}\nexport type ${written} = ${this.#renderWrittenForm(layout, read)};`);
    }
    this.#declared.set(layout, { read, written });
    return { read, written };
  }

  #renderWrittenForm(layout: AggregateLayout, owner: string): string {
    const renderField = ({ name, layout }: FieldLayout): string =>
      name === "" && "fields" in layout
        ? `(${this.#renderWrittenForm(layout, owner)})`
        : `{ ${formatPropertyKey(name)}: ${this.getForms(layout, `${owner}_${name}`).written} }`;
    if (layout.kind === "struct") return layout.fields.map(renderField).join(" & ") || "{}";
    const alternatives = layout.fields.map((field) => {
      const others = getNamedFields({ ...layout, fields: layout.fields.filter((other) => other !== field) });
      const absent = others.map(({ name }) => `${formatPropertyKey(name)}?: never`).join("; ");
      return absent ? `(${renderField(field)} & { ${absent} })` : renderField(field);
    });
    return alternatives.join(" | ") || "never";
  }
}

function containsUnion(layout: Layout): boolean {
  if (layout.kind !== "struct") return layout.kind === "union";
  return layout.fields.some((field) => field.name === "" && containsUnion(field.layout));
}

function getScalarTypeName(scalar: ScalarName): string {
  if (scalar === "long" || scalar === "ulong") return "bigint";
  return scalar === "bool" ? "boolean" : "number";
}

function formatListType(element: string, length: number): string {
  return length > maxTupleLength ? `${element}[]` : `[${Array(length).fill(element).join(", ")}]`;
}
