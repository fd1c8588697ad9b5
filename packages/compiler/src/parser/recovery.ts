/** Look-ahead that recognizes common syntax errors, so that each is reported once and by its cause. */
import { findNearestName } from "../source/spelling.ts";
import type { Cursor } from "./cursor.ts";
import { startsType } from "./specifiers.ts";
import { getIndentation } from "./unclosed-braces.ts";

/** Bounds each look-ahead, which keeps parsing linear. */
const MAX_LOOKAHEAD = 1024;

/** True inside a `{` that has no `}`, at a token that evidently begins the next file-scope declaration. */
export function endsUnclosedBraces(cursor: Cursor): boolean {
  if (cursor.unmatchedBraceIndex === undefined || !startsType(cursor)) return false;
  if (getIndentation(cursor.token) === 0 && cursor.hasIndentedUnclosedBody()) return true;
  for (let distance = 1; distance < MAX_LOOKAHEAD; distance++) {
    const { text } = cursor.peek(distance);
    if (text === "{") return cursor.peek(distance - 1).text === ")";
    if (text === ";" || text === "=") break;
  }
  return false;
}

/** Replaces an undeclared name with a similar keyword, if only the keyword can precede the tokens that follow. */
export function correctStatementKeyword(cursor: Cursor, keywords: readonly string[]): void {
  const { text } = cursor.token;
  if (!cursor.isName() || cursor.scopes.classifyName(text) !== "undeclared") return;
  const keyword = findNearestName(text, keywords);
  if (keyword && requiresKeyword(cursor, keyword)) cursor.correctToKeyword(keyword, "keyword");
}

function requiresKeyword(cursor: Cursor, keyword: string): boolean {
  const next = cursor.peek(1);
  if (keyword === "else") return next.text === "{" || next.text === "if";
  if (keyword === "return" || keyword === "case") return next.kind === "number";
  if (next.text !== "(") return false;
  for (let distance = 2, depth = 1; distance < MAX_LOOKAHEAD; distance++) {
    const { text } = cursor.peek(distance);
    if (text === "(" || text === "{") depth++;
    else if (text === ";" && depth === 1) return keyword === "for";
    else if ((text === ")" || text === "}") && --depth === 0) {
      const after = cursor.peek(distance + 1);
      return keyword !== "for" && (after.text === "{" || after.kind === "identifier");
    }
  }
  return false;
}

/** True after `return` if the next token cannot begin its value, and is on another line or ends the block. */
export function endsReturnStatement(cursor: Cursor): boolean {
  if (cursor.isAt(";") || cursor.isAt("}") || cursor.isAtEnd()) return true;
  if (cursor.isOnSameLine()) return false;
  return (
    /^(?:\{|if|else|while|do|for|switch|case|default|goto|break|continue|return)$/.test(cursor.token.text) ||
    startsType(cursor)
  );
}
