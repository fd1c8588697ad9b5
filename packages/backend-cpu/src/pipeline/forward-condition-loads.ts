/**
 * In `while (j > 0 && a[j - 1] > v) a[j] = a[j - 1]`, the condition loads under a branch, so its value is not visible
 * in the loop's tail, which loads it again. This pass makes the branch yield that value. In a gang it saves a gather.
 */
import { at } from "@ndrange/compiler";
import {
  type Binding,
  createBinding,
  type If,
  type Instruction,
  type Load,
  type Loop,
  type Procedure,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import { Rewriter } from "@ndrange/compiler/passes";

const maximumAddressDepth = 6;

/** The branch and the tail each compute the address, so value numbering has not merged them. */
function isSameValue(a: Value, b: Value, depth = 0): boolean {
  if (a === b) return true;
  if (a.kind === "constant" && b.kind === "constant") return a.type === b.type && Object.is(a.value, b.value);
  if (a.kind !== "operation" || b.kind !== "operation" || depth > maximumAddressDepth) return false;
  if (a.opcode !== b.opcode || a.type !== b.type) return false;
  return a.operands.every((operand, index) => isSameValue(operand, at(b.operands, index), depth + 1));
}

const isSameLoad = (a: Load, b: Load): boolean =>
  a.type === b.type &&
  a.access.object === b.access.object &&
  a.access.bytes === b.access.bytes &&
  isSameValue(a.access.address, b.access.address);

const onlyReads = (instruction: Instruction): boolean =>
  instruction.kind === "operation" || (instruction.kind === "load" && !instruction.access.volatile);

/** The branch that ends the head, if the tail runs only after its consequent, which writes nothing. */
function findConditionBranch({ head, condition }: Loop): If | undefined {
  const branch = head.instructions.at(-1);
  if (branch?.kind !== "if" || !branch.consequent.instructions.every(onlyReads)) return undefined;
  const otherwise = branch.alternate.yields[(branch.results as readonly Value[]).indexOf(condition)];
  return otherwise?.kind === "constant" && otherwise.value === false ? branch : undefined;
}

/** Adds a result for `load` to `branch`. */
function addResult(branch: If, load: Load, result: Binding): If {
  const { consequent, alternate, results } = branch;
  return {
    ...branch,
    consequent: { ...consequent, yields: [...consequent.yields, load] },
    alternate: { ...alternate, yields: [...alternate.yields, { kind: "undefined", type: load.type }] },
    results: [...results, result],
  };
}

export function forwardConditionLoads(procedure: Procedure): Procedure {
  const forwarder = new ConditionLoadForwarder();
  walk(procedure.body.instructions, (each) => {
    if (each.kind === "loop") forwarder.planLoop(each);
  });
  return forwarder.forwardedLoads.size > 0 ? forwarder.run(procedure) : procedure;
}

class ConditionLoadForwarder extends Rewriter {
  /** The branch result that replaces each load of a tail. */
  readonly forwardedLoads = new Map<Load, Binding>();
  private readonly extendedBranches = new Map<If, If>();

  planLoop(loop: Loop): void {
    const branch = findConditionBranch(loop);
    if (!branch) return;
    const sources = branch.consequent.instructions.filter((each) => each.kind === "load");
    for (const each of loop.tail.instructions) {
      if (!onlyReads(each)) break;
      const source = each.kind === "load" && sources.find((load) => isSameLoad(load, each));
      if (!source) continue;
      const result = createBinding(source.type);
      this.forwardedLoads.set(each, result);
      this.extendedBranches.set(branch, addResult(this.extendedBranches.get(branch) ?? branch, source, result));
    }
  }

  protected override rewriteIf(old: If): void {
    super.rewriteIf(this.extendedBranches.get(old) ?? old);
  }

  protected override instruction(old: Instruction): void {
    const result = old.kind === "load" && this.forwardedLoads.get(old);
    if (result) this.values.set(old, this.value(result));
    else super.instruction(old);
  }
}
