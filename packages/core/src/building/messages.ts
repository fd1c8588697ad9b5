/** The messages between the calling thread and the build thread. */
import type { CompiledKernel, Diagnostic } from "@ndrange/compiler";
import type { Build } from "../api/program.ts";
import type { ErrorCode } from "../error.ts";
import type { BuildRequest, ProgramOrigin } from "../runtime/build.ts";
import type { CacheEntry } from "./cache-entry.ts";
import type { JobReference } from "./job.ts";

export type KernelDescription = Omit<CompiledKernel, "getEntry" | "getLibraryProcedure">;

/** A build without its code. */
export interface ProgramDescription extends Omit<Build, "kernels" | "origin" | "isCurrent"> {
  readonly kernels: readonly KernelDescription[];
  readonly lookups: ProgramOrigin["lookups"];
}

export type ThreadTask =
  | { readonly kind: "describe"; readonly request: BuildRequest }
  | {
      readonly kind: "job";
      readonly origin: ProgramOrigin;
      readonly kernelName: string;
      readonly job: JobReference<unknown, unknown>;
      readonly input: unknown;
    };

export interface ThreadRequest {
  readonly task: ThreadTask;
  /** Identifies the program, so that the thread builds it once for all its jobs. */
  readonly programKey: string;
  /** Where to store the output. Absent if the cache is off. */
  readonly entry?: CacheEntry;
}

export type ThreadResponse =
  /** Serialized, as it is in the cache. */
  | { readonly output: Uint8Array }
  | { readonly code: ErrorCode; readonly message: string; readonly diagnostics?: readonly Diagnostic[] };
