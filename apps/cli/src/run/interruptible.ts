import type { RunResult } from "@ndrange/launch";
import { exitCodes, raiseExitCode } from "../exit.ts";

/** Aborts `run` on Ctrl-C or after `timeoutSeconds`. A second Ctrl-C terminates the process. */
export async function runInterruptibly(
  timeoutSeconds: number | undefined,
  run: (signal: AbortSignal) => Promise<RunResult>,
): Promise<RunResult> {
  const controller = new AbortController();
  const interrupt = (): void => {
    raiseExitCode(exitCodes.interrupted);
    controller.abort();
  };
  const timer = timeoutSeconds && setTimeout(() => controller.abort("timeout"), 1000 * timeoutSeconds);
  process.once("SIGINT", interrupt);
  try {
    const result = await run(controller.signal);
    if (result.failure?.code !== "ABORTED") return result;
    if (controller.signal.reason !== "timeout")
      return { ...result, failure: { code: "ABORTED", message: "interrupted" } };
    raiseExitCode(exitCodes.timeout);
    return {
      ...result,
      failure: { code: "TIMEOUT", message: `stopped after ${timeoutSeconds} s, the limit of --timeout` },
    };
  } finally {
    clearTimeout(timer);
    process.off("SIGINT", interrupt);
  }
}
