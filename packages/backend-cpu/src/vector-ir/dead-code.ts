import { at } from "@ndrange/compiler";
import { sweepDeadCode } from "@ndrange/compiler/passes";
import type { Instruction, Region, Value, VectorFunction } from "./nodes.ts";
import { getOperands, walk } from "./walk.ts";

/** Removes unused operations, loads, results and carried values. Control flow stays. */
export function removeDeadValues(input: VectorFunction): VectorFunction {
  return { ...input, body: sweepDeadCode(input.body, findLive(input.body)) };
}

function findLive(body: Region): Set<Instruction | Value> {
  const live = new Set<Instruction | Value>();
  const sources = new Map<Instruction | Value, Value[]>();
  const link = (receivers: readonly Value[], ...incoming: (readonly Value[])[]): void => {
    for (const [index, receiver] of receivers.entries()) {
      const values = incoming.map((list) => at(list, index));
      sources.set(receiver, values);
    }
  };
  walk(body, (instruction) => {
    if (instruction.kind === "operation" || (instruction.kind === "load" && !instruction.volatile)) return;
    live.add(instruction);
    if (instruction.kind === "if") {
      live.add(instruction.condition);
      link(instruction.results, instruction.consequent.yields, instruction.alternate.yields);
    } else if (instruction.kind === "loop") {
      live.add(instruction.condition);
      link(instruction.carried, instruction.initial, instruction.tail.yields);
      link(instruction.results, instruction.head.yields);
    } else {
      for (const operand of getOperands(instruction)) live.add(operand);
    }
  });
  for (const value of live) {
    const inputs = value.kind === "operation" || value.kind === "load" ? getOperands(value) : sources.get(value);
    for (const input of inputs ?? []) live.add(input);
  }
  return live;
}
