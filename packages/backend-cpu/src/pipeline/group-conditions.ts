/**
 * Proves the bounds tests around barriers uniform. In `group * 64 + local < 256`, with groups of at most 64, the local id
 * cannot change the outcome. Without it the test needs no group vote, and its branch no resumable copy.
 */
import { at, getIdRange } from "@ndrange/compiler";
import {
  contains,
  hasBarrier,
  type If,
  i32,
  type Operation,
  type Procedure,
  type Triple,
  type Value,
} from "@ndrange/compiler/ir";
import { analyzeTrailingZeros, computeLinearForm, Rewriter } from "@ndrange/compiler/passes";

const maximumConditionDepth = 8;

export function simplifyGroupConditions(procedure: Procedure, groupSize: Triple): Procedure {
  if (!contains(procedure.body.instructions, (each) => each.kind === "if" && hasBarrier(each))) return procedure;
  const rewriter = new ConditionRewriter(groupSize, analyzeTrailingZeros(procedure));
  const result = rewriter.run(procedure);
  return rewriter.changed ? result : procedure;
}

class ConditionRewriter extends Rewriter {
  changed = false;
  private readonly groupSize: Triple;
  private readonly getTrailingZeros: (value: Value) => number;

  constructor(groupSize: Triple, getTrailingZeros: (value: Value) => number) {
    super();
    this.groupSize = groupSize;
    this.getTrailingZeros = getTrailingZeros;
  }

  protected override rewriteIf(old: If): void {
    const condition = this.value(old.condition);
    const simplified = hasBarrier(old) ? this.rewriteCondition(old.condition, 0) : condition;
    const emitConsequent = (): Value[] => this.inlineRegion(old.consequent);
    const emitAlternate = (): Value[] => this.inlineRegion(old.alternate);
    this.bind(old.results, this.builder.buildIf(simplified, emitConsequent, emitAlternate, old.location));
  }

  private rewriteCondition(old: Value, depth: number): Value {
    if (old.kind !== "operation" || depth > maximumConditionDepth) return this.value(old);
    if (/^(and|or|not)$/.test(old.opcode))
      return this.builder.op(old.opcode, ...old.operands.map((operand) => this.rewriteCondition(operand, depth + 1)));
    return (/^[su]l[te]$/.test(old.opcode) && this.removeLocalIds(old)) || this.value(old);
  }

  /** For `index < bound` or `bound <= index`, if the local ids reach only bits that are 0 in all other terms. */
  private removeLocalIds({ opcode, operands }: Operation): Value | undefined {
    const { builder, groupSize } = this;
    const position = opcode.endsWith("t") ? 0 : 1;
    const [index, bound] = [at(operands, position), at(operands, 1 - position)];
    if (index.type !== "i32") return undefined;
    const { terms, constant } = computeLinearForm(index);
    const isLocalId = (value: Value): boolean => value.kind === "id" && value.scope === "local";
    const otherTerms = [...terms].filter(([value]) => !isLocalId(value));
    let span = 0;
    for (const [value, scale] of terms)
      if (isLocalId(value)) span += (scale >>> 0) * (getIdRange(value, { groupSize })?.max ?? Infinity);
    const bitCount = 32 - Math.clz32(span);
    const isAligned = (value: Value, scale = 1): boolean =>
      this.getTrailingZeros(value) + this.getTrailingZeros(i32(scale)) >= bitCount;
    const hasAlignedTerms = otherTerms.every(([value, scale]) => isAligned(value, scale));
    if (!(span > 0 && span < 2 ** 30 && hasAlignedTerms && isAligned(bound) && isAligned(i32(constant))))
      return undefined;
    this.changed = true;
    const start = otherTerms.reduce<Value>(
      (sum, [value, scale]) => builder.op("add", sum, builder.op("mul", this.value(value), i32(scale))),
      i32(constant),
    );
    return builder.op(opcode, ...this.mapValues(operands).with(position, start));
  }
}
