import { argumentBufferObject } from "../argument-buffer.ts";
import { at } from "../arrays.ts";
import type { Procedure, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { getAccess, getOperands, walk } from "../ir/walk.ts";
import { dependsOnlyOnLaunch } from "./coarsening.ts";

/** If `value` loads a word of the argument buffer, its byte offset. */
export function getArgumentWordOffset(value: Value): number | undefined {
  if (value.kind !== "load" || value.access.object !== argumentBufferObject || value.access.bytes !== 4)
    return undefined;
  return getInt32Constant(value.access.address);
}

/** If `value` is a 64-bit argument or its low half, the byte offsets of both its words. */
function getLongArgumentWordOffsets(value: Value): number[] {
  const load = value.kind === "operation" && value.opcode === "trunc" ? at(value.operands, 0) : value;
  if (load.kind !== "load" || load.access.object !== argumentBufferObject || load.type !== "i64") return [];
  const offset = getInt32Constant(load.access.address);
  return offset === undefined ? [] : [offset, offset + 4];
}

/**
 * Offsets of the argument buffer's integer words that feed a loop bound, a bounds test, an address or a divisor. These
 * are worth specializing on.
 */
export function findSpecializationCandidates({ body }: Procedure): number[] {
  const relevant = new Set<Value>();
  const sources = new Map<Value, Value[]>();
  const link = (targets: readonly Value[], ...incoming: (readonly Value[])[]): void => {
    for (const [k, target] of targets.entries())
      sources.set(
        target,
        incoming.map((values) => at(values, k)),
      );
  };

  walk(body.instructions, (instruction) => {
    const access = getAccess(instruction);
    if (access) relevant.add(access.address);
    if (instruction.kind === "operation" && /^[su](div|rem)$/.test(instruction.opcode)) {
      relevant.add(at(instruction.operands, 1));
    } else if (instruction.kind === "if") {
      if (dependsOnlyOnLaunch(instruction.condition)) relevant.add(instruction.condition);
      link(instruction.results, instruction.consequent.yields, instruction.alternate.yields);
    } else if (instruction.kind === "loop") {
      relevant.add(instruction.condition);
      link(instruction.carried, instruction.initial, instruction.tail.yields);
      link(instruction.results, instruction.head.yields);
    }
  });

  const words = new Set<number>();
  for (const value of relevant) {
    if (value.type === "f32" || value.type === "f64") continue;
    const word = getArgumentWordOffset(value);
    if (word !== undefined) words.add(word);
    // Any other 64-bit argument is usually an offset, a seed or a time step, which changes with each launch.
    if (value.kind === "operation" && /^(mul|[su](div|rem|l[te]))$/.test(value.opcode))
      for (const longWord of value.operands.flatMap(getLongArgumentWordOffsets)) words.add(longWord);
    for (const source of value.kind === "operation" ? getOperands(value) : (sources.get(value) ?? []))
      relevant.add(source);
  }
  return [...words];
}
