import type { Procedure } from "../../ir/nodes.ts";
import { contains } from "../../ir/walk.ts";
import { type Pass, type PassTable, runPasses } from "../pass-manager.ts";
import { createSimplifyPass, scalarIrFormat } from "../scalar-tables.ts";
import type { SimplifyOptions } from "../simplify/simplifier.ts";
import { coalesceStores } from "./coalesce-stores.ts";
import { MemoryEffects } from "./effects.ts";
import { InvariantHoister } from "./loop-invariants.ts";
import { RedundantLoadEliminator } from "./redundant-loads.ts";

export interface MemoryContext {
  readonly effects: MemoryEffects;
  readonly options: SimplifyOptions;
  readonly registers: number;
}

const simplifyPass = createSimplifyPass<MemoryContext>(({ options }) => options);

function applyRewriter(rewriter: RedundantLoadEliminator | InvariantHoister, procedure: Procedure): Procedure {
  const result = rewriter.run(procedure);
  return rewriter.changed ? result : procedure;
}

/** Each round hoists a location out of one level of a loop nest. A round that changes nothing is the last. */
function createHoistPass(maximumRounds: number): Pass<MemoryContext, Procedure> {
  return {
    name: "hoist-loop-invariants",
    run: (procedure, { effects }) =>
      contains(procedure.body.instructions, ({ kind }) => kind === "loop")
        ? applyRewriter(new InvariantHoister(effects), procedure)
        : procedure,
    cleanup: maximumRounds > 1 ? [simplifyPass, createHoistPass(maximumRounds - 1)] : [simplifyPass],
  };
}

export const memoryPasses: PassTable<MemoryContext, Procedure> = {
  name: "memory",
  format: scalarIrFormat,
  passes: [
    createHoistPass(3),
    {
      name: "eliminate-redundant-loads",
      run: (procedure, { effects, registers }) =>
        applyRewriter(new RedundantLoadEliminator(effects, registers), procedure),
      cleanup: [simplifyPass],
    },
    { name: "coalesce-stores", run: (procedure, { effects }) => coalesceStores(procedure, effects.disjointBuffers) },
  ],
};

/** Eliminates redundant loads and stores. */
export function optimizeMemory(procedure: Procedure, options: SimplifyOptions, registers = 24): Procedure {
  const effects = new MemoryEffects(procedure, options.disjointBuffers ?? false);
  return runPasses(memoryPasses, procedure, { effects, options, registers });
}
