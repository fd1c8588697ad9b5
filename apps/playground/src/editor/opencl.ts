import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { getKeywords } from "@ndrange/compiler/editor";

const typeName = /^(?:(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)?|void|bool|\w+_t)$/;
const toLookupTable = (words: Iterable<string>): Record<string, true> =>
  Object.fromEntries(Array.from(words, (word) => [word, true]));

const parser = clike({
  name: "opencl",
  keywords: toLookupTable(getKeywords().keys()),
  blockKeywords: toLookupTable(["case", "do", "else", "for", "if", "switch", "while", "struct"]),
  hooks: {
    "#": (stream: { match(pattern: RegExp): unknown }) => Boolean(stream.match(/^\s*\w+/)) && "meta",
  },
});

/** Highlights identifiers lexically. Semantic information comes from the server's hover. */
const language = StreamLanguage.define({
  ...parser,
  token(stream, state) {
    const style = parser.token(stream, state);
    if (style !== "variable" && style !== "keyword") return style;
    const word = stream.current();
    if (typeName.test(word)) return "typeName";
    if (style === "keyword") return style;
    if (/^(?:[A-Z][A-Z\d_]+|true|false)$/.test(word)) return "atom";
    return stream.match(/^\s*\(/, false) ? "variableName.function" : style;
  },
});

const highlightStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: tags.function(tags.variableName), color: "var(--function)" },
  { tag: [tags.number, tags.atom], color: "var(--constant)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.comment, color: "var(--comment)" },
]);

export const opencl: Extension = [language, syntaxHighlighting(highlightStyle)];
