import { at } from "@ndrange/compiler";
import { contains, countInstructions, type If, type Region, type Value as ScalarValue } from "@ndrange/compiler/ir";
import type { Value } from "../vector-ir/nodes.ts";
import { predictColdSide } from "./branch-prediction.ts";
import { isAffineCondition, isRemainderTest, testAllLanesAgree } from "./conditions.ts";
import type { Gang, Mask } from "./gang.ts";

/** Vectorizes the instructions of `region` at the builder's position. */
export type RegionVectorizer = (region: Region, mask: Mask) => void;

interface Side {
  readonly region: Region;
  readonly outcome: boolean;
}

/** The maximum number of instructions to emit a second time without a mask, for gangs whose lanes all agree. */
const duplicationBudget = 4000;

export class BranchVectorizer {
  private readonly gang: Gang;
  private readonly vectorizeRegion: RegionVectorizer;
  private duplicatedSize = 0;

  constructor(gang: Gang, vectorizeRegion: RegionVectorizer) {
    this.gang = gang;
    this.vectorizeRegion = vectorizeRegion;
  }

  vectorize(branch: If, mask: Mask): void {
    const { gang } = this;
    const { condition, consequent, alternate, results } = branch;
    if (gang.shapes(condition)) {
      const emitConsequent = (): Value[] => this.emitSide(consequent, results, mask);
      const emitAlternate = (): Value[] => this.emitSide(alternate, results, mask);
      const coldSide = predictColdSide(branch);
      gang.bind(results, gang.builder.buildIf(gang.getLane(condition, 0), emitConsequent, emitAlternate, coldSide));
      return;
    }
    const sides = [
      { region: consequent, outcome: true },
      { region: alternate, outcome: false },
    ].filter(({ region }) => region.instructions.length + region.yields.length > 0);
    const unmaskedSides =
      mask || isRemainderTest(gang, condition) ? [] : sides.filter(({ region }) => this.reserveDuplicate(region));
    gang.bind(
      results,
      this.emitVersions(branch, unmaskedSides, () => this.emitMasked(branch, sides, mask)),
    );
  }

  private emitSide(region: Region, results: readonly ScalarValue[], mask: Mask): Value[] {
    this.vectorizeRegion(region, mask);
    return results.map((result, index) => this.gang.getLike(result, at(region.yields, index)));
  }

  private getSideMask({ condition }: If, outcome: boolean): Value {
    const mask = this.gang.getVector(condition);
    return outcome ? mask : this.gang.builder.apply("not", mask);
  }

  /** Only code that accesses memory runs faster without a mask. */
  private reserveDuplicate({ instructions }: Region): boolean {
    const size = countInstructions(instructions);
    if (this.duplicatedSize + size > duplicationBudget) return false;
    if (!contains(instructions, ({ kind }) => kind === "load" || kind === "store" || kind === "atomic")) return false;
    this.duplicatedSize += size;
    return true;
  }

  /** Emits an unmasked copy of each of `sides`, for the case that all lanes take it, then the general case. */
  private emitVersions(
    branch: If,
    [side, ...rest]: readonly Side[],
    emitGeneral: () => readonly Value[],
  ): readonly Value[] {
    if (!side) return emitGeneral();
    const { gang } = this;
    const isAffine = isAffineCondition(gang, branch.condition);
    const allAgree = isAffine
      ? testAllLanesAgree(gang, branch.condition, side.outcome)
      : gang.builder.testMask("allLanes", this.getSideMask(branch, side.outcome));
    return gang.builder.buildIf(
      allAgree,
      () => this.emitSide(side.region, branch.results, undefined),
      () => this.emitVersions(branch, rest, emitGeneral),
      isAffine && rest.length === 0 ? "alternate" : undefined,
    );
  }

  /** Runs each side that has an active lane, and blends their yields. */
  private emitMasked(branch: If, sides: readonly Side[], mask: Mask): readonly Value[] {
    const { gang } = this;
    const { builder } = gang;
    const { results } = branch;
    let merged: readonly Value[] = results.map((result) =>
      gang.getLike(result, { kind: "undefined", type: result.type }),
    );
    // A side with no instructions goes first and needs no test, so a rare case adds nothing to the common one.
    const ordered = sides.toSorted((a, b) => a.region.instructions.length - b.region.instructions.length);
    for (const [position, { region, outcome }] of ordered.entries()) {
      if (position === 0 && region.instructions.length === 0) {
        merged = this.emitSide(region, results, mask);
        continue;
      }
      const before = merged;
      const active = gang.restrict(mask, this.getSideMask(branch, outcome));
      const emitActive = (): Value[] =>
        this.emitSide(region, results, active).map((value, index) => {
          if (at(region.yields, index).kind === "undefined") return at(before, index);
          // A result that has a shape is defined by one side only.
          return position === 0 || gang.shapes(at(results, index))
            ? value
            : builder.select(active, value, at(before, index));
        });
      const coldSide = predictColdSide(branch) && "consequent";
      merged = builder.buildIf(builder.testMask("anyLane", active), emitActive, () => before, coldSide);
    }
    return merged;
  }
}
