/** How the backend uses the registers of AAPCS64. x18 belongs to the platform, and x29 is the frame pointer. */
import type { RegisterClass } from "../machine/operands.ts";

/** Holds `memory`, the first argument, for the whole call. */
export const memoryRegister = 0;
/** Never allocated, so any machine instruction may overwrite them. */
export const scratchRegister = 16;
export const secondScratchRegister = 17;
export const framePointer = 29;
export const linkRegister = 30;
/** The number 31 means one or the other, depending on the field. */
export const stackPointer = 31;
export const zeroRegister = 31;

const createRange = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const parameterRegisters: readonly number[] = createRange(1, 5);

/** Of a vector register, only the low 8 bytes are callee-saved. */
export const calleeSavedRegisters: Readonly<Record<"general" | "vector", readonly number[]>> = {
  general: createRange(19, 28),
  vector: createRange(8, 15),
};

export const allocatableRegisters: Readonly<Record<RegisterClass, readonly number[]>> = {
  general: [...createRange(6, 15), ...parameterRegisters, linkRegister, ...calleeSavedRegisters.general],
  vector: [...createRange(0, 7), ...createRange(16, 31), ...calleeSavedRegisters.vector],
  mask: [],
};
