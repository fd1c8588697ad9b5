/**
 * Merges a work-item's loads of adjacent bytes or shorts into one word, where each would be a gather. Packed blocks,
 * such as 4-bit weights after a `half` scale, have no known alignment, and a CPU needs none.
 */
import { at } from "@ndrange/compiler";
import {
  contains,
  type Instruction,
  i32,
  type Load,
  type Procedure,
  type Region,
  type Value,
} from "@ndrange/compiler/ir";
import {
  analyzeUniformity,
  getGangUniformityOptions,
  Rewriter,
  splitOffset,
  type VectorShapes,
} from "@ndrange/compiler/passes";

const wordSize = 4;

function isNarrowLoad(instruction: Instruction): instruction is Load {
  if (instruction.kind !== "load") return false;
  const { bytes, space, volatile } = instruction.access;
  return bytes < wordSize && space !== "private" && !volatile;
}

const getDisplacement = ({ access }: Load): number => splitOffset(access.address).displacement;

export function mergeNarrowGathers(procedure: Procedure): Procedure {
  if (!contains(procedure.body.instructions, isNarrowLoad)) return procedure;
  const merger = new GatherMerger(analyzeUniformity(procedure, getGangUniformityOptions(4)));
  const merged = merger.run(procedure);
  return merger.words.size > 0 ? merged : procedure;
}

interface Word {
  /** From the base that its loads share. The word may end past the object, which loads are allowed to. */
  readonly displacement: number;
  /** Set where the first of its loads was. */
  value?: Value;
}

class GatherMerger extends Rewriter {
  readonly words: Map<Instruction, Word> = new Map();
  private readonly shapes: VectorShapes;

  constructor(shapes: VectorShapes) {
    super();
    this.shapes = shapes;
  }

  protected override inlineRegion(region: Region): Value[] {
    let gathers: Load[] = [];
    for (const each of region.instructions) {
      if (isNarrowLoad(each) && Math.abs(this.shapes(each.access.address)?.stride ?? Infinity) > wordSize) {
        gathers.push(each);
      } else if (each.kind !== "operation" && each.kind !== "load" && each.kind !== "check") {
        this.assignWords(gathers);
        gathers = [];
      }
    }
    this.assignWords(gathers);
    return super.inlineRegion(region);
  }

  /** No instruction between `gathers` writes memory. */
  private assignWords(gathers: readonly Load[]): void {
    for (const ofObject of Map.groupBy(gathers, ({ access }) => access.object).values()) {
      for (const loads of Map.groupBy(ofObject, ({ access }) => splitOffset(access.address).base).values()) {
        for (const members of partitionIntoWords(loads)) {
          const word = { displacement: getDisplacement(at(members, 0)) };
          if (members.length > 1) for (const load of members) this.words.set(load, word);
        }
      }
    }
  }

  protected override instruction(old: Instruction): void {
    const word = this.words.get(old);
    if (!word || old.kind !== "load") {
      super.instruction(old);
      return;
    }
    const { builder } = this;
    const offset = getDisplacement(old) - word.displacement;
    word.value ??= builder.load("i32", {
      ...old.access,
      address: builder.op("add", this.value(old.access.address), i32(-offset)),
      bytes: wordSize,
      align: 1,
    });
    const shifted = builder.op("ushr", word.value, i32(8 * offset));
    this.values.set(old, builder.op("and", shifted, i32(256 ** old.access.bytes - 1)));
  }
}

/** Each word starts at its lowest load. Those that follow it by whole words can then become one interleaved access. */
function partitionIntoWords(loads: readonly Load[]): Load[][] {
  const words: Load[][] = [];
  for (const load of loads.toSorted((a, b) => getDisplacement(a) - getDisplacement(b))) {
    const members = words.at(-1);
    const end = getDisplacement(load) + load.access.bytes;
    if (members && end <= getDisplacement(at(members, 0)) + wordSize) members.push(load);
    else words.push([load]);
  }
  return words;
}
