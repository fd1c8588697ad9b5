import type { compile } from "@ndrange/compiler";
import type { AppendableFile } from "../layers/trace-sinks.ts";

/** A browser has no file system, so all includes come from `files`. */
export function readTextFile(_path: string): string | undefined {
  return undefined;
}

/** The console appends its own newline. */
export function writeOutput(text: string): void {
  console.log("%s", text.replace(/\n$/, ""));
}

export function writeWarning(text: string): void {
  console.warn("%s", text);
}

export function getEnvironmentVariable(_name: string): string | undefined {
  return undefined;
}

/** A page has no reliable exit event, so reports are made only when a context is released. */
export function onExit(_action: () => void): () => void {
  return () => {};
}

export function openAppendableFile(_pattern: string): AppendableFile {
  throw new Error("a page has no disk; give `trace` a function");
}

export async function loadFrontEnd(): Promise<typeof compile> {
  return (await import("./front-end.ts")).compile;
}

/** A page has no build thread, so every build runs on the calling thread. */
export const buildThreadPath = "";

export function canUseWorker(_scriptPath: string): boolean {
  return false;
}

export function loadBuildService(): never {
  throw new Error("Internal error: a page has no build thread");
}
