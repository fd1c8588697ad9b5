/** Text of the local memory report, shared by the code lens, the hover and the CLI. */
import type { LocalMemoryUse } from "@ndrange/core";
import { formatBytes } from "@ndrange/launch/units";
import type { KernelMemory } from "./local-memory.ts";

/** Such as `96 B` or `2.0 KiB`. */
export function formatSize(bytes: number): string {
  return formatBytes(bytes, { keepTrailingZero: true });
}

/** Such as `16,384 bytes`. */
export function formatExactSize(bytes: number): string {
  return `${String(bytes).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${bytes === 1 ? "byte" : "bytes"}`;
}

/** Such as `local 2.0 KiB + scratch / 16 KiB (13%)`, where `scratch` is a `local` argument. */
export function summarizeLocalMemory({ size, limit, uses }: KernelMemory): string {
  const names = uses.filter(isArgument).map(({ name }) => name);
  // Rounding up makes the percentage exceed 100 exactly when the kernel does not fit.
  const percentage = Math.ceil((100 * size) / limit);
  return `local ${[formatSize(size), ...names].join(" + ")} / ${formatBytes(limit)} (${percentage}%)`;
}

export function describeUse(use: LocalMemoryUse): { readonly size: string; readonly kind: string } {
  if (isArgument(use)) return { size: "set by the launch", kind: "argument" };
  return { size: formatExactSize(use.size), kind: use.kind === "overhead" ? "added by the compiler" : use.kind };
}

export function describeFit({ size, limit, uses, groups, target }: KernelMemory): string {
  const budget = `the ${formatExactSize(limit)} of the ${target} target`;
  if (size > limit) return `No group fits: it is ${formatExactSize(size - limit)} over ${budget}.`;
  const hasArguments = uses.some(isArgument);
  if (groups === undefined) return hasArguments ? `The arguments may take all ${budget}.` : "It uses no local memory.";
  const fit = `${groups === 1 ? "1 group fits" : `${groups} groups fit`} in ${budget}`;
  return hasArguments ? `${fit}, before the arguments, which may take ${formatExactSize(limit - size)}.` : `${fit}.`;
}

/** Lines of plain text, each with its line break. */
export function renderLocalMemory(report: readonly KernelMemory[]): string {
  return report
    .flatMap((memory) => [formatHeading(memory), ...formatBreakdown(memory)])
    .map((line) => `${line}\n`)
    .join("");
}

function formatHeading(memory: KernelMemory): string {
  const { file, line, column } = memory.location;
  return `${file}:${line}:${column}: ${memory.kernel}: ${summarizeLocalMemory(memory)}`;
}

function formatBreakdown(memory: KernelMemory): string[] {
  if (memory.uses.length === 0) return [];
  const rows = memory.uses.map((use) => ({ name: use.name, ...describeUse(use) }));
  const getColumnWidth = (key: "name" | "size"): number =>
    rows.reduce((maximum, row) => Math.max(maximum, row[key].length), 0);
  const [nameWidth, sizeWidth] = [getColumnWidth("name"), getColumnWidth("size")];
  const lines = rows.map(({ name, size, kind }) => `${name.padEnd(nameWidth)}  ${size.padStart(sizeWidth)}  ${kind}`);
  return [...lines, describeFit(memory)].map((line) => `  ${line}`);
}

function isArgument({ kind }: LocalMemoryUse): boolean {
  return kind === "argument";
}
