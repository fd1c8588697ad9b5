import type { TypedUnit } from "../checker/typed-tree.ts";
import { type CType, formatTypeName, getCTypeSize, getNaturalAlignment, isStructOrUnion } from "../checker/types.ts";
import type { FieldLayout, Layout } from "../kernel.ts";

/**
 * Memoized, so that structs share the layouts of their field types. An unshared tree could double in size at each
 * level.
 */
const layouts = new WeakMap<CType, Layout>();

export function getTypeLayout(type: CType): Layout {
  return layouts.getOrInsertComputed(type, () => computeLayout(type));
}

/** The complete structs and unions at program scope, under each of their names. */
export function getStructLayouts({ types }: TypedUnit): Record<string, Layout> {
  const structs = [...types].filter(([, type]) => isStructOrUnion(type) && type.isComplete);
  return Object.fromEntries(structs.map(([name, type]) => [name, getTypeLayout(type)]));
}

/** The fields that C can name. The fields of an anonymous struct or union are flattened into its parent. */
export function getNamedFields(layout: Layout, base = 0): FieldLayout[] {
  if (!("fields" in layout)) return [];
  return layout.fields.flatMap((field) => {
    const offset = base + field.offset;
    return field.name ? { ...field, offset } : getNamedFields(field.layout, offset);
  });
}

function computeLayout(type: CType): Layout {
  const common = { name: formatTypeName(type), size: getCTypeSize(type), align: getNaturalAlignment(type) };
  switch (type.kind) {
    case "scalar":
      return { ...common, kind: "scalar", scalar: type.name };
    case "atomic":
      return { ...common, kind: "scalar", scalar: type.value.name };
    case "vector":
      return { ...common, kind: "vector", scalar: type.element.name, width: type.width };
    case "array":
      return { ...common, kind: "array", element: getTypeLayout(type.element), length: type.length ?? 0 };
    case "struct":
    case "union": {
      if (!type.isComplete) return { ...common, kind: "opaque" };
      const fields = type.fields.map(({ name, offset, type }) => ({ name, offset, layout: getTypeLayout(type) }));
      return { ...common, kind: type.kind, fields };
    }
    default:
      return { ...common, kind: "opaque" };
  }
}
