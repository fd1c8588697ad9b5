/** The choice of a gang needs these at start-up, so this module must not import the backends. */
import type { SimdTarget } from "../simd-target.ts";
import { neonTarget } from "./arm64/target.ts";
import type { NativeInstructionSet } from "./runtime/interface.ts";
import { avx2Target, avx512Target } from "./x64/target.ts";

export const nativeTargets: Record<NativeInstructionSet, SimdTarget> = {
  avx2: avx2Target,
  avx512: avx512Target,
  neon: neonTarget,
};
