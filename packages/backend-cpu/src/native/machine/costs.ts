/** The cycles that an instruction takes to issue, on a typical processor. */
export const instructionCost: number = 1 / 3;

/** The same for spill code. A `memoryOperand` is a reload that an instruction performs itself. */
export const spillCosts = { store: 0.5, reload: 0.25, memoryOperand: 0.08 } as const;
