/** `ndrange check --dump-ir` and `--time-passes`. */
import { type CompiledKernel, type CompileOptions, compile, type Target } from "@ndrange/compiler";
import { observePasses, type PassRun } from "@ndrange/compiler/passes";
import type { InstructionSet } from "@ndrange/core";
import { formatMilliseconds } from "@ndrange/launch/units";
import formatTable from "text-table";
import { UsageError } from "./exit.ts";
import { formatCount } from "./format.ts";

export interface PassFlags {
  /** The name of a pass, or `all`. */
  readonly dumpIr?: string;
  readonly timePasses?: boolean;
  readonly instructionSet?: InstructionSet | "auto";
}

interface Backend {
  readonly target: Target;
  generateCode(kernel: CompiledKernel): unknown;
}

/** Generates the generic variant of each kernel in `source`, and prints what `flags` ask for. */
export async function inspectPasses(
  source: string,
  options: Omit<CompileOptions, "target">,
  deviceName: string,
  flags: PassFlags,
): Promise<void> {
  const { dumpIr, timePasses } = flags;
  const { target, generateCode } = await loadBackend(deviceName, flags);
  const { kernels = [] } = compile(source, { ...options, target });
  const runs: PassTime[] = [];
  const stopObserving = observePasses((run) => {
    runs.push({ table: run.table, name: run.name, milliseconds: run.milliseconds });
    if (dumpIr === "all" || dumpIr === run.name) dumpRun(run);
  });
  try {
    for (const kernel of kernels) generateCode(kernel);
  } finally {
    stopObserving();
  }
  if (runs.length === 0) return;
  if (dumpIr !== undefined && dumpIr !== "all") checkPassName(dumpIr, new Set(runs.map(({ table }) => table)));
  if (timePasses) console.log(formatPassTimes(runs));
}

type PassTime = Pick<PassRun, "table" | "name" | "milliseconds">;

async function loadCpuBackend({ dumpIr = "", instructionSet = "auto" }: PassFlags): Promise<Backend> {
  const { cpuTarget, previewWasm } = await import("@ndrange/backend-cpu");
  const { nativePassNames, previewNativeCode } = await import("@ndrange/backend-cpu/native-preview");
  if (instructionSet === "wasm" || (instructionSet === "auto" && !nativePassNames.includes(dumpIr)))
    return { target: cpuTarget, generateCode: previewWasm };
  const nativeSet = instructionSet !== "auto" ? instructionSet : process.arch === "arm64" ? "neon" : "avx2";
  return { target: cpuTarget, generateCode: (kernel) => previewNativeCode(kernel, nativeSet) };
}

async function loadBackend(deviceName: string, flags: PassFlags): Promise<Backend> {
  if (deviceName === "cpu") return loadCpuBackend(flags);
  if (deviceName === "webgpu") {
    const { webgpuTarget, previewWgsl } = await import("@ndrange/backend-webgpu");
    return { target: webgpuTarget, generateCode: previewWgsl };
  }
  throw new UsageError(`the ${deviceName} device runs no passes; use --target cpu or --target webgpu`);
}

/** Prints before it verifies, so that invalid IR is visible. */
function dumpRun({ table, name, cleanupOf, print, verify }: PassRun): void {
  console.log(`; ${table.name}: ${name}${cleanupOf ? `, after ${cleanupOf}` : ""}\n${print()}`);
  verify();
}

function checkPassName(name: string, tables: ReadonlySet<PassRun["table"]>): void {
  const lists = [...tables].map(({ name: tableName, passes }) => {
    const cleanups = passes.flatMap(({ cleanup = [] }) => cleanup);
    return { tableName, names: [...new Set([...passes, ...cleanups].map((pass) => pass.name))] };
  });
  if (lists.some(({ names }) => names.includes(name))) return;
  const lines = lists.map(({ tableName, names }) => `\n  ${tableName}: ${names.join(", ")}`);
  throw new UsageError(
    `there is no pass ${JSON.stringify(name)}; --dump-ir takes all, or one of these:${lines.join("")}`,
  );
}

function formatPassTimes(runs: readonly PassTime[]): string {
  const formatRow = (group: readonly PassTime[], ...labels: string[]): string[] => [
    formatMilliseconds(group.reduce((sum, { milliseconds }) => sum + milliseconds, 0)),
    formatCount(group.length, "run"),
    ...labels,
  ];
  const rows = [...Map.groupBy(runs, ({ table }) => table)].flatMap(([table, tableRuns]) =>
    [...Map.groupBy(tableRuns, ({ name }) => name)].map(([name, group]) => formatRow(group, table.name, name)),
  );
  return formatTable([...rows, formatRow(runs, "total")], { align: ["r", "l", "l", "l"] });
}
