/**
 * Chooses a repeated launch's thread layout by measurement. Each candidate runs some of the application's own launches,
 * so no launch runs twice. All candidates compute the same bits.
 */

import { at } from "@ndrange/compiler";
import { axes, countInstructions } from "@ndrange/compiler/ir";
import type { DeviceInfo, DeviceLimits, JobRunner, LaunchCommand, LaunchTimer } from "@ndrange/core";
import type { ThreadChoice } from "../coarsening/constraints.ts";
import type { VariantSpecification } from "../passes/variant-ir.ts";
import type { GpuVariant, Selection, VariantFactory } from "../planning/variant-factory.ts";
import { getNeighborChoices, getPlainChoice, hasContractibleSum } from "./candidates.ts";

/** Times are in milliseconds. */
const policy = {
  /** The launch that is timed to decide whether to tune. */
  firstTimedLaunch: 4,
  /** A shorter launch is mostly overhead. */
  minimumDuration: 0.015,
  /** Building candidates costs more than it can gain until the launches have taken this long in total. */
  minimumTotalDuration: 20,
  /** Each round measures the neighbors of the previous round's winner. */
  maximumRoundCount: 3,
  /** The first launch of a candidate may include the driver's set-up, so the faster of these counts. */
  screeningSampleCount: 2,
  /** A candidate that is this much slower than the fastest gets no further launch. */
  screeningRatio: 1.15,
  finalSampleCount: 5,
  /** A candidate must take less than this fraction of the current choice's time. */
  winningRatio: 0.985,
};

/** A request to run the next comparable launch on `variant`. */
interface Trial<V> {
  readonly variant: V;
  readonly onMeasured: (duration: number) => void;
}

export class VariantTuner<V extends GpuVariant> {
  /** The fastest variant so far. At first it is the cost model's. */
  variant: V;
  private readonly specification: VariantSpecification;
  private readonly factory: VariantFactory<V>;
  /** Present for a large kernel, whose passes must not run on this thread. */
  private readonly runJob: JobRunner | undefined;
  private readonly limits: DeviceLimits;
  private readonly trials: Trial<V>[] = [];
  /** The layouts that have been built, and the choices that have been tried. */
  private readonly triedKeys = new Set<string>();
  private builds: Promise<unknown>[] = [];
  private launchWaiter: { remainingCount: number; readonly resolve: (command: LaunchCommand) => void } | undefined;
  /** Only launches of this size are compared. */
  private geometry: LaunchCommand["geometry"] | undefined;
  private isFinal: boolean;

  constructor(
    specification: VariantSpecification,
    factory: VariantFactory<V>,
    { type, limits }: DeviceInfo,
    runJob?: JobRunner,
  ) {
    this.runJob = runJob;
    this.specification = specification;
    this.factory = factory;
    this.limits = limits;
    this.variant = factory.createVariant(specification);
    // On a CPU, the candidates' builds would compete with the launches that are being timed.
    this.isFinal = type !== "gpu" || !factory.hasDeviceClock;
    // If tuning fails, the best variant so far stays in use.
    if (!this.isFinal)
      void this.tune()
        .catch(() => {})
        .then(() => (this.isFinal = true));
  }

  selectVariant(command: LaunchCommand): Selection<V> {
    const { variant, isFinal, launchWaiter, geometry } = this;
    const { timer } = command;
    if (isFinal || (geometry && axes.some((axis) => geometry.global[axis] !== command.geometry.global[axis])))
      return { variant, isFinal, timer };
    if (launchWaiter && --launchWaiter.remainingCount <= 0) {
      this.launchWaiter = undefined;
      launchWaiter.resolve(command);
    }
    const trial = this.trials.shift();
    return {
      variant: trial?.variant ?? variant,
      isFinal,
      timer: trial ? createTrialTimer(trial.onMeasured, timer) : timer,
    };
  }

  /** Resolves when the candidates that are being built are ready. */
  async waitForBuilds(): Promise<void> {
    await Promise.all(this.builds);
  }

  /** Only launches advance this coroutine, so it stops when they do. */
  private async tune(): Promise<void> {
    const { geometry } = await this.waitForLaunches(policy.firstTimedLaunch - 1);
    this.geometry = geometry;
    const duration = await this.measure(this.variant);
    if (duration < policy.minimumDuration) return;
    await this.waitForLaunches(policy.minimumTotalDuration / duration - policy.firstTimedLaunch);

    this.markAsTried(this.variant);
    for (let round = 0; round < policy.maximumRoundCount; round++) {
      const candidates = await this.buildCandidates([
        getPlainChoice(this.specification, geometry.local, this.limits),
        ...getNeighborChoices(this.specification, this.factory.getIr(this.variant)),
      ]);
      const winner = candidates.length > 0 ? await this.findFastest([this.variant, ...candidates]) : this.variant;
      if (winner === this.variant) return;
      this.variant = winner;
    }
  }

  private async buildCandidates(choices: readonly ThreadChoice[]): Promise<V[]> {
    const { specification, factory } = this;
    const { factors, analysis } = factory.getIr(this.variant);
    const hasFixedCode = factory.driverContractsFloats && hasContractibleSum(analysis.procedure);
    const builds: Promise<V[]>[] = [];
    this.builds = builds;
    for (const proposal of choices) {
      const choice: ThreadChoice = hasFixedCode
        ? { ...proposal, factors: [factors[0], factors[1]], isPlain: false }
        : proposal;
      if (!this.addKey(JSON.stringify(choice))) continue;
      // The passes may run on this thread, so they get one task for each launch.
      const command = await this.waitForLaunches(1);
      await new Promise((resolve) => setTimeout(resolve));
      const variant = factory.createVariant({
        ...specification,
        coarseningConstraints: { ...specification.coarseningConstraints, choice },
      });
      if (this.runJob) await variant.prepareIr(this.runJob);
      if (!this.markAsTried(variant)) continue;
      builds.push(
        factory.buildInBackground(variant, command).then(
          () => [variant],
          () => [],
        ),
      );
    }
    const candidates = (await Promise.all(builds)).flat();
    this.builds = [];
    return candidates;
  }

  /** Returns false if an equal variant has been tried. */
  private markAsTried(variant: V): boolean {
    const { factors, groupSize, analysis } = this.factory.getIr(variant);
    return this.addKey(`${factors} ${groupSize} ${countInstructions(analysis.procedure.body.instructions)}`);
  }

  private addKey(key: string): boolean {
    return this.triedKeys.size < this.triedKeys.add(key).size;
  }

  /** The first of `variants` is the current choice, which wins a tie. */
  private async findFastest(variants: readonly V[]): Promise<V> {
    const bestTimes = (await this.measureInTurn(variants, policy.screeningSampleCount)).map((times) => at(times, 0));
    const finalists = variants.filter(
      (_, index) => at(bestTimes, index) <= Math.min(...bestTimes) * policy.screeningRatio,
    );
    if (finalists.length === 1) return at(finalists, 0);
    const scores = (await this.measureInTurn(finalists, policy.finalSampleCount)).map(
      (times, index) => at(times, times.length >> 1) * (finalists[index] === variants[0] ? policy.winningRatio : 1),
    );
    return at(finalists, scores.indexOf(Math.min(...scores)));
  }

  /**
   * Returns each variant's times in ascending order. Taking turns cancels a drift of the clock or of the data.
   * Alternate turns are reversed, since the first launch after a wait is slower, and waits may recur with the period of
   * a turn.
   */
  private async measureInTurn(variants: readonly V[], sampleCount: number): Promise<number[][]> {
    const samples = variants.map((variant) => ({ variant, times: [] as Promise<number>[] }));
    for (let turn = 0; turn < sampleCount; turn++)
      for (const { variant, times } of turn % 2 === 0 ? samples : samples.toReversed())
        times.push(this.measure(variant));
    return Promise.all(samples.map(async ({ times }) => (await Promise.all(times)).sort((a, b) => a - b)));
  }

  private measure(variant: V): Promise<number> {
    return new Promise((onMeasured) => this.trials.push({ variant, onMeasured }));
  }

  /** Resolves with the last of the next `count` comparable launches. */
  private waitForLaunches(count: number): Promise<LaunchCommand> {
    return new Promise((resolve) => (this.launchWaiter = { remainingCount: count, resolve }));
  }
}

/** `timer` is the application's own, on a profiling queue. */
function createTrialTimer(onMeasured: (duration: number) => void, timer: LaunchTimer | undefined): LaunchTimer {
  return {
    start: () => timer?.start(),
    stop(deviceDuration) {
      timer?.stop(deviceDuration);
      if (deviceDuration !== undefined) onMeasured(deviceDuration);
    },
    setInstructionSet: (instructionSet) => timer?.setInstructionSet(instructionSet),
  };
}
