/** Embeds library/ in src/library/units.generated.ts, with an index from each name to the files that define it. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { LibraryUnit } from "../src/library/unit.ts";

const root = new URL("../library/", import.meta.url);
const output = new URL("../src/library/units.generated.ts", import.meta.url);

const typesPragma = /^#pragma types (.+)$/gm;
/** Matches a function or table definition that starts in the first column. */
const definitionPattern = /^\w[\w *]*?(\w+)(?:\(|\[| =)/gm;
const helperNamePattern = /\b__\w+/g;

/** Strips comments and indentation to reduce the bundle size. Line numbers are preserved for error messages. */
function readMinifiedSource(path: string): string {
  return readFileSync(new URL(path, root), "utf8")
    .replaceAll("\r", "")
    .replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) => comment.replace(/.+/g, ""))
    .replace(/^ +/gm, " ");
}

const paths = readdirSync(root, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .sort();
const sources = paths.filter((path) => path.endsWith(".cl")).map((path) => ({ path, text: readMinifiedSource(path) }));
const headers = paths.filter((path) => path.endsWith(".h")).map((path) => [path, readMinifiedSource(path)]);

const index = new Map<string, number[]>();
for (const [position, { text }] of sources.entries()) {
  for (const name of new Set(Array.from(text.matchAll(definitionPattern), ([, name = ""]) => name))) {
    index.set(name, [...(index.get(name) ?? []), position]);
  }
}

const units = sources.map(({ path, text }, position): LibraryUnit => {
  const isDefinedElsewhere = (name: string) => index.get(name)?.some((other) => other !== position);
  return {
    path,
    text: text.replace(typesPragma, ""),
    types: [...text.matchAll(typesPragma)].flatMap(([, names = ""]) => names.trim().split(/ +/)),
    needs: [...new Set(text.match(helperNamePattern))].filter(isDefinedElsewhere),
  };
});

writeFileSync(
  output,
  `// Written by scripts/embed-library.ts.
import type { LibraryUnit } from "./unit.ts";

export const units: readonly LibraryUnit[] = ${JSON.stringify(units)};
export const unitsByName: Readonly<Record<string, readonly number[]>> = ${JSON.stringify(Object.fromEntries(index))};
export const headers: Readonly<Record<string, string>> = ${JSON.stringify(Object.fromEntries(headers))};
`,
);
