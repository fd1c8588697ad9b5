import { createContext } from "@ndrange/core";
import { createAllCases } from "../areas/index.ts";
import { type Case, getCaseId } from "../case.ts";
import { type CaseResult, countOutcomes, needsAttention, type Report } from "./result.ts";
import { type CaseOptions, runCase } from "./run-case.ts";

export interface Selection {
  /** By default the whole suite. */
  readonly cases?: readonly Case[];
  /** Keeps the cases whose `area/name` matches. */
  readonly filter?: RegExp;
  /** Of those, keeps every `count`th case, starting at `index`. */
  readonly shard?: { readonly index: number; readonly count: number };
}

export interface SuiteOptions extends CaseOptions, Selection {
  /** Called after each case. */
  onProgress?(result: CaseResult, done: number, total: number): void;
}

export function selectCases({ cases = createAllCases(), filter = /^/, shard }: Selection = {}): Case[] {
  const matching = cases.filter((testCase) => getCaseId(testCase).search(filter) >= 0);
  return shard ? matching.filter((_, position) => position % shard.count === shard.index) : matching;
}

/** Rejects if the device does not exist or no case is selected, so that neither is mistaken for success. */
export async function runSuite(options: SuiteOptions = {}): Promise<Report> {
  const { mode = "quick", onProgress } = options;
  const cases = selectCases(options);
  if (cases.length === 0) throw new RangeError("runSuite: no case is selected");
  const probe = await createContext({ device: options.device, instructionSet: options.instructionSet });
  const { device, instructionSet } = probe;
  probe.release();

  const results: CaseResult[] = [];
  for (const testCase of cases) {
    const result = await runCase(testCase, { ...options, device }).catch((error) =>
      createSetupFailure(testCase, error),
    );
    results.push(result);
    onProgress?.(result, results.length, cases.length);
  }
  const { id, name, type } = device;
  const ok = !results.some(needsAttention);
  return {
    device: { id, name, type, ...(instructionSet && { instructionSet }) },
    mode,
    ok,
    counts: countOutcomes(results),
    results,
  };
}

/** Reports a context creation error as a failed case, so that losing the device mid-run keeps the earlier results. */
function createSetupFailure({ area, name }: Case, error: unknown): CaseResult {
  return { area, name, outcome: "fail", message: `no context could be made: ${error}`, milliseconds: 0, notes: {} };
}
