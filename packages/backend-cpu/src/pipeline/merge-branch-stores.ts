/**
 * Replaces the stores to one address on both sides of a divergent branch with one store after it. That store needs no
 * mask, and the branch often becomes a `select`. Without mask registers, a masked store of bytes is one for each lane.
 */
import { at } from "@ndrange/compiler";
import {
  contains,
  createBinding,
  type If,
  type Instruction,
  type MemoryObject,
  type Procedure,
  type Region,
  type Store,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import {
  analyzeUniformity,
  getArgumentWordOffset,
  getGangUniformityOptions,
  mayOverlap,
  type VectorShapes,
} from "@ndrange/compiler/passes";
import { isDataDependent } from "../vectorize/conditions.ts";

/** The operations compared for each pair of addresses. */
const visitBudget = 64;
/** These keep the pass linear in the size of a region: it considers its last few stores, if they are near its end. */
const maximumCandidateCount = 4;
const maximumSinkDistance = 256;

export function mergeBranchStores(procedure: Procedure, disjointBuffers: boolean): Procedure {
  const storedObjects: (MemoryObject | undefined)[] = [];
  walk(procedure.body.instructions, (each) => {
    if (each.kind === "store") storedObjects.push(each.access.object);
  });
  // Most small kernels store to each object once, and skip the analysis.
  if (new Set(storedObjects).size === storedObjects.length) return procedure;
  const merger = new StoreMerger(procedure, disjointBuffers);
  const body = merger.rewriteRegion(procedure.body, false);
  return merger.changed ? { ...procedure, body } : procedure;
}

class StoreMerger {
  changed = false;
  private readonly procedure: Procedure;
  private readonly disjointBuffers: boolean;
  private shapes: VectorShapes | undefined;

  constructor(procedure: Procedure, disjointBuffers: boolean) {
    this.procedure = procedure;
    this.disjointBuffers = disjointBuffers;
  }

  /** Inner branches go first, so that a chain of `else if` ends with one store. */
  rewriteRegion(region: Region, isMasked: boolean): Region {
    const instructions: Instruction[] = [];
    for (const each of region.instructions) {
      if (each.kind === "if") this.appendBranch(instructions, each, isMasked);
      else if (each.kind !== "loop") instructions.push(each);
      else instructions.push({ ...each, tail: this.rewriteRegion(each.tail, isMasked) });
    }
    return { ...region, instructions };
  }

  private appendBranch(output: Instruction[], old: If, isMasked: boolean): void {
    if (!contains([old], ({ kind }) => kind === "store")) {
      output.push(old);
      return;
    }
    const isDivergent = isMasked || this.isDataDependent(old.condition);
    let branch: If = {
      ...old,
      consequent: this.rewriteRegion(old.consequent, isDivergent),
      alternate: this.rewriteRegion(old.alternate, isDivergent),
    };
    let following: Instruction[] = [];
    while (isDivergent) {
      const merged = this.mergeSides(branch) ?? this.mergeOverwrite(output, branch);
      if (!merged) break;
      branch = merged.branch;
      following = [...merged.following, ...following];
      this.changed = true;
    }
    output.push(branch, ...following);
  }

  /** Matches `if (c) *p = a; else *p = b;`. */
  private mergeSides(branch: If): MergedBranch | undefined {
    const alternateStores = this.findSinkableStores(branch.alternate.instructions);
    for (const first of alternateStores.length > 0 ? this.findSinkableStores(branch.consequent.instructions) : []) {
      for (const second of alternateStores) {
        const definitions: Instruction[] = [];
        const address = copyCommonAddress(first, second, definitions);
        if (!address) continue;
        const merged = sinkStores(branch, first, second, address);
        return { branch: merged.branch, following: [...definitions, ...merged.following] };
      }
    }
    return undefined;
  }

  /** Matches `*p = a; if (c) *p = b;`, and removes the first store from `preceding`. */
  private mergeOverwrite(preceding: Instruction[], branch: If): MergedBranch | undefined {
    const initialStores = this.findSinkableStores(preceding);
    for (const side of initialStores.length > 0 ? [branch.consequent, branch.alternate] : []) {
      for (const store of this.findSinkableStores(side.instructions)) {
        const initial = initialStores.find((each) => copyCommonAddress(each, store, []));
        if (!initial) continue;
        const [first, second] = side === branch.consequent ? [store, initial] : [initial, store];
        const merged = sinkStores(branch, first, second, initial.access.address);
        if (!this.canSinkPast(initial, [merged.branch])) continue;
        preceding.splice(preceding.lastIndexOf(initial), 1);
        return merged;
      }
    }
    return undefined;
  }

  /** The last stores of `instructions` that can move to their end, last first. A side may declare a private object. */
  private findSinkableStores(instructions: readonly Instruction[]): Store[] {
    const candidates = instructions.slice(-maximumSinkDistance);
    return candidates
      .filter((each) => each.kind === "store")
      .slice(-maximumCandidateCount)
      .filter(({ access }) => !access.volatile && access.space !== "private")
      .filter((store) => this.canSinkPast(store, candidates.slice(candidates.indexOf(store) + 1)))
      .reverse();
  }

  private canSinkPast({ access }: Store, instructions: readonly Instruction[]): boolean {
    return !contains(instructions, (each) =>
      each.kind === "load" || each.kind === "store"
        ? each.access.volatile === true || mayOverlap(access, each.access, this.disjointBuffers)
        : each.kind !== "operation" && each.kind !== "if",
    );
  }

  private isDataDependent(condition: Value): boolean {
    // The lane axis is not yet axis 0, so every id counts as affine.
    this.shapes ??= analyzeUniformity(this.procedure, {
      isShared: getGangUniformityOptions(4).isShared,
      getIdShape: () => ({ stride: 1, trailingZeros: 0 }),
    });
    return isDataDependent(condition, this.shapes);
  }
}

interface MergedBranch {
  readonly branch: If;
  readonly following: readonly Instruction[];
}

/** The sides of `branch` yield the values of `first` and `second` instead of storing them. */
function sinkStores(branch: If, first: Store, second: Store, address: Value): MergedBranch {
  const yieldValue = ({ instructions, yields }: Region, store: Store): Region => ({
    instructions: instructions.filter((each) => each !== store),
    yields: [...yields, store.value],
  });
  const value = createBinding(first.value.type);
  const align = Math.min(first.access.align, second.access.align);
  return {
    branch: {
      ...branch,
      consequent: yieldValue(branch.consequent, first),
      alternate: yieldValue(branch.alternate, second),
      results: [...branch.results, value],
    },
    following: [{ kind: "store", value, access: { ...first.access, address, align, location: branch.location } }],
  };
}

/**
 * If `first` and `second` always write the same bytes with one type, their address. It is computed by `definitions`,
 * from values that both stores can use.
 */
function copyCommonAddress(first: Store, second: Store, definitions: Instruction[]): Value | undefined {
  let budget = visitBudget;
  const copy = (a: Value, b: Value): Value | undefined => {
    if (a === b) return a;
    if (a.type !== b.type || budget-- <= 0) return undefined;
    if (a.kind === "constant" && b.kind === "constant") return Object.is(a.value, b.value) ? a : undefined;
    if (a.kind === "id" && b.kind === "id") return a.scope === b.scope && a.axis === b.axis ? a : undefined;
    if (a.kind === "load" && b.kind === "load") {
      const offset = getArgumentWordOffset(a);
      return offset !== undefined && offset === getArgumentWordOffset(b) ? define({ ...a }) : undefined;
    }
    if (a.kind !== "operation" || b.kind !== "operation" || a.opcode !== b.opcode) return undefined;
    const operands = a.operands.map((operand, index) => copy(operand, at(b.operands, index)));
    return operands.every((operand) => operand !== undefined) ? define({ ...a, operands }) : undefined;
  };
  const define = (definition: Instruction & Value): Value => {
    definitions.push(definition);
    return definition;
  };
  const [a, b] = [first.access, second.access];
  const isSameKind = a.object === b.object && a.bytes === b.bytes && first.value.type === second.value.type;
  return isSameKind ? copy(a.address, b.address) : undefined;
}
