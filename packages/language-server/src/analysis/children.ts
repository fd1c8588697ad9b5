import type { typed } from "@ndrange/compiler";

export type TreeNode = typed.Statement | typed.Expression | typed.Lvalue;

/** The children of a typed tree node, in evaluation order. */
export function getChildNodes(node: TreeNode): readonly (TreeNode | undefined)[] {
  switch (node.kind) {
    case "block":
      return node.statements;
    case "statements":
      return [...node.statements, node.result];
    case "expression":
      return [node.expression];
    case "declare":
    case "temporary":
      return getInitializerEntries(node.initializer).map(({ value }) => value);
    case "if":
    case "conditional":
    case "select":
      return [node.condition, node.consequent, node.alternate];
    case "loop":
      return [node.condition, node.body, node.step];
    case "switch":
      return [node.selector, ...node.body];
    case "return":
      return [node.value];
    case "load":
    case "address":
      return [node.lvalue];
    case "assign":
    case "update":
      return [node.lvalue, node.value];
    case "convert":
    case "unary":
    case "not":
    case "swizzle":
      return [node.operand];
    case "binary":
    case "compare":
    case "logical":
    case "comma":
    case "pointerDifference":
      return [node.left, node.right];
    case "pointerOffset":
      return [node.pointer, node.index];
    case "vector":
      return node.parts;
    case "call":
    case "builtin":
      return node.arguments;
    case "dereference":
      return [node.pointer];
    case "member":
    case "components":
      return [node.base];
    case "element":
      return [node.base, node.index];
    default:
      return [];
  }
}

export function getInitializerEntries(initializer: typed.Initializer | undefined): readonly typed.InitializerEntry[] {
  if (!initializer) return [];
  return initializer.kind === "list" ? initializer.entries : [{ offset: 0, value: initializer.value }];
}

/** Undefined unless the checker has folded the condition. */
export function getConstantCondition(condition: typed.Expression): boolean | undefined {
  return condition.kind === "constant" ? Boolean(condition.value) : undefined;
}
