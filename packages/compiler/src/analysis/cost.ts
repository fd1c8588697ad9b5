import { geometryOffsets } from "../argument-buffer.ts";
import type { Instruction, Procedure, Value } from "../ir/nodes.ts";
import { getArgumentWordOffset } from "./argument-words.ts";
import { findInduction, terminates } from "./induction.ts";
import { computeRange, type Range } from "./ranges.ts";
import { getMaximumTripCount } from "./trip-count.ts";

/** A proved upper bound on the instructions that one work-item executes, or `Infinity` if none is known. */
export type InstructionBound = (argumentBuffer: Int32Array) => number;

const sizeOffsets = {
  local: geometryOffsets.localSize,
  group: geometryOffsets.groupCount,
  global: geometryOffsets.globalSize,
};

export function computeInstructionBound({ body }: Procedure): InstructionBound {
  return boundInstructions(body.instructions);
}

function boundInstructions(instructions: readonly Instruction[]): InstructionBound {
  const parts: InstructionBound[] = [];
  for (const instruction of instructions) {
    if (instruction.kind === "if") {
      parts.push(
        boundInstructions(instruction.consequent.instructions),
        boundInstructions(instruction.alternate.instructions),
      );
    } else if (instruction.kind === "loop") {
      const induction = terminates(instruction) ? findInduction(instruction) : undefined;
      if (!induction) return () => Infinity;
      const iterationCost = boundInstructions([...instruction.head.instructions, ...instruction.tail.instructions]);
      const getTripCount = memoizeByWords((readWord) =>
        getMaximumTripCount(induction, (value) => computeRangeForLaunch(readWord, value)),
      );
      parts.push((argumentBuffer) => (getTripCount(argumentBuffer) + 1) * iterationCost(argumentBuffer));
    }
  }
  return (argumentBuffer) => parts.reduce((sum, part) => sum + part(argumentBuffer), instructions.length);
}

type WordReader = (index: number) => number | undefined;

/**
 * Range analysis costs more than a small launch, so its result is reused while the words that it read are unchanged.
 */
function memoizeByWords(compute: (readWord: WordReader) => number): (argumentBuffer: Int32Array) => number {
  let reads: { readonly index: number; readonly word: number | undefined }[] = [];
  let result: number | undefined;
  return (argumentBuffer) => {
    if (result !== undefined && reads.every(({ index, word }) => argumentBuffer[index] === word)) return result;
    reads = [];
    result = compute((index) => {
      reads.push({ index, word: argumentBuffer[index] });
      return argumentBuffer[index];
    });
    return result;
  };
}

function computeRangeForLaunch(readWord: WordReader, root: Value): Range {
  return computeRange(root, (value) => {
    if (value.kind === "id") {
      const size = readWord(sizeOffsets[value.scope] / 4 + value.axis) ?? 0;
      return size > 0 ? { min: 0, max: size - 1 } : undefined;
    }
    const offset = getArgumentWordOffset(value);
    const word = offset === undefined ? undefined : readWord(offset / 4);
    return word === undefined ? undefined : { min: word, max: word };
  });
}
