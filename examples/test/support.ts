import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Node's arguments for running an example on the packages' source. */
export const getExampleCommand = (script, ...flags) => [
  "--conditions=ndrange-source",
  join(import.meta.dirname, "..", script),
  ...flags,
];

/** Returns the lines that an example prints. Throws unless it exits with status 0 before the timeout. */
export const runExample = (script, ...flags) =>
  execFileSync(process.execPath, getExampleCommand(script, ...flags), { encoding: "utf8", timeout: 50_000 })
    .trimEnd()
    .split("\n");
