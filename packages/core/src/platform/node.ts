import { compile } from "@ndrange/compiler";
import { getSiblingPath } from "../building/job.ts";
import type { AppendableFile } from "../layers/trace-sinks.ts";
import { decodeText } from "./text.ts";

// Importing node:fs as a module would load Node's streams too, which adds 5 ms to every start.
const fs = process.getBuiltinModule("node:fs");

/** The text of the regular file at `path`, if there is one. Reading a pipe or a device could block forever. */
export function readTextFile(path: string): string | undefined {
  return fs.existsSync(path) && fs.statSync(path).isFile() ? decodeText(fs.readFileSync(path)) : undefined;
}

export function writeOutput(text: string): void {
  process.stdout.write(text);
}

export function writeWarning(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function getEnvironmentVariable(name: string): string | undefined {
  return process.env[name];
}

const exitActions = new Set<() => void>();

function runExitActions(): void {
  for (const action of exitActions) action();
}

/** Returns a function that unregisters `action`. */
export function onExit(action: () => void): () => void {
  if (exitActions.size === 0) process.on("exit", runExitActions);
  exitActions.add(action);
  return () => {
    exitActions.delete(action);
    if (exitActions.size === 0) process.off("exit", runExitActions);
  };
}

const openFiles = new Map<string, AppendableFile>();

/** The process's first write to a path replaces the file. `%p` in `pattern` expands to the process id. */
export function openAppendableFile(pattern: string): AppendableFile {
  const { resolve } = process.getBuiltinModule("node:path");
  const path = resolve(pattern.replaceAll("%p", String(process.pid)));
  const cached = openFiles.get(path);
  if (cached && fs.existsSync(path)) return cached;
  const file = {
    length: 0,
    write(text: string, trailer: string): void {
      const descriptor = fs.openSync(path, file.length === 0 ? "w" : "r+");
      try {
        const bytes = Buffer.from(text + trailer);
        for (let written = 0; written < bytes.length;) {
          written += fs.writeSync(descriptor, bytes, written, bytes.length - written, file.length + written);
        }
        file.length += Buffer.byteLength(text);
      } finally {
        fs.closeSync(descriptor);
      }
    },
  };
  openFiles.set(path, file);
  return file;
}

export const buildThreadPath: string = getSiblingPath(import.meta.filename, "build-thread");

export function canUseWorker(scriptPath: string): boolean {
  return !process.permission && fs.existsSync(scriptPath);
}

export async function loadFrontEnd(): Promise<typeof compile> {
  return compile;
}

export function loadBuildService(): Promise<typeof import("../building/service.ts")> {
  return import("../building/service.ts");
}
