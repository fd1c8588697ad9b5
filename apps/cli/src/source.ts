import { type BuildSettings, readText } from "@ndrange/launch/project";
import { UsageError } from "./exit.ts";

export interface BuildFlags {
  readonly define?: readonly string[];
  readonly include?: readonly string[];
  readonly options?: string;
}

export function readSource(path: string): string {
  try {
    return readText(path);
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

export function toBuildSettings({ define = [], include = [], options }: BuildFlags): BuildSettings {
  return { defines: Object.fromEntries(define.map(splitDefine)), includePaths: include, options };
}

/** `NAME=VALUE`, or `NAME` for a value of 1. */
export function splitDefine(flag: string): [name: string, value: string] {
  const [, name = "", value = "1"] = /^([^=]*)(?:=(.*))?$/s.exec(flag) ?? [];
  return [name, value];
}
