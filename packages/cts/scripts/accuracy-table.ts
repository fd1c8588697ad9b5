/**
 * Rewrites the tables of docs/accuracy.md from reports of `ndrange cts --full --json FILE`. Each report is a column.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { markdownTable } from "markdown-table";
import type { CaseResult, Report } from "../src/runner/result.ts";

interface Column {
  readonly title: string;
  readonly results: ReadonlyMap<string, CaseResult>;
}

const pageUrl = new URL("../../../docs/accuracy.md", import.meta.url);

/** Matches a table and the comment before it that names its group of cases, such as `<!-- float -->`. */
const markedTable = /^<!-- (\w+) -->\n(?:\|.*\n)*/gm;

function readColumn(argument: string): Column {
  const [, title, file] = /^(.+?)=(.+)$/.exec(argument) ?? [];
  if (!title || !file) throw new Error(`"${argument}" should be TITLE=REPORT.json`);
  const { mode, results }: Report = JSON.parse(readFileSync(file, "utf8"));
  if (mode !== "full") throw new Error(`${file} is not the report of a run with --full`);
  const measured = results.filter(({ area, outcome }) => area === "math_brute_force" && outcome !== "skip");
  return { title, results: new Map(measured.map((result) => [result.name, result])) };
}

function formatCell(result: CaseResult): string {
  const { worstError = "no result" } = result.notes;
  const errorText = typeof worstError === "number" && worstError !== 0 ? worstError.toFixed(2) : String(worstError);
  return result.outcome === "pass" ? errorText : `${errorText} (fails)`;
}

/** Keeps the existing columns, and replaces those whose title matches one of `columns`. */
function rewriteTable(group: string, oldTable: string, columns: readonly Column[]): string {
  const [header = ["Function", "Bound"], , ...body] = oldTable
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((text) => text.trim()),
    );
  const rows = new Map(body.map((row) => [row[0], row]));
  for (const { title, results } of columns) {
    for (const [id, result] of results) {
      if (!id.startsWith(`${group}/`)) continue;
      if (!header.includes(title)) header.push(title);
      const name = `\`${id.slice(group.length + 1)}\``;
      const row = rows.get(name) ?? [name];
      row[1] = String(result.notes.bound ?? row[1] ?? "");
      row[header.indexOf(title)] = formatCell(result);
      rows.set(name, row);
    }
  }
  const align = header.map((_, index) => (index === 0 ? "l" : "r"));
  return `<!-- ${group} -->\n${markdownTable([header, ...rows.values()], { align })}\n`;
}

const columns = process.argv.slice(2).map(readColumn);
if (columns.length === 0) throw new Error("usage: accuracy-table.ts TITLE=REPORT.json...");
const text = readFileSync(pageUrl, "utf8").replaceAll("\r", "");
writeFileSync(
  pageUrl,
  text.replace(markedTable, (table, group: string) => rewriteTable(group, table, columns)),
);
