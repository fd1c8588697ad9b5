/** The parts of a shader that uses WGSL's subgroups. */
import { alignUp } from "@ndrange/compiler";
import type { SubGroupOperation, Triple } from "@ndrange/compiler/ir";
import type { FunctionWriter } from "./code.ts";

/**
 * How the entry point declares its invocations. `statements` define what `inputs` lack of `local_id` and `local_index`.
 */
export interface InvocationLayout {
  readonly directives: readonly string[];
  readonly attributes: string;
  readonly inputs: readonly string[];
  readonly statements: readonly string[];
}

/**
 * WGSL does not relate subgroups to `local_invocation_id`, so the local ids are derived from the subgroup ids. The
 * workgroup is one row of whole subgroups.
 */
export function layOutSubGroups([width, height, depth]: Triple, size: number): InvocationLayout {
  const plane = width * height;
  return {
    // A loop that exits by a ballot is uniform in its subgroup, which not every implementation can prove.
    directives: [
      "enable subgroups, subgroup_size_control;",
      "requires subgroup_id;",
      "diagnostic(off, subgroup_uniformity);",
    ],
    attributes: `@workgroup_size(${alignUp(plane * depth, size)}) @subgroup_size(${size})`,
    inputs: ["@builtin(subgroup_id) subgroup_id: u32", "@builtin(subgroup_invocation_id) lane: u32"],
    statements: [
      `let local_index = subgroup_id * ${size}u + lane;`,
      `let local_id = vec3u(local_index % ${width}u, local_index / ${width}u % ${height}u, local_index / ${plane}u);`,
    ],
  };
}

export function formatSubGroupOperation(code: FunctionWriter, { opcode, operands }: SubGroupOperation): string {
  const list = operands.map((operand) => code.formatValue(operand)).join(", ");
  return opcode === "shuffle" ? `subgroupShuffle(${list})` : `subgroupBallot(${list}).x`;
}
