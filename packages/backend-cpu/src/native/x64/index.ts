/** The x64 backends, for the System V calling convention. */
import type { SimdTarget } from "../../simd-target.ts";
import type { NativeBackend } from "../machine/backend.ts";
import { readCpuInfo } from "../runtime/detect.ts";
import { createEncoder } from "./encoder.ts";
import { formatOpcode, type X64Opcode } from "./opcode.ts";
import { formatRegister, getAllocatableRegisters, parameterRegisters } from "./registers.ts";
import { createSelector } from "./select/index.ts";
import { avx2Target, avx512Target } from "./target.ts";
import { parseTuning, type Tuning } from "./tuning.ts";

export function createX64Backend(target: SimdTarget, tuning: Tuning): NativeBackend<X64Opcode> {
  const processor = { ...tuning, hasAvx512: target.name === "avx512" };
  return {
    target,
    allocatableRegisters: getAllocatableRegisters(processor.hasAvx512),
    parameterRegisters,
    loopAlignment: 32,
    formatOpcode,
    formatRegister,
    ...createSelector(processor),
    ...createEncoder(processor),
  };
}

const hostTuning: Tuning = parseTuning(readCpuInfo());

export const avx2Backend: NativeBackend<X64Opcode> = createX64Backend(avx2Target, hostTuning);
export const avx512Backend: NativeBackend<X64Opcode> = createX64Backend(avx512Target, hostTuning);
