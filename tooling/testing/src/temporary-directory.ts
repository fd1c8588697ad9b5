import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

/**
 * Creates a directory with `files`, which is removed after the suite. Returns a function that maps a name to its path.
 */
export function createTemporaryDirectory(
  files: Readonly<Record<string, string | Uint8Array>>,
): (name?: string) => string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ndrange-")));
  afterAll(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return (name = "") => join(root, name);
}
