/** Value profiling: decides which words of the argument buffer are stable enough to become specialization constants. */

/** A word is specialized at once for its first this many values. */
const maximumEagerValues = 3;
/**
 * After that, a value must repeat for this many consecutive launches. The threshold doubles with each specialization.
 */
const initialStreakThreshold = 4;

interface History {
  readonly offset: number;
  /** The values that this word has been specialized on. */
  readonly folded: Set<number>;
  last: number;
  streak: number;
  streakThreshold: number;
}

export class ConstantArgumentProfile {
  private readonly histories: readonly History[];

  constructor(offsets: readonly number[]) {
    this.histories = offsets.map((offset) => ({
      offset,
      folded: new Set(),
      last: 0,
      streak: 0,
      streakThreshold: initialStreakThreshold,
    }));
  }

  /** Records a launch. Returns whether the specialization constants differ from those of the previous launch. */
  observe(argumentBuffer: Int32Array): boolean {
    let changed = false;
    for (const history of this.histories) {
      const { offset, folded } = history;
      const value = argumentBuffer[offset / 4] ?? 0;
      if (value !== history.last) changed ||= folded.has(value) || folded.has(history.last);
      history.streak = value === history.last ? history.streak + 1 : 1;
      history.last = value;
      if (folded.has(value) || (folded.size >= maximumEagerValues && history.streak < history.streakThreshold))
        continue;
      if (folded.size >= maximumEagerValues) history.streakThreshold *= 2;
      folded.add(value);
      changed = true;
    }
    return changed;
  }

  /** Whether every word of the latest launch is a specialization constant. */
  get areAllWordsFolded(): boolean {
    return this.histories.every(({ folded, last }) => folded.has(last));
  }

  /** The offsets of the specialization constants for the latest launch. */
  get current(): number[] {
    return this.histories.filter(({ folded, last }) => folded.has(last)).map(({ offset }) => offset);
  }
}
