import { splitOffset } from "../../analysis/aliasing.ts";
import { analyzeTrailingZeros } from "../../analysis/uniformity.ts";
import { at } from "../../arrays.ts";
import type { Access, Instruction, Procedure, Region, Store, Value } from "../../ir/nodes.ts";
import { i32 } from "../../ir/values.ts";
import { contains, getAccess } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";

const isNarrow = (access: Access | undefined): boolean => access !== undefined && access.bytes < 4 && !access.volatile;

/**
 * Where a narrow access has a known place in its word, a load takes
 * the whole word, which its neighbours can reuse, and stores that together fill a word become one.
 * Accesses to the arguments in `unalignedSlots`, whose storage does not start at a word boundary, are left unchanged.
 */
export function widenNarrowAccesses(procedure: Procedure, unalignedSlots: readonly number[] = []): Procedure {
  if (!contains(procedure.body.instructions, (each) => isNarrow(getAccess(each)))) return procedure;
  return new WordRewriter(analyzeTrailingZeros(procedure), unalignedSlots).run(procedure);
}

interface Word {
  readonly base: Value;
  readonly offset: number;
  readonly shift: number;
}

class WordRewriter extends Rewriter {
  private readonly getTrailingZeros: (value: Value) => number;
  private readonly unalignedSlots: readonly number[];
  /** Maps the last store that fills a word to all the stores of that word, and the others to an empty list. */
  private readonly merged = new Map<Instruction, readonly Store[]>();

  constructor(getTrailingZeros: (value: Value) => number, unalignedSlots: readonly number[]) {
    super();
    this.unalignedSlots = unalignedSlots;
    this.getTrailingZeros = getTrailingZeros;
  }

  private findWord(access: Access): Word | undefined {
    const { base = i32(0), displacement } = splitOffset(access.address);
    const { space, slot = -1 } = access.object ?? {};
    const isKnown =
      isNarrow(access) &&
      space !== "private" &&
      !this.unalignedSlots.includes(slot) &&
      this.getTrailingZeros(base) >= 2;
    return isKnown ? { base, offset: displacement & ~3, shift: 8 * (displacement & 3) } : undefined;
  }

  private buildWordAccess(access: Access, { base, offset }: Word): Access {
    return { ...access, address: this.builder.op("add", this.value(base), i32(offset)), bytes: 4, align: 4 };
  }

  protected override inlineRegion(region: Region): Value[] {
    let run: Store[] = [];
    for (const instruction of region.instructions) {
      if (instruction.kind === "operation") continue;
      const word = instruction.kind === "store" ? this.findWord(instruction.access) : undefined;
      if (instruction.kind !== "store" || !word) {
        run = [];
        continue;
      }
      const [previous] = run;
      const start = previous && this.findWord(previous.access);
      const continues =
        previous?.access.object === instruction.access.object &&
        start?.base === word.base &&
        start.offset === word.offset;
      run = continues ? [...run, instruction] : [instruction];
      if (run.reduce((bits, store) => bits | this.getBitMask(store), 0) !== -1) continue;
      for (const store of run) this.merged.set(store, store === instruction ? run : []);
      run = [];
    }
    return super.inlineRegion(region);
  }

  private getBitMask({ access }: Store): number {
    return (256 ** access.bytes - 1) << (this.findWord(access)?.shift ?? 0);
  }

  protected override instruction(old: Instruction): void {
    const { builder } = this;
    const word = old.kind === "load" || old.kind === "store" ? this.findWord(old.access) : undefined;
    const stores = this.merged.get(old);
    if (word && old.kind === "load") {
      const shifted = builder.op("ushr", builder.load("i32", this.buildWordAccess(old.access, word)), i32(word.shift));
      this.values.set(old, builder.op("and", shifted, i32(256 ** old.access.bytes - 1)));
    } else if (!word || !stores) {
      super.instruction(old);
    } else if (stores.length > 0) {
      let whole: Value = i32(0);
      let later = 0;
      for (const store of [...stores].reverse()) {
        const shifted = builder.op("shl", this.value(store.value), i32(this.findWord(store.access)?.shift ?? 0));
        whole = builder.op("or", whole, builder.op("and", shifted, i32(this.getBitMask(store) & ~later)));
        later |= this.getBitMask(store);
      }
      builder.store(this.buildWordAccess(at(stores, 0).access, word), whole);
    }
  }
}
