import { test } from "vitest";
import { getCaseId } from "./case.ts";
import { explainResult, needsAttention } from "./runner/result.ts";
import { type CaseOptions, runCase } from "./runner/run-case.ts";
import { type Selection, selectCases } from "./runner/run-suite.ts";

/** Declares one test for each case. A known failure runs, and is then reported as skipped. */
export function testConformance(options: CaseOptions & Selection = {}): void {
  for (const testCase of selectCases(options)) {
    // Disables Vitest's timeout. `runCase` enforces its own, and can also abort the kernel.
    test(getCaseId(testCase), { timeout: 0 }, async ({ skip }) => {
      const result = await runCase(testCase, options);
      if (needsAttention(result)) throw new Error(explainResult(result));
      if (result.outcome !== "pass") skip(`${result.outcome}: ${explainResult(result)}`);
    });
  }
}
