/** The prologue and the epilogue. */
import type { Frame } from "../machine/backend.ts";
import type { CodeBuffer } from "../machine/code-buffer.ts";
import { encodeNamed, isInt8 } from "./encoding/encode.ts";
import { calleeSavedRegisters, generalRegisters, parameterRegisters } from "./registers.ts";

const { rax, rsp } = generalRegisters;
const pageSize = 4096;
/** Enough for any spill slot, and for a vector in the red zone to lie within one cache line. */
const stackAlignment = 64;

const getSavedRegisters = ({ usedRegisters }: Frame): number[] =>
  calleeSavedRegisters.filter((register) => usedRegisters.general.has(register));

/** The caller's stack pointer is saved just above the spill slots, so that no register is lost as a frame pointer. */
export function encodePrologue(buffer: CodeBuffer, frame: Frame): void {
  for (const register of getSavedRegisters(frame)) encodeNamed(buffer, "push", 8, register);
  for (const register of parameterRegisters) encodeNamed(buffer, "mov", 4, register, register);
  encodeNamed(buffer, "mov", 8, rax, rsp);
  encodeNamed(buffer, "andImm8", 8, rsp, -stackAlignment);
  for (
    let remaining = frame.size + stackAlignment - (frame.size % stackAlignment);
    remaining > 0;
    remaining -= pageSize
  ) {
    const step = Math.min(remaining, pageSize);
    encodeNamed(buffer, "movStore", 8, { base: rsp, displacement: -8 }, rax);
    encodeNamed(buffer, isInt8(step) ? "subImm8" : "subImm32", 8, rsp, step);
  }
  encodeNamed(buffer, "movStore", 8, { base: rsp, displacement: frame.size }, rax);
}

export function encodeEpilogue(buffer: CodeBuffer, frame: Frame, status: 0 | 1): void {
  encodeNamed(buffer, "mov", 8, rsp, { base: rsp, displacement: frame.size });
  for (const register of getSavedRegisters(frame).reverse()) encodeNamed(buffer, "pop", 8, register);
  encodeNamed(buffer, "movUnsigned32", 4, rax, status);
  encodeNamed(buffer, "vzeroupper", 16);
  encodeNamed(buffer, "ret", 4);
}
