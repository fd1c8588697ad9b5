import type { RunStart } from "../results.ts";

/** For a run that was stopped: why the kernel's `printf` output is missing, if it is. */
export function describeLostOutput(run: RunStart & { readonly printed?: string }): string | undefined {
  if (!run.losesOutputIfStopped || run.printed) return undefined;
  const cause = `${run.device.id} delivers printf output only when a kernel ends`;
  return `${cause}; run on cpu or check to see what a stopped kernel has printed`;
}
