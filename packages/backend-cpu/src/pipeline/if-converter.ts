import { at } from "@ndrange/compiler";
import type { If, Instruction, Value } from "@ndrange/compiler/ir";
import { Rewriter } from "@ndrange/compiler/passes";

/** A rewriter that can if-convert branches with loads, which `simplify` cannot prove safe. */
export class IfConverter extends Rewriter {
  private isConverting = false;

  /** Emits `instructions` with both sides of each branch in line. Those may only compute and load. */
  protected emitIfConverted(instructions: readonly Instruction[]): void {
    const wasConverting = this.isConverting;
    this.isConverting = true;
    for (const each of instructions) this.instruction(each);
    this.isConverting = wasConverting;
  }

  protected override rewriteIf(old: If): void {
    if (!this.isConverting) {
      super.rewriteIf(old);
      return;
    }
    const condition = this.value(old.condition);
    const [whenTrue, whenFalse] = [this.inlineRegion(old.consequent), this.inlineRegion(old.alternate)];
    this.bind(
      old.results,
      whenTrue.map((value, index) => this.buildSelect(condition, value, at(whenFalse, index))),
    );
  }

  /** Logic on masks keeps their layout, which a `select` with a constant mask does not. */
  private buildSelect(condition: Value, whenTrue: Value, whenFalse: Value): Value {
    const { builder } = this;
    if (whenTrue.kind === "undefined") return whenFalse;
    if (whenFalse.kind === "undefined") return whenTrue;
    if (whenTrue.kind === "constant" && whenTrue.value === true) return builder.op("or", condition, whenFalse);
    if (whenFalse.kind === "constant" && whenFalse.value === false) return builder.op("and", condition, whenTrue);
    return builder.op("select", condition, whenTrue, whenFalse);
  }
}
