import { genericPasses, memoryPasses, specializationPasses } from "../../src/entries/passes.ts";
import { MemoryEffects } from "../../src/passes/memory/effects.ts";
import { compileKernel } from "../lower/support.ts";
import { parseValidProcedure, testPassTable } from "./golden.ts";

testPassTable(genericPasses, import.meta.dirname, {
  createContext: () => ({ parameters: [], imageModes: new Map() }),
  parseInput: (text, passName) => (passName === "lower" ? compileKernel(text) : parseValidProcedure(text)),
  unconditional: ["lower"],
});

testPassTable(specializationPasses, import.meta.dirname, {
  createContext: (facts) => ({ ...facts, specializationConstants: new Map(facts.specializationConstants) }),
});

testPassTable(memoryPasses, import.meta.dirname, {
  createContext: ({ disjointBuffers = true }, procedure) => ({
    effects: new MemoryEffects(procedure, disjointBuffers),
    options: { disjointBuffers },
    registers: 24,
  }),
});
