/** The messages between a context's thread and the generator thread. */
import { argumentBufferObject } from "@ndrange/compiler";
import { type PackedProcedure, packProcedure, unpackProcedure } from "@ndrange/compiler/ir";
import type { GangCode, NativeInstructionSet } from "./interface.ts";

export interface PackedProgram {
  readonly procedure: PackedProcedure;
  readonly lanes: number;
}

export interface GenerationRequest {
  /** Bytes are a serialized `PackedProgram`. */
  readonly program: PackedProgram | Uint8Array;
  readonly instructionSet: NativeInstructionSet;
}

/** With neither `code` nor `error`, the program exceeds a limit of native code. */
export interface GenerationResult {
  readonly code?: Uint8Array;
  readonly error?: unknown;
}

export function packProgram({ procedure, lanes }: GangCode): PackedProgram {
  return { procedure: packProcedure(procedure, [argumentBufferObject]), lanes };
}

/** Modifies `clone`. */
export function unpackProgram(clone: PackedProgram): GangCode {
  return { procedure: unpackProcedure(clone.procedure, [argumentBufferObject]), lanes: clone.lanes };
}
