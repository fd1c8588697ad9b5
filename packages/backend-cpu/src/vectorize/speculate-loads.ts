/**
 * If-converts the short divergent branches that only compute and load whole vectors, as in `a[i] > 0 && b[i] > 0`.
 * That saves the tests of their masks, which mispredict for rare cases, and keeps narrow values narrow. The loads then
 * run even if no lane is active, so the target must not trap on any address.
 */
import { contains, type If, type Instruction, type Load, type Loop, type Procedure, walk } from "@ndrange/compiler/ir";
import { shouldSpeculate, type VectorShapes } from "@ndrange/compiler/passes";
import { isConsecutive } from "../legalize/accesses.ts";
import { IfConverter } from "../pipeline/if-converter.ts";
import { isDataDependent } from "./conditions.ts";

/** In operations and loads. The tests and blends of a masked branch cost about a third of this. */
const speculationBudget = 32;
const exitTestBudget = 12;

export function speculateLoads(procedure: Procedure, shapes: VectorShapes): Procedure {
  const isCheapLoad = ({ access }: Load): boolean => {
    const stride = shapes(access.address)?.stride;
    return !access.volatile && (stride === 0 || isConsecutive(stride, access.bytes));
  };
  // Such a branch costs little, and often guards an optional buffer that should not be read at all.
  const isPredictable = (each: Instruction): boolean => each.kind === "if" && !isDataDependent(each.condition, shapes);
  const branches = new Set<Instruction>();
  walk(procedure.body.instructions, (each) => {
    const exitTest = each.kind === "loop" && findUniformExitTest(each, shapes);
    if (exitTest) branches.add(exitTest);
    if (each.kind !== "if" || isPredictable(each)) return;
    const isCheap = shouldSpeculate(each, speculationBudget, isCheapLoad);
    if (isCheap && !contains([each], isPredictable) && contains([each], ({ kind }) => kind === "load"))
      branches.add(each);
  });
  return branches.size > 0 ? new LoadSpeculator(branches).run(procedure) : procedure;
}

/**
 * The branch that computes a uniform loop's condition, as in `while (j > 0 && a[j - 1] > v)`. Its result would pass
 * through a register, but a conjunction becomes two jumps.
 */
function findUniformExitTest({ head, condition }: Loop, shapes: VectorShapes): If | undefined {
  const branch = head.instructions.find((each) => each.kind === "if" && each.results[0] === condition);
  if (branch?.kind !== "if" || !shapes(condition)) return undefined;
  return shouldSpeculate(branch, exitTestBudget, ({ access }) => !access.volatile) ? branch : undefined;
}

class LoadSpeculator extends IfConverter {
  private readonly branches: Set<Instruction>;

  constructor(branches: Set<Instruction>) {
    super();
    this.branches = branches;
  }

  protected override rewriteIf(old: If): void {
    if (this.branches.delete(old)) this.emitIfConverted([old]);
    else super.rewriteIf(old);
  }
}
