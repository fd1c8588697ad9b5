/**
 * Decides whether a launch runs on the calling thread, alone or beside the workers. `work` is always the bound on a
 * launch's instructions.
 */
import type { Executor, Job } from "./job.ts";
import { countChunksPerQueue } from "./pool.ts";
import type { Program } from "./program.ts";

/** Waking the workers would take longer than a launch of at most this many instructions. */
export const smallWork: number = 2 ** 20;
/**
 * The same while the workers are starting, which takes tens of milliseconds, or for code that is measured to be fast.
 */
const mediumWork = 2 ** 23;
/** Waking the workers, and then the calling thread. */
const handOffMilliseconds = 0.16;
/** The hand-off is too small a share of a longer job to be worth blocking the event loop. */
const sharedJobMilliseconds = 2;
/** The fastest of this many launches predicts the next, so that a preempted one does not count. */
const sampleCount = 4;
/** Once such launches have run for this long, the next goes to the workers, which lets the event loop turn. */
const maximumBlockedMilliseconds = 4;

export class InlinePolicy {
  private readonly executor: Executor;
  private readonly isEnabled: boolean;
  /** The duration on one thread at which the workers' speedup repays the hand-off. */
  private readonly breakEvenMilliseconds: number;
  /** For each program, the milliseconds per instruction of its latest launches on the calling thread. */
  private readonly samples = new WeakMap<Program, number[]>();
  /** The same for its latest launch on the workers. */
  private readonly offloadRates = new WeakMap<Program, number>();
  private blockedMilliseconds = 0;

  constructor(executor: Executor, isEnabled: boolean) {
    this.executor = executor;
    this.isEnabled = isEnabled;
    this.breakEvenMilliseconds = handOffMilliseconds / (1 - 1 / Math.max(2, executor.threads));
  }

  /** Whether the launch runs inline in any tier, without being measured. */
  isSmall(work: number): boolean {
    return this.isEnabled && (work <= smallWork || (work <= mediumWork && !this.executor.isWarm));
  }

  /** Whether the native code of `program` is expected to end sooner inline, or has yet to be measured. */
  isFasterInline(program: Program, work: number): boolean {
    if (!this.isEnabled || work > mediumWork || program.native?.status !== "ready") return false;
    if (this.blockedMilliseconds >= maximumBlockedMilliseconds) return false;
    const samples = this.samples.get(program) ?? [];
    return samples.length < sampleCount || Math.min(...samples) * work <= this.breakEvenMilliseconds;
  }

  recordInline(program: Program, work: number, milliseconds: number): void {
    const samples = this.samples.getOrInsertComputed(program, () => []);
    if (samples.push(milliseconds / work) > sampleCount) samples.shift();
    this.recordBlocking(milliseconds);
  }

  /** Whether the calling thread may run chunks beside the workers. If not, the event loop turns while they run. */
  sharesJob({ program, tiles, work }: Job): boolean {
    const { threads } = this.executor;
    const chunkWork = (work / tiles) * Math.ceil(tiles / threads / countChunksPerQueue({ tiles, work }, threads));
    const canShare = this.isEnabled && threads > 1 && chunkWork <= mediumWork && program.native?.status === "ready";
    const isShort = (this.offloadRates.get(program) ?? Infinity) * work <= sharedJobMilliseconds;
    if (canShare && isShort && this.blockedMilliseconds < maximumBlockedMilliseconds) return true;
    this.blockedMilliseconds = 0;
    return false;
  }

  recordOffload({ program, work }: Job, milliseconds: number): void {
    this.offloadRates.set(program, milliseconds / work);
  }

  recordBlocking(milliseconds: number): void {
    this.blockedMilliseconds += milliseconds;
  }
}
