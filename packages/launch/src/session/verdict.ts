import type { RunOutcome } from "./messages.ts";

export type Verdict = "bugs" | "failed" | "unexpected" | "devices-differ" | "devices-agree" | "expected" | "finished";

/** Returns the most severe verdict that applies. */
export function getVerdict({ runs, errors, comparisons }: RunOutcome): Verdict {
  if (runs.some(({ findings }) => findings.some(({ isBug }) => isBug))) return "bugs";
  if (errors.length > 0 || runs.some(({ failure }) => failure)) return "failed";
  const checks = runs.flatMap(({ memory }) => memory).flatMap(({ check }) => check ?? []);
  if (checks.some(({ difference }) => difference)) return "unexpected";
  if (comparisons.some(({ difference }) => difference)) return "devices-differ";
  if (comparisons.length > 0 && !comparisons.some(({ isTruncated }) => isTruncated)) return "devices-agree";
  return checks.length > 0 ? "expected" : "finished";
}
