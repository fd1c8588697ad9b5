/** What the portable runtime knows about native code. Only Node's platform implements it. */
import type { InstructionSet } from "@ndrange/core";
import type { GangProgram } from "../../pipeline/gang-program.ts";
import type { SimdTarget } from "../../simd-target.ts";
import type { Signatures } from "./signatures.ts";

export type NativeInstructionSet = Exclude<InstructionSet, "wasm">;

export interface NativeSupport {
  /** The fastest first. */
  readonly instructionSets: readonly NativeInstructionSet[];
  /** Why `instructionSets` is empty. */
  readonly reason?: string;
}

/** What the generator thread needs of a variant. */
export type GangCode = Pick<GangProgram, "procedure" | "lanes">;

/** Bytes are a serialized `PackedProgram`. */
export type GeneratorInput = GangCode | Uint8Array;

/** The native code of one variant. It is unmapped when this object is collected, or its tier is closed. */
export interface NativeVariant {
  /** "failed" includes a refusal. The variant then stays on WebAssembly. */
  readonly status: "absent" | "pending" | "ready" | "failed";
  /** The cause of "failed", unless the code only exceeded a limit. */
  readonly error: unknown;
  /** Takes the code of a serialized program from the disk cache, if it is there. Call it before any request. */
  loadFromCache(): void;
  /** Starts generating the code on another thread, if it is absent. */
  request(): void;
  /** Like `request`, but keeps the process alive. Resolves once `status` is "ready" or "failed". */
  waitForCode(): Promise<void>;
  /** Runs a range of tiles on the calling thread. Returns nonzero after a trap. `status` must be "ready". */
  run(argumentBuffer: number, constants: number, scratch: number, firstTile: number, endTile: number): number;
}

/** What a worker needs to call native code. Each array is one address in shared memory. */
export interface NativeLinkage {
  readonly trampoline: BigUint64Array;
  readonly memory: BigUint64Array;
  /** The running job's entry point, or 0 while it has none. */
  readonly entry: BigUint64Array;
  /** Passed as data, so that a browser bundle of the worker names no Node module. */
  readonly ffiModule: "node:ffi";
  readonly signatures: Signatures;
}

/** The native code of one context. */
export interface NativeTier {
  readonly instructionSet: NativeInstructionSet;
  readonly target: SimdTarget;
  readonly linkage: NativeLinkage;
  /** Whether a running loop can always be stopped before the threads are terminated. */
  readonly canStopOnExit: boolean;
  /** Loads the FFI and prepares the memory, once. Returns the reason if native code cannot run. */
  activate(): string | undefined;
  /** Starts the generator thread. */
  warmUp(): void;
  /** Asks the system for huge pages for the memory that has not been touched yet. */
  requestHugePages(): void;
  /** The processor that the calling thread runs on, or -1. The tier must be active. */
  getProcessor(): number;
  /** Loads any code that has been generated, without waiting for the event loop. */
  pollGenerator(): void;
  createVariant(program: GeneratorInput): NativeVariant;
  /** From their next chunk, the workers run `variant` if or as soon as it is ready. Clear it when the job ends. */
  setRunningVariant(variant: NativeVariant | undefined): void;
  /** No thread may be running its code. */
  close(): void;
}
