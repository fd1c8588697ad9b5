import { type Diagnostics, formatTypeName, type typed } from "@ndrange/compiler";
import { getChildNodes, type TreeNode } from "../children.ts";

/**
 * Warns of `a[N]` where `a` has `N` elements. The checker reports any other constant index out of range, but can't tell
 * this one from the legal `&a[N]`.
 */
export function warnOfPastEndIndices(
  { functions, onePastEndElements: elementsAtTheEnd }: typed.TypedUnit,
  diagnostics: Diagnostics,
): void {
  if (elementsAtTheEnd.size === 0) return;
  const pending: TreeNode[] = functions.map(({ body }) => body).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.kind === "element" && elementsAtTheEnd.has(node) && hasFixedLength(node.base)) {
      const typeName = formatTypeName(node.base.type);
      const message = `array index ${getElementCount(node.base)} is past the end of '${typeName}'`;
      diagnostics.reportAdvisory(node.index.span, message);
    }
    // An element whose address is taken is not accessed.
    const children = getChildNodes(node.kind === "address" && node.lvalue.kind === "element" ? node.lvalue : node);
    for (let index = children.length - 1; index >= 0; index--) {
      const child = children[index];
      if (child) pending.push(child);
    }
  }
}

function getElementCount({ type }: typed.Lvalue): number | undefined {
  return type.kind === "array" ? type.length : type.kind === "vector" ? type.width : undefined;
}

/** A member array of length 1 may be used as a flexible array member. */
function hasFixedLength(array: typed.Lvalue): boolean {
  return (getElementCount(array) ?? 0) > (array.kind === "member" ? 1 : 0);
}
