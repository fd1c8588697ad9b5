/** Determines which work-item ids vary within a group, and which operations on them are uniform. */
import { findReachableFunctions, getSubGroupSize, type typed } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import { getChildNodes, type TreeNode } from "../children.ts";
import { createScalarFacts, createVaryingFacts, type Facts, uniform } from "./facts.ts";

const localQueries = ["get_local_id", "get_local_size", "get_enqueued_local_size"];
const alwaysVarying = /^(?:get_(?:global|local)_linear_id$|atom(?:ic)?_(?!load)|work_group_scan_)/;

const variesInSubGroup =
  /^(?:get_sub_group_(?:local_id|\w+_mask)|sub_group_(?:scan_\w+|elect|inverse_ballot|ballot_\w+_scan)|intel_sub_group_block_read\d?)$/;

export const isAlwaysVarying = (name: string): boolean => alwaysVarying.test(name) || variesInSubGroup.test(name);

/** Whether the result of the built-in `name` is uniform in a sub-group whatever its arguments. A shuffle's may be. */
export const isSubGroupUniform = (name: string): boolean => /^(?:intel_)?sub_group_/.test(name);

/** The work-items among which the analysis looks for divergence. */
export type Geometry = Pick<GroupGeometry, "getBuiltinFacts" | "hasUniformResult">;

export class GroupGeometry {
  readonly #hasOneSubGroup: boolean;
  readonly #requiredSize: Triple | undefined;
  /** The axes of the kernel's local id and local size queries. `undefined` means a non-constant axis. */
  readonly #queriedAxes = new Set<number | undefined>();

  constructor(root: typed.FunctionDefinition) {
    this.#requiredSize = root.symbol.requiredGroupSize;
    const itemCount = this.#requiredSize?.reduce((items, size) => items * size) ?? Infinity;
    this.#hasOneSubGroup = itemCount <= getSubGroupSize(root.symbol);
    const pending: (TreeNode | undefined)[] = findReachableFunctions([root]).map(({ body }) => body);
    for (const node of pending) {
      if (node?.kind === "builtin" && localQueries.includes(node.name)) this.#queriedAxes.add(getConstantAxis(node));
      for (const child of node ? getChildNodes(node) : []) pending.push(child);
    }
  }

  /** Undefined for a built-in whose result is uniform exactly when its arguments are. */
  getBuiltinFacts(call: typed.BuiltinExpression): Facts | undefined {
    const { name } = call;
    if (isAlwaysVarying(name) || (name === "get_sub_group_id" && !this.#hasOneSubGroup))
      return createVaryingFacts(call);
    // A group is often a single sub-group.
    if (name.startsWith("work_group_") || isSubGroupUniform(name)) return uniform;
    const isId = name === "get_local_id" || name === "get_global_id";
    if (!isId && !localQueries.includes(name)) return undefined;
    const axis = getConstantAxis(call);
    const source = isId && (axis === undefined || this.#spansAxis(axis)) ? call : undefined;
    return createScalarFacts({ source, query: axis === undefined ? undefined : { name, axis } });
  }

  /** True if the result is uniform although the left operand is a work-item id. */
  hasUniformResult({ operator, right }: typed.BinaryExpression | typed.CompareExpression, a: Facts, b: Facts): boolean {
    const [id, other] = [a.get(0)?.query, b.get(0)?.query];
    if (!id) return false;
    const name = other?.axis === id.axis ? other.name : "";
    const size = this.#requiredSize?.[id.axis] ?? Number.NaN;
    const constant = right.kind === "constant" ? Number(right.value) : Number.NaN;
    if (id.name === "get_local_id") {
      return (operator === "<" || operator === ">=") && (name.endsWith("_size") || constant >= size);
    }
    if (operator === "-") return name === "get_local_id";
    if (operator === ">>") return 2 ** constant % size === 0;
    return operator === "/" && (name.endsWith("_size") || constant % size === 0);
  }

  /**
   * True if the group has several work-items on `axis`. A kernel that queries only axis 0 is assumed to use 1D groups.
   */
  #spansAxis(axis: number): boolean {
    if (this.#requiredSize) return (this.#requiredSize[axis] ?? 1) > 1;
    return this.#queriedAxes.size === 0 || this.#queriedAxes.has(axis) || this.#queriedAxes.has(undefined);
  }
}

export function getConstantAxis({ arguments: [axis] }: typed.BuiltinExpression): number | undefined {
  return axis?.kind === "constant" ? Number(axis.value) : undefined;
}
