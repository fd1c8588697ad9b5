import { type Context, type ContextOptions, createContext, type Device, type Layer } from "@ndrange/core";
import { type Case, getCaseId, type Measurement, type Mode, Skip } from "../case.ts";
import { type KnownFailure, knownFailures } from "../known-failures.ts";
import type { CaseResult } from "./result.ts";

export interface CaseOptions {
  /** An adapter's name, or one of `getDevices()`. By default a hardware GPU, else the CPU. */
  readonly device?: string | Device;
  /** By default "quick". */
  readonly mode?: Mode;
  /** "always" applies the optimizations of large launches to small ones. */
  readonly specialise?: ContextOptions["specialise"];
  /** For `cpu`. With a native set, every launch runs native code. */
  readonly instructionSet?: ContextOptions["instructionSet"];
  /** Also runs the cases that need `cl_khr_fp64` on a device that has `double` in software. */
  readonly emulateDouble?: boolean;
  /** The timeout for each case, in milliseconds. Defaults to two minutes, or thirty in full mode. */
  readonly timeout?: number;
  /** By default those of ndrange's own adapters. */
  readonly knownFailures?: readonly KnownFailure[];
}

type Verdict = Pick<CaseResult, "outcome" | "message" | "reason">;

const defaultTimeouts = { quick: 120_000, full: 1_800_000 } as const;

/** Runs `testCase` in a new context, to isolate it from other cases. */
export async function runCase(testCase: Case, options: CaseOptions = {}): Promise<CaseResult> {
  const { mode = "quick", timeout = defaultTimeouts[mode] } = options;
  const start = performance.now();
  const notes: Record<string, Measurement> = {};
  const note = (key: string, value: Measurement): void => {
    notes[key] = value;
  };
  const abortController = new AbortController();
  const context = await createContext({
    device: options.device,
    specialise: options.specialise,
    instructionSet: options.instructionSet,
    emulateDouble: options.emulateDouble,
    layers: [createAbortLayer(abortController.signal)],
  });
  const reason = findKnownFailureReason(testCase, context.device, options.knownFailures ?? knownFailures);
  const executeCase = async (): Promise<void> => {
    await skipUnlessSupported(context, testCase.requires ?? []);
    await testCase.run({ context, mode, note });
  };
  const verdict = await classifyOutcome(enforceTimeout(executeCase(), timeout), reason);
  abortController.abort();
  context.release();
  const { area, name } = testCase;
  return { area, name, ...verdict, milliseconds: Math.round(performance.now() - start), notes: { ...notes } };
}

async function classifyOutcome(execution: Promise<void>, reason: string | undefined): Promise<Verdict> {
  try {
    await execution;
    return reason === undefined ? { outcome: "pass" } : { outcome: "unexpected-pass", reason };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (error instanceof Skip) return { outcome: "skip", message };
    return reason === undefined ? { outcome: "fail", message } : { outcome: "known-failure", message, reason };
  }
}

function findKnownFailureReason(
  testCase: Case,
  { id, name }: Device,
  declared: readonly KnownFailure[],
): string | undefined {
  return declared.find(
    ({ device, deviceName = /^/, cases }) =>
      device === id && name.search(deviceName) >= 0 && getCaseId(testCase).search(cases) >= 0,
  )?.reason;
}

/** Names that are not device extensions are probed through the compiler, which defines a macro for each feature. */
async function skipUnlessSupported(context: Context, names: readonly string[]): Promise<void> {
  const macros = names.filter((name) => !context.device.extensions.includes(name));
  if (macros.length === 0) return;
  const probes = macros.map((macro) => `#ifdef ${macro}\nkernel void has_${macro}() {}\n#endif\n`);
  const { kernelNames } = await context.buildProgram(probes.join(""), { options: "-cl-std=CL3.0" });
  const missing = macros.filter((macro) => !kernelNames.includes(`has_${macro}`));
  if (missing.length > 0) throw new Skip(`needs ${missing.join(" and ")}`);
}

function enforceTimeout(work: Promise<void>, milliseconds: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`timed out after ${milliseconds} ms`)), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Adds `signal` to every launch, to abort kernels that a case leaves running, on devices that support it. */
function createAbortLayer(signal: AbortSignal): Layer {
  return {
    intercept: (next) => ({ launch: (queue, kernel, options) => next.launch(queue, kernel, { signal, ...options }) }),
  };
}
