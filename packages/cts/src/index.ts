export { createAllCases } from "./areas/index.ts";
export * from "./case.ts";
export { type KnownFailure, knownFailures } from "./known-failures.ts";
export { toJson, toJUnit } from "./runner/formats.ts";
export { type CaseResult, explainResult, type Outcome, outcomes, type Report } from "./runner/result.ts";
export { type CaseOptions, runCase } from "./runner/run-case.ts";
export { runSuite, type Selection, type SuiteOptions, selectCases } from "./runner/run-suite.ts";
