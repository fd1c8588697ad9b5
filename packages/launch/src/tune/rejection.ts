/** The reason that a candidate is rejected. Pruning relies on the compiler's and the runtime's own validation. */
import { getSpanLocation } from "@ndrange/compiler";
import { NDRangeError } from "ndrange";
import { LaunchError } from "../error.ts";
import type { RunResult } from "../results.ts";
import type { Rejected } from "./results.ts";

export type Rejection = Pick<Rejected, "status" | "reason">;

/** Rethrows an error that is not about the candidate. */
export function convertErrorToRejection(error: unknown): Rejection {
  if (error instanceof LaunchError) return { status: "pruned", reason: stripLaunchPrefix(error.reason) };
  if (!(error instanceof NDRangeError)) throw error;
  const first = error.diagnostics?.find(({ severity }) => severity === "error");
  if (!first) return { status: "pruned", reason: stripLaunchPrefix(error.message) };
  const { file, line, column } = getSpanLocation(first.span);
  return { status: "pruned", reason: `${file}:${line}:${column}: ${first.message}` };
}

export function convertFailureToRejection(message: string, { localMemory }: RunResult): Rejection {
  return { status: localMemory.size > localMemory.limit ? "pruned" : "failed", reason: stripLaunchPrefix(message) };
}

/** A `#define` in the source wins over `-D`, which would make every candidate the same kernel. */
export function checkMacrosNotRedefined(macros: readonly string[], buildLog = ""): void {
  const name = macros.find((each) => buildLog.includes(`'${each}' macro redefined`));
  if (name) throw new LaunchError(`the source defines ${name} itself; put that under #ifndef ${name}`);
}

/** The prefix names the kernel, which is the same for every candidate. */
function stripLaunchPrefix(message: string): string {
  return message.replace(/^launch[^:]*: /, "").replace(/\n.*/s, "");
}
