import { readFileSync } from "node:fs";
import { decodeText } from "@ndrange/core/text";

/** UTF-8, or the encoding that a byte order mark names. */
export function readText(path: string): string {
  return decodeText(readFileSync(path));
}
