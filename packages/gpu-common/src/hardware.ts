export const preferredGroupSize = 256;
/** The number of threads that a GPU runs in lock step, and whose adjacent accesses it coalesces. */
export const warpSize = 32;
/** Consecutive words of local memory are in different banks, modulo this count. */
export const localBankCount = 32;
