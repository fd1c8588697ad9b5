/** The parser for project and launch files: JSON with comments, validated against a schema. */
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { type core, safeParse } from "zod/mini";
import { type FileLocation, getLocationAtOffset, JsonError, type JsonPath } from "./error.ts";
import { formatIssueRule, selectValidationIssue } from "./issues.ts";
import { dialect, parseValue } from "./syntax.ts";

export { type FileLocation, JsonError, type JsonPath } from "./error.ts";
export { maxLength } from "./syntax.ts";

/**
 * Throws `JsonError` at the first error. A schema's custom message, such as "must be odd", is appended to the value's
 * path. A number is returned as its source text if a double would lose information: an integer beyond 2^53, or a macro
 * value under `defines`, where `2.0` differs from `2`.
 */
export function parseJson<T>(text: string, file: string, schema: core.$ZodType<T>): T {
  const result = safeParse(schema, parseValue(stripByteOrderMark(text), file), {
    error: formatIssueRule,
    reportInput: true,
  });
  if (result.success) return result.data;
  const { path, isKey, reason } = selectValidationIssue(result.error.issues);
  throw new JsonError(reason, findJsonLocation(text, file, path, isKey));
}

/** Returns the location of `path` in `text`. For a missing value, returns that of its nearest existing ancestor. */
export function findJsonLocation(text: string, file: string, path: JsonPath, isKey = false): FileLocation {
  const strippedText = stripByteOrderMark(text);
  const root = parseTree(strippedText, [], dialect);
  for (let length = path.length; root && length >= 0; length--) {
    const node = findNodeAtLocation(root, path.slice(0, length));
    if (node) return getLocationAtOffset(file, strippedText, ((isKey && node.parent) || node).offset);
  }
  return getLocationAtOffset(file, strippedText, 0);
}

function stripByteOrderMark(text: string): string {
  return text.replace(/^\ufeff/, "");
}
