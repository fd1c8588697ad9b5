/**
 * To install from git, npm runs the root's `prepare` twice, and pnpm runs its `prepack`.
 * pnpm also runs `prepare` at every install in a checkout, which needs no build.
 */
import { existsSync } from "node:fs";

const shouldBuild = existsSync("node_modules/.pnpm")
  ? process.argv.includes("--pack")
  : !existsSync("dist/command/index.js");

if (shouldBuild) {
  // npm would link the global directory to its temporary clone, and then delete the clone.
  if (process.env.npm_config_global === "true") {
    console.error("ndrange can't be installed globally from git. Install it in a project, and run `npx ndrange`.");
    process.exit(1);
  }
  await import("./build-for-git.ts");
}
