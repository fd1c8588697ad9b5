export const exitCodes = {
  failure: 1,
  usage: 2,
  unexpected: 3,
  disagreement: 4,
  timeout: 124,
  interrupted: 130,
} as const;

/** Invalid command-line usage. */
export class UsageError extends Error {
  readonly code = "USAGE";
}

/** True for a user-facing error. It tests for `code`, not a class, so that `--help` need not load ndrange. */
export function hasErrorCode(error: unknown): error is Error & { readonly code: unknown } {
  return error instanceof Error && "code" in error;
}

/** Prints a user-facing error and raises the exit code. Any other error is internal, and is rethrown. */
export function reportError(error: unknown): void {
  if (!hasErrorCode(error)) throw error;
  console.error(`ndrange: ${error.message}`);
  raiseExitCode(getExitCode(error));
}

export function getExitCode({ code }: { readonly code: unknown }): number {
  const isUsage = code === "USAGE" || code === "INVALID_FILE" || code === "INVALID_BUILD_OPTIONS";
  return isUsage ? exitCodes.usage : exitCodes.failure;
}

export function raiseExitCode(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

/** Exits once stdout is flushed. Needed when a GPU is still running a kernel, which would keep the process alive. */
export function exitAfterFlush(): void {
  process.stdout.write("", () => process.exit());
}

/** Ignores `EPIPE` from a reader such as `head`, so that the command still saves its files and sets its exit code. */
export function handleOutputErrors(): void {
  let isReported = false;
  process.stderr.on("error", () => {});
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    if (code === "EPIPE" || isReported) return;
    isReported = true;
    reportError(new UsageError(`cannot write to standard output: ${message}`));
  });
}
