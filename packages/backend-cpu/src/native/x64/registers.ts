import type { RegisterClass } from "../machine/operands.ts";

// biome-ignore format: a table
export const generalRegisters = {
  rax: 0, rcx: 1, rdx: 2, rbx: 3, rsp: 4, rbp: 5, rsi: 6, rdi: 7,
  r8: 8, r9: 9, r10: 10, r11: 11, r12: 12, r13: 13, r14: 14, r15: 15,
} as const;

const { rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15 } = generalRegisters;

/** The first argument of the System V convention, which stays where it arrives. */
export const memoryRegister: number = rdi;
export const parameterRegisters: readonly number[] = [rsi, rdx, rcx, r8, r9];
/** `rbp` and `r13` come last, because as a base they need a displacement, which makes a scaled `lea` slow. */
export const calleeSavedRegisters: readonly number[] = [rbx, r12, r14, r15, rbp, r13];

export function getAllocatableRegisters(hasAvx512: boolean): Record<RegisterClass, readonly number[]> {
  return {
    general: [rax, rcx, rdx, rsi, r8, r9, r10, r11, ...calleeSavedRegisters],
    vector: [...new Array(hasAvx512 ? 32 : 16).keys()],
    // `k0` cannot be a write mask.
    mask: hasAvx512 ? [1, 2, 3, 4, 5, 6, 7] : [],
  };
}

export function formatRegister(registerClass: RegisterClass, index: number): string {
  if (registerClass === "general") return Object.keys(generalRegisters)[index] as string;
  return `${registerClass === "mask" ? "k" : "mm"}${index}`;
}
