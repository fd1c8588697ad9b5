import type { Launch } from "../launch.ts";
import { CandidateRunner } from "./candidate-runner.ts";
import type { TuneOptions } from "./options.ts";
import { planSweep } from "./plan.ts";
import type { Progress, Timed, Trial, TuneResult } from "./results.ts";
import { sleep } from "./sleep.ts";

/** The fastest candidates are timed again round-robin, so that transient machine load does not decide the ranking. */
const finalStage = { candidates: 6, maxSlowdown: 1.5, rounds: 2 };

/**
 * Tries each candidate of `launch.tune`, or the common group sizes if there is no sweep. Throws as `runLaunch` does for
 * an invalid launch or sweep, and if no candidate builds.
 */
export async function tune(launch: Launch, options: TuneOptions): Promise<TuneResult> {
  const { signal, onProgress } = options;
  const { start, values, candidates } = await planSweep(launch, options);
  const runner = new CandidateRunner(launch, values, options);
  const trials: Trial[] = [];
  const rankTrials = (): Timed[] => trials.filter((trial) => trial.status === "timed").sort((a, b) => a.time - b.time);

  async function runStage<T>(
    stage: Progress["stage"],
    items: readonly T[],
    step: (item: T) => Promise<void>,
  ): Promise<void> {
    for (const [done, item] of items.entries()) {
      onProgress?.({ stage, done, total: items.length, best: rankTrials()[0] });
      await sleep();
      if (signal?.aborted || runner.isBusy) return;
      await step(item);
    }
    if (items.length > 0) onProgress?.({ stage, done: items.length, total: items.length, best: rankTrials()[0] });
  }

  await runStage("sweep", candidates, async ({ sizeError, ...settings }) => {
    const trial = sizeError
      ? ({ ...settings, status: "pruned", reason: sizeError } as const)
      : await runner.evaluateCandidate(settings);
    if (trial.status !== "timeout" || !signal?.aborted) trials.push(trial);
  });

  const [fastest] = rankTrials();
  const nearFastest = rankTrials().filter(({ time }) => time <= finalStage.maxSlowdown * (fastest?.time ?? 0));
  // The earliest was timed while the runtime itself was still cold.
  const earliest = trials.filter(({ status }) => status === "timed").slice(0, 1);
  const finalists = [...new Set([...nearFastest.slice(0, finalStage.candidates), ...earliest])];
  const schedule = finalists.length > 1 ? Array.from({ length: finalStage.rounds }, () => finalists).flat() : [];
  await runStage(
    "final",
    schedule.map((trial) => trials.indexOf(trial)),
    async (index) => {
      const trial = trials[index];
      if (trial?.status === "timed") trials[index] = await runner.retimeCandidate(trial);
    },
  );

  const { checkedAgainst } = runner.verifier;
  const ranked = rankTrials();
  // Two candidates with the same outputs differ from the reference in the same way.
  const mismatches = trials.flatMap((trial) => (trial.status === "wrong" ? trial.reason : []));
  const hasCompetingOutput = mismatches.some(
    (mismatch) => mismatches.filter((other) => other === mismatch).length >= ranked.length,
  );
  const isReferenceAmbiguous = checkedAgainst === "reference" && hasCompetingOutput;
  return {
    device: start.device,
    kernel: start.launch.kernel ?? "",
    includedFiles: start.includedFiles,
    args: (runner.first ?? start).args.map((argument, index) => ({
      ...argument,
      isInferred: start.args[index]?.isInferred ?? true,
    })),
    checkedAgainst,
    reference: checkedAgainst === "reference" ? runner.first?.settings : undefined,
    best: isReferenceAmbiguous ? undefined : ranked[0],
    ranked,
    rejected: trials.filter((trial) => trial.status !== "timed"),
    total: candidates.length,
    stopped: signal?.aborted ? "aborted" : runner.isBusy ? "device-busy" : undefined,
  };
}
