import { isDeepStrictEqual } from "node:util";
import { type CompileResult, getStructLayouts, type Layout } from "@ndrange/compiler";

/** JSON duplicates shared layouts, so nested unions could otherwise grow exponentially. */
const maxNodeCount = 10_000;

/**
 * Keeps only the layouts that are identical on every device that has the type, since values may be packed before the
 * device is known.
 */
export function getCommonLayouts(results: readonly CompileResult[]): Record<string, Layout> {
  const [first = [], ...others] = results.map(({ unit }) => new Map(Object.entries(getStructLayouts(unit))));
  const counts = new Map<Layout, number>();
  const common = [...first].filter(
    ([name, layout]) =>
      countLayoutNodes(layout, counts) <= maxNodeCount &&
      others.every((other) => !other.has(name) || isDeepStrictEqual(other.get(name), layout)),
  );
  return Object.fromEntries(common);
}

function countLayoutNodes(layout: Layout, counts: Map<Layout, number>): number {
  const inner =
    "fields" in layout ? layout.fields.map((field) => field.layout) : layout.kind === "array" ? [layout.element] : [];
  return counts.getOrInsertComputed(layout, () => inner.reduce((sum, part) => sum + countLayoutNodes(part, counts), 1));
}
