import { globSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { marked } from "marked";

export const root = resolve(import.meta.dirname, "../../..");

/** Paths relative to `root`. Hidden directories, such as caches, are excluded. */
export const findPages = (...globs) =>
  globSync(globs, { cwd: root, exclude: ["**/node_modules", "**/dist"] }).toSorted();

/** A page's Markdown tokens in reading order, nested ones too. */
export function readMarkdownTokens(page) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(join(root, page), "utf8")), (token) => {
    if (token.type !== "space") tokens.push(token);
  });
  return tokens;
}
