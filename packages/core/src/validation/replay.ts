import type { ReplayOptions } from "../extensibility/prepared.ts";
import type { CommandSequence } from "../extensibility/sequence.ts";
import { checkOptions, throwCallError } from "./checks.ts";

/** Its commands were checked as they were recorded. Only what may have changed since is checked here. */
export function checkReplay({ allocations }: CommandSequence, options: ReplayOptions): void {
  checkOptions("replay", options, ["waitFor"]);
  if (allocations.some(({ mapped }) => mapped.size > 0)) {
    throwCallError("INVALID_OPERATION", "replay", "the storage of one of its buffers is mapped; unmap it first");
  }
}
