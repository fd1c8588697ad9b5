/** Proves a variant's loads in bounds on the host, for a backend whose driver would let a stray load fault. */

import { argumentBufferObject } from "@ndrange/compiler";
import type { Instruction, Load } from "@ndrange/compiler/ir";
import { emitAccessLimit, Rewriter } from "@ndrange/compiler/passes";
import { getAccessedObject } from "../analysis/usage.ts";
import type { VariantIr } from "../passes/variant-ir.ts";
import { CheckProver, sliceChecks } from "./check-prover.ts";

/** Launches whose arguments keep changing would spend more time on proofs than unclamped loads save. */
const maximumProofCount = 64;

export class LoadProver {
  /** A check's failure message is the index of its load in this list. */
  private readonly loads: readonly Load[];
  private readonly prover: CheckProver;
  /** Whether each result of the prover covers `provedLoads`. */
  private readonly verdicts = new Map<readonly string[], boolean>();
  private provedLoads: ReadonlySet<Load> | undefined;

  constructor(ir: VariantIr) {
    const checker = new LoadChecker();
    const slice = sliceChecks(checker.run(ir.analysis.procedure));
    this.loads = checker.loads;
    this.prover = new CheckProver(() => slice, ir);
  }

  /**
   * Returns the loads that were proved for the first launch, if they are in bounds in this one too. So a variant needs
   * at most two programs: one for this set, and one that trusts no load.
   */
  getProvedLoads(argumentBuffer: Int32Array): ReadonlySet<Load> | undefined {
    if (this.verdicts.size >= maximumProofCount) return undefined;
    const unproved = this.prover.findUnprovedChecks(argumentBuffer);
    const isCovered = this.verdicts.getOrInsertComputed(unproved, () => {
      const unprovedLoads = new Set(unproved.map((index) => this.loads[Number(index)]));
      this.provedLoads ??= new Set(this.loads).difference(unprovedLoads);
      return this.provedLoads.isDisjointFrom(unprovedLoads);
    });
    return isCovered ? this.provedLoads : undefined;
  }
}

/** Puts a check before each load, and drops the stores' checks. */
class LoadChecker extends Rewriter {
  readonly loads: Load[] = [];

  protected override instruction(old: Instruction): void {
    if (old.kind === "load" && old.access.object !== argumentBufferObject) {
      const limit = emitAccessLimit(this.builder, getAccessedObject(old), old.access.bytes);
      const message = String(this.loads.push(old) - 1);
      this.builder.append({ kind: "check", value: this.value(old.access.address), limit, failure: { message } });
    }
    if (old.kind !== "check") super.instruction(old);
  }
}
