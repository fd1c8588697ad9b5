import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  type Case,
  type CaseOptions,
  type CaseResult,
  explainResult,
  getCaseId,
  outcomes,
  runSuite,
  type Selection,
  selectCases,
  toJson,
  toJUnit,
} from "@ndrange/cts";
import { loadPiglitCases } from "@ndrange/cts/piglit";
import "ndrange";
import { formatMilliseconds } from "@ndrange/launch/units";
import table from "text-table";
import { exitCodes, raiseExitCode, UsageError } from "../exit.ts";

export interface CtsFlags
  extends Pick<Selection, "filter" | "shard">,
    Pick<CaseOptions, "instructionSet" | "emulateDouble"> {
  readonly device?: string;
  readonly full?: boolean;
  readonly specialise?: boolean;
  readonly json?: string;
  readonly junit?: string;
  readonly list?: boolean;
  readonly piglit?: string;
  readonly timeout?: number;
}

export async function runCtsCommand(flags: CtsFlags): Promise<void> {
  const cases = chooseCases(flags);
  if (flags.list) return console.log(cases.map(getCaseId).join("\n"));
  for (const file of [flags.json, flags.junit]) if (file !== undefined) checkWritable(file);

  const report = await runSuite({
    cases,
    device: flags.device,
    mode: flags.full ? "full" : "quick",
    specialise: flags.specialise ? "always" : "auto",
    instructionSet: flags.instructionSet,
    emulateDouble: flags.emulateDouble,
    timeout: flags.timeout && flags.timeout * 1000,
    onProgress: printProgress,
  });
  if (flags.json) writeFileSync(flags.json, toJson(report));
  if (flags.junit) writeFileSync(flags.junit, toJUnit(report));
  const { id, name, instructionSet } = report.device;
  const description = instructionSet ? `${name}, ${instructionSet}` : name;
  console.log(`\n${id} (${description}), ${report.mode} mode\n${formatSummaryTable(report.results)}`);
  if (!report.ok) raiseExitCode(exitCodes.failure);
}

function chooseCases({ filter, shard, piglit }: CtsFlags): Case[] {
  const cases = selectCases({ filter, shard, cases: piglit === undefined ? undefined : readPiglit(piglit) });
  if (cases.length === 0)
    throw new UsageError(
      `${filter ? `no case matches ${filter}` : "the shard is empty"}; --list shows the cases' names`,
    );
  return cases;
}

function readPiglit(directory: string): Case[] {
  try {
    return loadPiglitCases(directory);
  } catch (cause) {
    throw new UsageError(`--piglit: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/** Checked up front, so that a long run does not end with an unwritable report. */
function checkWritable(file: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${file} is a directory`);
  try {
    accessSync(existsSync(file) ? file : dirname(file), constants.W_OK);
  } catch (cause) {
    throw new UsageError(`cannot write ${file}: its directory is missing or read-only`, { cause });
  }
}

function printProgress(result: CaseResult, completedCount: number, total: number): void {
  const notes = Object.entries(result.notes).map(([key, value]) => `${key}: ${value}`);
  const position = `${completedCount}/${total}`.padStart(2 * String(total).length + 1);
  const details = [formatMilliseconds(result.milliseconds), ...notes].join(", ");
  console.log(`${position} ${result.outcome.padEnd(4)} ${getCaseId(result)} (${details})`);
  if (result.outcome !== "pass") console.log(explainResult(result).replace(/^/gm, "    "));
}

function formatSummaryTable(results: readonly CaseResult[]): string {
  const createRow = (title: string, areaResults: readonly CaseResult[]): string[] => [
    title,
    ...outcomes.map((outcome) => String(areaResults.filter((result) => result.outcome === outcome).length)),
  ];
  const areas = [...new Set(results.map(({ area }) => area))];
  const rows = areas.map((area) =>
    createRow(
      area,
      results.filter((result) => result.area === area),
    ),
  );
  return table([["", ...outcomes], ...rows, createRow("total", results)], {
    align: ["l", ...outcomes.map(() => "r" as const)],
  });
}
