import { lstatSync, writeFileSync } from "node:fs";
import { format, parse } from "node:path";
import { readText } from "@ndrange/launch/project";
import type { BuiltFile } from "../kernel-file/read.ts";
import { marker, renderDeclarations } from "./render.ts";

class ForeignFileError extends Error {
  readonly code = "INVALID_FILE";
}

/** `blur.d.cl.ts`: `blur.cl.d.ts` is not found under `nodenext`. */
export function declarationsPathOf(sourcePath: string): string {
  const { dir, name, ext } = parse(sourcePath);
  return format({ dir, base: `${name}.d${ext}.ts` });
}

export function areDeclarationsCurrent(sourcePath: string, built: BuiltFile): boolean {
  return readOwn(declarationsPathOf(sourcePath)) === renderDeclarations(built);
}

/** Gives whether it wrote. A current file is left alone, so that watchers stay quiet. */
export function updateDeclarations(sourcePath: string, built: BuiltFile): boolean {
  if (areDeclarationsCurrent(sourcePath, built)) return false;
  writeFileSync(declarationsPathOf(sourcePath), renderDeclarations(built));
  return true;
}

/** Git may have changed the line ends. Throws for a file that something else wrote. */
function readOwn(path: string): string | undefined {
  const status = lstatSync(path, { throwIfNoEntry: false });
  if (!status) return undefined;
  const text = status.isFile() ? readText(path) : "";
  if (text.startsWith(marker)) return text.replaceAll("\r\n", "\n");
  throw new ForeignFileError(`${path} was not written by ndrange, and is left as it is; remove it to get declarations`);
}
