import { describeLostOutput, type RunState } from "@ndrange/launch/controller";

/** `run` is undefined if the kernel had not started. */
export function describeStop(run: RunState["start"]): string {
  const lostOutput = run && describeLostOutput(run);
  return `The kernel was stopped before it finished${lostOutput ? `, and its output is lost: ${lostOutput}` : ""}.`;
}
