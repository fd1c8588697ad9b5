import { type Case, type CaseResult, createAllCases, explainResult, getCaseId, type Mode, runCase } from "@ndrange/cts";

const cases = new Map(createAllCases().map((testCase) => [getCaseId(testCase), testCase]));

export function listCases(): Pick<Case, "area" | "name">[] {
  return [...cases.values()].map(({ area, name }) => ({ area, name }));
}

export async function runOneCase(id: string, device: string, mode: Mode): Promise<CaseResult> {
  const testCase = cases.get(id);
  if (!testCase) throw new Error(`The suite has no case ${id}.`);
  const result = await runCase(testCase, { device, mode });
  return { ...result, message: explainResult(result) };
}
