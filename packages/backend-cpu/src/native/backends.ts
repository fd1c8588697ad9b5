/** A context's thread never loads this module. */
import { neonBackend } from "./arm64/index.ts";
import type { NativeBackend } from "./machine/backend.ts";
import type { NativeInstructionSet } from "./runtime/interface.ts";
import { avx2Backend, avx512Backend } from "./x64/index.ts";

export const nativeBackends: Record<NativeInstructionSet, NativeBackend> = {
  avx2: avx2Backend,
  avx512: avx512Backend,
  neon: neonBackend,
};
