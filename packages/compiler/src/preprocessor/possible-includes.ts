import { isAbsolute } from "../source/paths.ts";
import { SourceFile } from "../source/source-file.ts";
import { type HeaderName, HeaderSearch, readHeaderName } from "./includes.ts";
import { Lexer } from "./lexer.ts";
import type { IncludeOptions } from "./options.ts";

/**
 * Calls `readFile` for every header that `files` name literally, transitively and regardless of conditionals. Absolute
 * names and names that come from a macro are not followed.
 */
export function visitPossibleIncludes(files: readonly SourceFile[], options: IncludeOptions): void {
  const search = new HeaderSearch(options);
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  for (const [includer, text] of texts) {
    for (const name of scanHeaderNames(new SourceFile(includer, text))) {
      // `#include_next` may resolve to a header in any of the `-I` directories.
      const later = (options.includePaths ?? []).map((_, index) => name.isNext && search.findNext(name, index - 1));
      for (const header of [search.find(name, includer), ...later]) {
        if (header) texts.set(header.path, header.text);
      }
    }
  }
}

function* scanHeaderNames(file: SourceFile): Generator<HeaderName & { readonly isNext: boolean }> {
  const lexer = new Lexer(file);
  for (let token = lexer.readToken(); token.kind !== "end"; token = lexer.skipToDirective()) {
    if (token.text !== "#") continue;
    const words = lexer.readRestOfLine();
    for (const [index, { text }] of words.entries()) {
      const start = text.startsWith("__has_include")
        ? index + 2
        : index === 0 && /^include(_next)?$/.test(text)
          ? 1
          : 0;
      const name = start > 0 && readHeaderName(words.slice(start));
      if (name && !isAbsolute(name.path)) yield { ...name, isNext: text.endsWith("include_next") };
    }
  }
}
