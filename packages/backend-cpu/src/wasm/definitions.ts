import type { Region, Value } from "../vector-ir/nodes.ts";
import { getOperands } from "../vector-ir/walk.ts";

export interface Definition {
  /** The number of loops around it. A carried value is defined before its loop. */
  readonly loopDepth: number;
  /** Instructions with the same epoch have no side effect or control flow between them. */
  readonly epoch: number;
  useCount: number;
  /** Whether it has one use, in its own epoch. */
  isFoldable: boolean;
}

/** Where each value of `body` is defined, and how it is used. */
export function analyzeDefinitions(body: Region): ReadonlyMap<Value, Definition> {
  const definitions = new Map<Value, Definition>();
  let epoch = 0;
  const define = (value: Value, loopDepth: number): void => {
    definitions.set(value, { loopDepth, epoch, useCount: 0, isFoldable: false });
  };
  const use = (value: Value): void => {
    const definition = definitions.get(value);
    if (definition) definition.isFoldable = ++definition.useCount === 1 && definition.epoch === epoch;
  };
  const visitRegion = ({ instructions, yields }: Region, loopDepth: number): void => {
    epoch++;
    for (const instruction of instructions) {
      if (instruction.kind === "if") {
        use(instruction.condition);
        visitRegion(instruction.consequent, loopDepth);
        visitRegion(instruction.alternate, loopDepth);
      } else if (instruction.kind === "loop") {
        instruction.initial.forEach(use);
        for (const value of instruction.carried) define(value, loopDepth);
        visitRegion(instruction.head, loopDepth + 1);
        use(instruction.condition);
        visitRegion(instruction.tail, loopDepth + 1);
      } else {
        getOperands(instruction).forEach(use);
      }
      if (instruction.kind !== "operation" && instruction.kind !== "load") epoch++;
      if ("type" in instruction) define(instruction, loopDepth);
      else if ("results" in instruction) for (const value of instruction.results) define(value, loopDepth);
    }
    yields.forEach(use);
  };
  visitRegion(body, 0);
  return definitions;
}
