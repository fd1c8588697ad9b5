import { getSpanLocation } from "@ndrange/compiler";
import type { Comparison, MemoryResult, RunResult } from "@ndrange/launch";
import { statisticsOf } from "@ndrange/launch/elements";
import { NDRangeError } from "ndrange";
import { readFirstScalars } from "../format.ts";
import type { Reporter } from "./reporter.ts";

const maxValueCount = 1024;

/** Prints one object, at the end. */
export function createJsonReporter(): Reporter {
  const runs: object[] = [];
  const comparisons: Comparison[] = [];
  const saved: string[] = [];
  let error: object | undefined;
  return {
    onStart(): void {},
    onPrint(): void {},
    onResult: (run: RunResult) => runs.push({ ...run, memory: run.memory.map(describeMemory) }),
    onCompared: (added) => comparisons.push(...added),
    onSaved: (paths) => saved.push(...paths),
    onError(thrown, device): void {
      error ??= { ...describeError(thrown), device };
    },
    onEnd: (status) =>
      console.log(JSON.stringify({ status, runs, comparisons, saved, error }, replaceSpecialNumber, 2)),
  };
}

function describeMemory(memory: MemoryResult): object {
  const { bytes, element, name, ...rest } = memory;
  const contents = memory.isWritten && {
    values: readFirstScalars(memory, maxValueCount),
    statistics: statisticsOf(bytes, element),
  };
  return { name, type: element.name, ...rest, ...contents };
}

function describeError(error: Error): object {
  const { code, file, line, column } = error as Partial<Record<"code" | "file" | "line" | "column", unknown>>;
  const diagnostics = (error instanceof NDRangeError ? error.diagnostics : undefined)?.map(
    ({ severity, message, span }) => {
      return { severity, message, ...getSpanLocation(span) };
    },
  );
  return { code, message: error.message, file, line, column, diagnostics };
}

/** Encodes the numbers that JSON cannot represent as strings, as launch files do. */
function replaceSpecialNumber(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (Object.is(value, -0)) return "-0";
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
