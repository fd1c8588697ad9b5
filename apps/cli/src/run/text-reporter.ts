import type { Comparison, MemoryResult, RunResult } from "@ndrange/launch";
import { toMemoryArgument } from "@ndrange/launch/node/run";
import { describeLostOutput, getLengthOffers } from "@ndrange/launch/session";
import { formatMilliseconds } from "@ndrange/launch/units";
import { NDRangeError } from "ndrange";
import table from "text-table";
import { printDiagnostics } from "../diagnostics.ts";
import { toDiagnostic } from "../findings.ts";
import { formatDifference, summarizeMemory } from "../format.ts";
import type { Reporter } from "./reporter.ts";

export function createTextReporter(): Reporter {
  let runCount = 0;
  let hasPrinted = false;
  return {
    onStart({ device, launch, args, buildLog = "" }): void {
      const localText = launch.local?.join(" x ") ?? "chosen by the device";
      const sizes = `global ${launch.global?.join(" x ")}, local ${localText}`;
      process.stderr.write(buildLog);
      console.log(`${runCount > 0 ? "\n" : ""}${launch.kernel} on ${device.id} (${device.name}): ${sizes}`);
      hasPrinted = false;
      if (runCount++ > 0) return;
      printSection(
        "Arguments",
        args.map(({ name, typeName, description, isInferred }) => [
          name,
          typeName,
          description + (isInferred ? "" : " (given)"),
        ]),
      );
      for (const { name, reach, assumedLength, overrun } of device.id === "check" ? [] : args) {
        if (!reach || assumedLength || overrun) continue;
        const problem = `${name} may be too short, as the kernel can index it up to ${reach - 1}`;
        console.error(`ndrange: warning: ${problem}; --device check tells for sure`);
      }
    },
    onPrint(text): void {
      process.stdout.write(hasPrinted ? text : `\nOutput\n${text}`);
      hasPrinted = true;
    },
    onResult(run, repeat): void {
      printDiagnostics(run.findings.map(toDiagnostic));
      if (!run.failure) printResults(run, repeat);
      else if (run.failure.code !== "KERNEL_FAULT") console.error(`ndrange: ${run.failure.message}`);
      const lostOutput = ["ABORTED", "TIMEOUT"].includes(run.failure?.code ?? "") && describeLostOutput(run);
      if (lostOutput) console.error(`ndrange: ${lostOutput}`);
      printLengthOffers(run);
    },
    onCompared(comparisons): void {
      printSection(
        "Comparison",
        comparisons.flatMap((each) => labelRows(each.name, describeComparison(each))),
      );
    },
    onSaved: (paths) =>
      printSection(
        "Saved",
        paths.map((path) => [path]),
      ),
    onError(error, device): void {
      if (device) console.error(`${runCount > 0 ? "\n" : ""}ndrange: cannot run on ${device}`);
      if (error instanceof NDRangeError && error.diagnostics) printDiagnostics(error.diagnostics);
      else console.error(`ndrange: ${error.message.replace('give "kernel"', "give --kernel")}`);
    },
    onEnd(): void {},
  };
}

/** The flags include the global size, which would otherwise follow the new length. */
function printLengthOffers(run: RunResult): void {
  const offers = getLengthOffers(run);
  for (const { message } of offers) if (message) console.error(`ndrange: warning: ${message}`);
  const flags = offers.map(({ name, length, localBytes }) => {
    if (localBytes) return `--arg ${name}=${localBytes}`;
    const { generate = "random" } = toMemoryArgument(run.launch.args?.[name]);
    return `--arg ${name}=${generate}:${length}`;
  });
  if (flags.length > 0)
    console.error(`ndrange: if the host allocates that many, add --global ${run.launch.global} ${flags.join(" ")}`);
}

function describeComparison({ kind, name, reference, device, difference, isTruncated }: Comparison): string[] {
  if (isTruncated) return [`not compared: the output is truncated on ${reference} and ${device}`];
  if (!difference) return [`agrees on ${reference} and ${device}`];
  if (kind === "memory") return formatDifference(name, difference, ` on ${device}`, ` as on ${reference}`);
  const { index, actual, expected, count } = difference;
  return [
    `line ${index + 1} is ${JSON.stringify(actual)} on ${device}, not ${JSON.stringify(expected)} as on ${reference}`,
    ...(count > 1 ? [`${count} lines differ`] : []),
  ];
}

function printResults({ memory, times }: RunResult, repeat: number): void {
  const results = memory.flatMap((each) => (each.isWritten ? labelRows(each.name, summarizeMemory(each)) : []));
  printSection("Results", results.length > 0 ? results : [["The kernel writes to no buffer."]]);
  printSection("Placement", memory.flatMap(createPlacementRows));
  printSection("Expectations", memory.flatMap(createExpectationRows));
  printSection("Times", [
    ["build", formatMilliseconds(times.build)],
    ["upload", formatMilliseconds(times.upload)],
    ["first launch", formatMilliseconds(times.firstLaunch)],
    ...(repeat > 0 ? [["kernel", `${formatMilliseconds(times.kernel)}, the best of ${repeat} more`]] : []),
    ["download", formatMilliseconds(times.download)],
  ]);
}

function createPlacementRows({ name, placement: { onChip, location, channel } }: MemoryResult): string[][] {
  const parts = [
    onChip && "on chip",
    location > 0 && `partition ${location}`,
    channel !== undefined && `channel ${channel}`,
  ];
  return parts.some(Boolean) ? [[name, parts.filter(Boolean).join(", ")]] : [];
}

function createExpectationRows({ name, check }: MemoryResult): string[][] {
  return check ? labelRows(name, check.difference ? formatDifference(name, check.difference) : ["as expected"]) : [];
}

function labelRows(label: string, lines: readonly string[]): string[][] {
  return lines.map((line, index) => [index === 0 ? label : "", line]);
}

function printSection(title: string, rows: readonly string[][]): void {
  if (rows.length > 0) console.log(`\n${title}\n${table(rows.map((row) => ["", ...row]))}`);
}
