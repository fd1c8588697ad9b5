import { findDifference } from "../compare.ts";
import { flattenElement } from "../data/element.ts";
import type { Difference, MemoryResult } from "../results.ts";
import type { TuneResult } from "./results.ts";
import type { Sweep } from "./sweep.ts";

/**
 * Candidates may sum in different orders, which changes the rounding. `half` has too few bits for a large tolerance.
 */
const defaultUlp = { half: 2, other: 64 };

/** Verifies outputs against the launch's expectations or, if it has none, against the first outputs received. */
export class OutputVerifier {
  checkedAgainst: TuneResult["checkedAgainst"] = "nothing";
  readonly #sweep: Sweep;
  #reference: readonly MemoryResult[] | undefined;

  constructor(sweep: Sweep) {
    this.#sweep = sweep;
  }

  findMismatch(memory: readonly MemoryResult[]): string | undefined {
    const included = memory.filter(({ name }) => !this.#sweep.ignore?.includes(name));
    if (included.some(({ check }) => check)) {
      this.checkedAgainst = "expectations";
      return included.flatMap(({ name, check }) =>
        check?.difference ? describeDifference(name, check.difference) : [],
      )[0];
    }
    if (included.some(({ isWritten }) => isWritten)) this.checkedAgainst = "reference";
    this.#reference ??= included;
    for (const reference of this.#reference) {
      const actual = included.find(({ name }) => name === reference.name);
      const mismatch = (reference.isWritten || actual?.isWritten) && this.#compareMemory(reference, actual);
      if (mismatch) return mismatch;
    }
    return undefined;
  }

  #compareMemory({ name, element, bytes }: MemoryResult, actual: MemoryResult | undefined): string | undefined {
    if (actual?.bytes.length !== bytes.length) return `${name} has another type or size than the reference's`;
    const hasHalves = flattenElement(element).slots.some(({ type }) => type.isFloat && type.size === 2);
    const { ulp = hasHalves ? defaultUlp.half : defaultUlp.other, tolerance } = this.#sweep;
    const difference = findDifference(bytes, actual.bytes, element, { ulp, tolerance });
    return difference && describeDifference(name, difference);
  }
}

function describeDifference(name: string, { index, member, actual, expected, count, largestUlp }: Difference): string {
  const distance = Number.isFinite(largestUlp) ? `, by up to ${largestUlp} ULP` : "";
  return (
    `${name}[${index}]${member} is ${actual}, not ${expected}; ` +
    `${count} ${count === 1 ? "differs" : "differ"}${distance}`
  );
}
