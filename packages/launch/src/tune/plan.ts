import { type KernelParameter, NDRangeError } from "ndrange";
import type { Argument, Launch } from "../launch.ts";
import type { RunStart } from "../results.ts";
import { type Candidate, enumerateCandidates, enumerateMacroCombinations } from "./candidates.ts";
import { checkSweepNames, getParameterNames, pickArguments } from "./inputs.ts";
import type { TuneOptions } from "./options.ts";
import { sleep } from "./sleep.ts";

export interface SweepPlan {
  readonly start: RunStart;
  /** Every by-value argument, specified or inferred. */
  readonly values: Readonly<Record<string, Argument>>;
  /** The first that runs is the reference. */
  readonly candidates: readonly Candidate[];
}

/** Maximum number of macro sets probed for one whose inferred group size is in the sweep. */
const maxPairingAttempts = 16;

/** Plans from the launch inferred with the first macro set that builds. Throws the first build error if none builds. */
export async function planSweep(launch: Launch, options: TuneOptions): Promise<SweepPlan> {
  function createSweepPlan(start: RunStart, parameters: readonly KernelParameter[]): SweepPlan {
    checkSweepNames(launch.tune ?? {}, parameters);
    const values = pickArguments(start.launch, getParameterNames(parameters, ["value"]));
    const numbers = Object.entries(values).filter((entry): entry is [string, number] => typeof entry[1] === "number");
    const names = new Map([...numbers, ...Object.entries({ ...options.macros, ...launch.defines })]);
    return {
      start,
      values,
      candidates: enumerateCandidates(launch, start.launch, names, options.context.device.limits),
    };
  }

  let failure: unknown;
  for (const defines of enumerateMacroCombinations(launch)) {
    const plan = await probeLaunch(launch, defines, options, createSweepPlan);
    if (!(plan instanceof NDRangeError))
      return { ...plan, candidates: await moveInferredPairFirst(launch, plan, options) };
    failure ??= plan;
    if (options.signal?.aborted) break;
  }
  throw failure;
}

/**
 * Most pairs in the cross product of tile and group sizes are mismatched, and a GPU runs those without an error. A pair
 * that inference would choose is a safer reference.
 */
async function moveInferredPairFirst(
  launch: Launch,
  plan: SweepPlan,
  options: TuneOptions,
): Promise<readonly Candidate[]> {
  const { candidates } = plan;
  const macroSets = [...new Set(candidates.map(({ defines }) => defines))];
  const isCrossed = macroSets.length > 1 && macroSets.length < candidates.length;
  if (!isCrossed || launch.local || !plan.start.launch.local) return candidates;
  for (const defines of macroSets.slice(0, maxPairingAttempts)) {
    const inferred = await probeLaunch(launch, defines, options, (start) => String(start.launch.local));
    const pair = candidates.find((each) => each.defines === defines && String(each.local) === inferred);
    if (pair) return [pair, ...candidates.filter((each) => each !== pair)];
    if (options.signal?.aborted) break;
  }
  return candidates;
}

/**
 * Starts a run and cancels it before the launch. `read` is called inside the run, so that its errors get a location in
 * the launch file. Returns a build error instead of throwing it.
 */
async function probeLaunch<T>(
  launch: Launch,
  defines: Launch["defines"],
  options: TuneOptions,
  read: (start: RunStart, parameters: readonly KernelParameter[]) => T,
): Promise<T | NDRangeError> {
  let parameters: readonly KernelParameter[] = [];
  let found: T | undefined;
  await sleep();
  const run = options.run(
    { ...launch, defines: { ...launch.defines, ...defines } },
    {
      context: options.context,
      amendArguments(args, declared): Launch["args"] {
        parameters = declared;
        return options.amendArguments?.(args, declared) ?? args;
      },
      onStart(start): void {
        found = read(start, parameters);
        throw new Error("a probe launches nothing");
      },
    },
  );
  const error: unknown = await run.catch((thrown) => thrown);
  if (found !== undefined) return found;
  if (error instanceof NDRangeError) return error;
  throw error;
}
