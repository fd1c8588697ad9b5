import { join } from "node:path";

/** Node's arguments for running the command line from its source. */
export const cliEntryArguments: readonly string[] = [
  "--conditions=ndrange-source",
  join(import.meta.dirname, "../src/index.ts"),
];
