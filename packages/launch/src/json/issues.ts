/** Formats zod issues. Each message is appended to the value's path, such as "must be a list". */
import leven from "leven";
import type { core } from "zod/mini";
import { formatJsonPath, type JsonPath, quoteJsonValue } from "./error.ts";

export interface ValidationIssue {
  readonly path: JsonPath;
  /** True if the error is in the last key of `path`, not in its value. */
  readonly isKey: boolean;
  readonly reason: string;
}

const typeNames: Readonly<Record<string, string>> = {
  array: "a list",
  tuple: "a list",
  boolean: "true or false",
  int: "a whole number",
  null: "null",
  object: "an object",
  record: "an object",
};

/** An error map for zod. A schema's custom message takes precedence. */
export function formatIssueRule(issue: core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${typeNames[issue.expected] ?? `a ${issue.expected}`}`;
    case "invalid_value":
      return `must be ${formatAlternatives(issue.values.map(quoteJsonValue))}`;
    case "too_small":
      return formatBoundRule(issue.origin, issue.inclusive === false ? "above" : "at least", issue.minimum);
    case "too_big":
      return formatBoundRule(issue.origin, issue.inclusive === false ? "below" : "at most", issue.maximum);
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as core.$ZodObject)._zod.def.shape).filter((key) => key !== "$schema");
      const suggestion = findSimilarName(issue.keys[0] ?? "", known);
      return suggestion ? `did you mean ${quoteJsonValue(suggestion)}?` : `the keys are ${known.join(", ")}`;
    }
    default:
      return "is not valid";
  }
}

/** Selects the issue to report. An unknown key has priority, since a misspelled key also causes a missing-key issue. */
export function selectValidationIssue(issues: readonly core.$ZodIssue[], base: JsonPath = []): ValidationIssue {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as core.$ZodIssue);
  const path = [...base, ...issue.path] as JsonPath;
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const where = path.length > 0 ? ` in ${formatJsonPath(path)}` : "";
    return {
      path: [...path, key],
      isKey: true,
      reason: `unknown key ${quoteJsonValue(key)}${where}; ${issue.message}`,
    };
  }
  if (issue.code === "invalid_key") {
    const parentPath = formatJsonPath(path.slice(0, -1));
    const reason = `the key ${quoteJsonValue(path.at(-1))} in ${parentPath} ${issue.issues[0]?.message}`;
    return { path, isKey: true, reason };
  }
  if (issue.input === undefined) return { path, isKey: false, reason: `${formatJsonPath(path)} is missing` };

  let rule = issue.message;
  if (issue.code === "invalid_union" && issue.errors.length > 0) {
    // Among the union branches that match the value's type, report the one with the lowest error score.
    const [closestBranch] = issue.errors
      .filter((form) => !isOtherType(form))
      .sort((a, b) => scoreIssues(a) - scoreIssues(b));
    if (closestBranch) return selectValidationIssue(closestBranch, path);
    const forms = issue.errors.flatMap(describeAlternatives);
    if (rule === "is not valid") rule = `must be ${formatAlternatives([...new Set(forms)])}`;
  }
  return { path, isKey: false, reason: `${formatJsonPath(path)} ${rule}, but is ${quoteJsonValue(issue.input)}` };
}

function isOtherType([issue]: readonly core.$ZodIssue[]): boolean {
  if (!issue || issue.path.length > 0) return false;
  if (issue.code === "invalid_union") return issue.errors.every(isOtherType);
  return issue.code === "invalid_value" || (issue.code === "invalid_type" && issue.expected !== "int");
}

function describeAlternatives([issue]: readonly core.$ZodIssue[]): string[] {
  return issue?.code === "invalid_union"
    ? issue.errors.flatMap(describeAlternatives)
    : [issue?.message.replace("must be ", "") ?? ""];
}

/** An unknown key has ten times the weight of any other issue. */
function scoreIssues(issues: readonly core.$ZodIssue[]): number {
  return issues.reduce((sum, issue) => sum + (issue.code === "unrecognized_keys" ? 10 * issue.keys.length : 1), 0);
}

function formatBoundRule(origin: string, relation: string, bound: number | bigint): string {
  if (origin !== "array" && origin !== "string") return `must be ${relation} ${bound}`;
  return `must have ${relation} ${bound} ${origin === "array" ? "item" : "character"}${bound === 1 ? "" : "s"}`;
}

function formatAlternatives(choices: readonly string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices);
}

/**
 * Returns the entry of `known` that is within a small edit distance of `name`, or is a substring or superstring of it.
 */
export function findSimilarName(name: string, known: readonly string[]): string | undefined {
  const normalized = name.slice(0, 100).toLowerCase();
  const ranked = known.map((each) => ({ each, distance: leven(normalized, each.toLowerCase()) }));
  return ranked
    .sort((a, b) => a.distance - b.distance)
    .find(({ each, distance }) => {
      const [shorter = "", longer = ""] = [normalized, each.toLowerCase()].sort((a, b) => a.length - b.length);
      return distance <= Math.ceil(normalized.length / 3) || (shorter.length >= 3 && longer.includes(shorter));
    })?.each;
}
