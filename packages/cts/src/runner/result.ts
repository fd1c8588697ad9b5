import type { Measurement, Mode } from "../case.ts";

export const outcomes = ["pass", "fail", "skip", "known-failure", "unexpected-pass"] as const;

export type Outcome = (typeof outcomes)[number];

export interface CaseResult {
  readonly area: string;
  readonly name: string;
  readonly outcome: Outcome;
  /** Why the case failed or was skipped. */
  readonly message?: string;
  /** The declared reason, if the case is a known failure on this device. */
  readonly reason?: string;
  readonly milliseconds: number;
  readonly notes: Readonly<Record<string, Measurement>>;
}

export interface Report {
  readonly device: {
    readonly id: string;
    readonly name: string;
    readonly type: string;
    readonly instructionSet?: string;
  };
  readonly mode: Mode;
  /** True if no result is a failure or an unexpected pass. */
  readonly ok: boolean;
  readonly counts: Readonly<Record<Outcome, number>>;
  readonly results: readonly CaseResult[];
}

/** Includes unexpected passes, so that stale known-failure entries get removed. */
export function needsAttention({ outcome }: CaseResult): boolean {
  return outcome === "fail" || outcome === "unexpected-pass";
}

export function explainResult({ outcome, message = "", reason }: CaseResult): string {
  if (outcome === "unexpected-pass") return `it passes, but is declared to fail: ${reason}`;
  return outcome === "known-failure" ? `${reason} (${message})` : message;
}

export function countOutcomes(results: readonly CaseResult[]): Record<Outcome, number> {
  const counts = { pass: 0, fail: 0, skip: 0, "known-failure": 0, "unexpected-pass": 0 };
  for (const { outcome } of results) counts[outcome]++;
  return counts;
}
