/**
 * Forwards conditional stores to a load after their branch, as in `if (*p < 0) *p = 0; x = *p;`. The load moves above
 * the branch, which yields the final value. A processor cannot forward from a masked store, so the load would stall.
 */
import {
  contains,
  createBinding,
  getRegions,
  type If,
  type Instruction,
  i32,
  type Load,
  type Procedure,
  type Region,
  type Value,
} from "@ndrange/compiler/ir";
import { isSameLocation, mayOverlap, Rewriter } from "@ndrange/compiler/passes";

/** These keep the pass linear in the size of the kernel. */
const maximumLoadDistance = 32;
const maximumBranchSize = 64;

export function forwardBranchStores(procedure: Procedure, disjointBuffers: boolean): Procedure {
  const hasCandidate = (region: Region): boolean =>
    region.instructions.some((_, index) => findReload(region.instructions, index) !== undefined);
  const { body } = procedure;
  if (!hasCandidate(body) && !contains(body.instructions, (each) => getRegions(each).some(hasCandidate)))
    return procedure;
  const forwarder = new StoreForwarder(disjointBuffers);
  const forwarded = forwarder.run(procedure);
  return forwarder.forwardedLoads.size > 0 ? forwarded : procedure;
}

/** If a branch is at `index`, the first load of a location that it stores to, with no write in between. */
function findReload(instructions: readonly Instruction[], index: number): Load | undefined {
  const branch = instructions[index];
  if (branch?.kind !== "if") return undefined;
  for (const each of instructions.slice(index + 1, index + maximumLoadDistance)) {
    if (each.kind === "operation") continue;
    if (each.kind !== "load" || each.access.volatile) return undefined;
    let budget = maximumBranchSize;
    const isStored = (inner: Instruction): boolean =>
      --budget < 0 || (inner.kind === "store" && isSameLocation(inner.access, each.access));
    if (contains([branch], isStored)) return budget < 0 ? undefined : each;
  }
  return undefined;
}

class StoreForwarder extends Rewriter {
  readonly forwardedLoads: Set<Instruction> = new Set();
  private readonly disjointBuffers: boolean;

  constructor(disjointBuffers: boolean) {
    super();
    this.disjointBuffers = disjointBuffers;
  }

  protected override inlineRegion({ instructions, yields }: Region): Value[] {
    for (const [index, each] of instructions.entries()) {
      const load = findReload(instructions, index);
      if (load && this.canForward(each, load)) this.emitForwarding(each as If, load);
      else if (!this.forwardedLoads.has(each)) this.instruction(each);
    }
    return this.mapValues(yields);
  }

  /** Whether only stores to the location of `load` can change it in `branch`. */
  private canForward(branch: Instruction, { access, type }: Load): boolean {
    return !contains([branch], (each) => {
      if (each.kind !== "load" && each.kind !== "store") return each.kind !== "operation" && each.kind !== "if";
      if (each.kind === "load" || each.access.volatile) return each.access.volatile === true;
      return isSameLocation(each.access, access)
        ? each.value.type !== type
        : mayOverlap(each.access, access, this.disjointBuffers);
    });
  }

  private emitForwarding(branch: If, load: Load): void {
    const initial = { ...load };
    const { instructions, value } = yieldFinalValue([branch], initial);
    for (const each of [initial, ...instructions]) this.instruction(each);
    const { bytes } = load.access;
    // A narrow store keeps only the low bits of its value.
    this.values.set(
      load,
      bytes < 4 ? this.builder.op("and", this.value(value), i32(256 ** bytes - 1)) : this.value(value),
    );
    this.forwardedLoads.add(load);
  }
}

/** The value at the location of `load` after `instructions`, from `initial`. Each branch gets a result for it. */
function yieldFinalValue(
  instructions: readonly Instruction[],
  load: Load,
  initial: Value = load,
): { instructions: Instruction[]; value: Value } {
  let value = initial;
  const rewriteSide = (side: Region): Region => {
    const final = yieldFinalValue(side.instructions, load, value);
    return { instructions: final.instructions, yields: [...side.yields, final.value] };
  };
  const rewritten = instructions.map((each) => {
    if (each.kind === "store" && isSameLocation(each.access, load.access)) value = each.value;
    if (each.kind !== "if") return each;
    const [consequent, alternate] = [rewriteSide(each.consequent), rewriteSide(each.alternate)];
    const result = createBinding(load.type);
    value = result;
    return { ...each, consequent, alternate, results: [...each.results, result] };
  });
  return { instructions: rewritten, value };
}
