import { cpSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copyPackage } from "@ndrange/testing/copy-package";

/**
 * Copies the application to a new directory, with the built packages in its node_modules. Vite treats linked packages
 * as source, so only copies are optimized and resolved as in a user's project.
 */
export function installApp(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ndrange-browser-")));
  cpSync(join(import.meta.dirname, "../app"), root, { recursive: true });
  for (const name of ["ndrange", "@ndrange/cts"]) copyPackage(name, import.meta.filename, join(root, "node_modules"));
  return root;
}
