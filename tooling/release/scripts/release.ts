/** A dry run of a release of HEAD in a temporary clone. It changes no tracked file and publishes nothing. */
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lintTarball, packWorkspace } from "./pack.ts";
import { root } from "./workspace.ts";

const destination = join(root, ".cache/release");
const clone = mkdtempSync(join(tmpdir(), "ndrange-release-"));

function runCommand(command: string): void {
  console.log(`$ ${command}`);
  execSync(command, { cwd: clone, stdio: "inherit" });
}

try {
  rmSync(destination, { recursive: true, force: true });
  runCommand(`git clone --quiet "${root}" .`);
  runCommand("pnpm install --frozen-lockfile --prefer-offline --reporter=silent");
  // With no pending changesets, HEAD is already versioned.
  if (readdirSync(join(clone, ".changeset")).some((name) => name.endsWith(".md"))) runCommand("changeset version");
  // Build after versioning, since the CLI embeds its version.
  runCommand('turbo run build --filter="./packages/*" --filter=@ndrange/cli --output-logs=errors-only');
  const tarballs = await packWorkspace(clone, destination);
  const problems = (await Promise.all(tarballs.map(lintTarball))).flat();
  if (problems.length > 0) throw new Error(`publint found problems:\n${problems.join("\n")}`);
  cpSync(join(clone, "packages/ndrange/CHANGELOG.md"), join(destination, "CHANGELOG.md"));
  for (const { path } of tarballs)
    runCommand(`npm publish "${path}" --dry-run --offline --access public --loglevel error`);
  console.log(`Nothing was published. The tarballs and the release notes are in ${destination}.`);
} finally {
  rmSync(clone, { recursive: true, force: true });
}
