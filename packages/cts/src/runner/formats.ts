import XmlBuilder from "fast-xml-builder";
import { type CaseResult, countOutcomes, explainResult, needsAttention, type Report } from "./result.ts";

/** Serializes infinity and NaN, which JSON lacks, as strings. A measured error may be either. */
export function toJson(report: Report): string {
  const replaceNonFinite = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  return `${JSON.stringify(report, replaceNonFinite, 2)}\n`;
}

/** One suite for each area. JUnit has no known failures, so they appear as skipped, with their reason. */
export function toJUnit({ device, results }: Report): string {
  const areas = [...new Set(results.map(({ area }) => area))];
  const testsuite = areas.map((area) => {
    const areaResults = results.filter((result) => result.area === area);
    return {
      "@_name": area,
      ...computeTotals(areaResults),
      testcase: areaResults.map((result) => createTestCaseElement(result, device.id)),
    };
  });
  const builder = new XmlBuilder({ ignoreAttributes: false, format: true, suppressEmptyNode: true });
  const xml: string = builder.build({ testsuites: { "@_name": device.name, ...computeTotals(results), testsuite } });
  // XML has no way to write most control characters.
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml.replace(/(?![\t\n\r])\p{Cc}/gu, "\ufffd")}`;
}

function computeTotals(results: readonly CaseResult[]): object {
  const counts = countOutcomes(results);
  return {
    "@_tests": results.length,
    "@_failures": results.filter(needsAttention).length,
    "@_skipped": counts.skip + counts["known-failure"],
    "@_time": results.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / 1000,
  };
}

function createTestCaseElement(result: CaseResult, device: string): object {
  const property = Object.entries(result.notes).map(([name, value]) => ({ "@_name": name, "@_value": value }));
  const detail = { "@_message": `${result.outcome}: ${explainResult(result)}` };
  return {
    "@_classname": `${device}.${result.area}`,
    "@_name": result.name,
    "@_time": result.milliseconds / 1000,
    ...(property.length > 0 && { properties: { property } }),
    ...(result.outcome !== "pass" && { [needsAttention(result) ? "failure" : "skipped"]: detail }),
  };
}
