/** Recognizes a kernel that applies one scalar computation to each component of its vectors, such as `float8`. */
import { at } from "@ndrange/compiler";
import {
  getOperands,
  getRegions,
  type If,
  type Instruction,
  type Load,
  type Procedure,
  type Region,
  type Store,
  signatures,
  type Value,
} from "@ndrange/compiler/ir";
import { mayShareBytes, splitOffset, type VectorShapes } from "@ndrange/compiler/passes";

export interface Components {
  readonly count: number;
  /** The loads and stores of the first component. Those of component `k` are `k` elements further. */
  readonly accesses: ReadonlySet<Instruction>;
}

const componentCounts = [2, 4, 8, 16];
const maximumDepth = 400;

const getDisplacement = ({ access }: Load | Store): number => splitOffset(access.address).displacement;

/** `shapes` are those along the lane axis. */
export function findComponents(
  procedure: Procedure,
  shapes: VectorShapes,
  disjointBuffers: boolean,
): Components | undefined {
  const kernel = scanKernel(procedure);
  const vectors = [...Map.groupBy(kernel?.stores ?? [], ({ access }) => access.object).values()].map((stores) =>
    stores.toSorted((a, b) => getDisplacement(a) - getDisplacement(b)),
  );
  const count = vectors[0]?.length ?? 0;
  if (!kernel || !componentCounts.includes(count)) return undefined;
  const matcher = new Matcher(kernel, shapes, count);
  const isIsomorphic = vectors.every(
    (stores) =>
      stores.length === count &&
      stores.every((store, index) => index === 0 || matcher.matchStore(at(stores, 0), store, index)),
  );
  if (!isIsomorphic || !matcher.isSeparable()) return undefined;
  // The components become separate work-items, so each may access only its own element of what the kernel writes.
  const isIndependent = vectors.every((stores) => {
    const { access } = at(stores, 0);
    const start = Math.min(...stores.map((store) => kernel.accesses.indexOf(store)));
    return kernel.accesses.every((other, position) => {
      if (stores.includes(other as Store) || !mayShareBytes(other.access.object, access.object, disjointBuffers))
        return true;
      const first = matcher.firstComponents.get(other)?.access;
      return (
        position < start &&
        first?.object === access.object &&
        first?.address === access.address &&
        first.bytes === access.bytes
      );
    });
  });
  const firstAccesses = [...matcher.firstComponents.values(), ...vectors.map((stores) => at(stores, 0))];
  return isIndependent ? { count, accesses: new Set(firstAccesses) } : undefined;
}

interface ScannedKernel {
  /** In program order. */
  readonly accesses: readonly (Load | Store)[];
  readonly stores: readonly Store[];
  readonly storeRegions: ReadonlyMap<Store, Region>;
  /** The conditions under which stores run. */
  readonly guards: readonly Value[];
  readonly branches: ReadonlyMap<Value, If>;
}

/** Undefined if the kernel has more than arithmetic, branches, loads and stores to buffers. */
function scanKernel({ body }: Procedure): ScannedKernel | undefined {
  const accesses: (Load | Store)[] = [];
  const storeRegions = new Map<Store, Region>();
  const guards: Value[] = [];
  const branches = new Map<Value, If>();
  const scan = (region: Region): boolean =>
    region.instructions.every((each) => {
      if (each.kind === "if") {
        const storeCount = storeRegions.size;
        for (const result of each.results) branches.set(result, each);
        const isSupported = getRegions(each).every(scan);
        if (storeRegions.size > storeCount) guards.push(each.condition);
        return isSupported;
      }
      if (each.kind !== "load" && each.kind !== "store") return each.kind === "operation";
      accesses.push(each);
      if (each.kind === "store") storeRegions.set(each, region);
      return !each.access.volatile && /^(global|constant)$/.test(each.access.space);
    });
  return scan(body) ? { accesses, stores: [...storeRegions.keys()], storeRegions, guards, branches } : undefined;
}

class Matcher {
  /** For each load of a component, that of the first. */
  readonly firstComponents = new Map<Instruction, Load>();
  private readonly kernel: ScannedKernel;
  private readonly shapes: VectorShapes;
  private readonly count: number;
  /** For each value of the first component, its counterpart in each other. */
  private readonly counterparts = new Map<Value, Value[]>();
  /** The operands that all components have in common. */
  private readonly sharedOperands = new Set<Value>();

  constructor(kernel: ScannedKernel, shapes: VectorShapes, count: number) {
    this.kernel = kernel;
    this.shapes = shapes;
    this.count = count;
  }

  matchStore(first: Store, other: Store, component: number): boolean {
    const { storeRegions } = this.kernel;
    return (
      storeRegions.get(first) === storeRegions.get(other) &&
      this.matchAccess(first, other, component) &&
      this.match(first.value, other.value, component, 0)
    );
  }

  /** Whether no shared value depends on one component, and few must be computed again for each. */
  isSeparable(): boolean {
    const shared = this.findSources(this.sharedOperands);
    const repeatedCount = [...shared].filter((value) => !this.shapes(value)).length;
    const addresses = [...this.firstComponents.values(), ...this.kernel.stores].map(({ access }) => access.address);
    const isComponent = (value: Value): boolean =>
      this.counterparts.has(value) || (value.kind === "load" && this.firstComponents.has(value));
    const sources = [...shared, ...this.findSources([...addresses, ...this.kernel.guards])];
    return repeatedCount <= 1 + this.counterparts.size / 4 && !sources.some(isComponent);
  }

  private findSources(roots: Iterable<Value>): Set<Value> {
    const sources = new Set(roots);
    for (const value of sources) {
      const definition = value.kind === "operation" || value.kind === "load" ? value : this.kernel.branches.get(value);
      for (const operand of definition ? getOperands(definition) : []) sources.add(operand);
    }
    return sources;
  }

  private matchAccess(first: Load | Store, other: Load | Store, component: number): boolean {
    const [a, b] = [first.access, other.access];
    return (
      a.object === b.object &&
      a.bytes === b.bytes &&
      splitOffset(a.address).base === splitOffset(b.address).base &&
      getDisplacement(other) === getDisplacement(first) + component * a.bytes &&
      this.shapes(a.address)?.stride === this.count * a.bytes
    );
  }

  private match(first: Value, other: Value, component: number, depth: number): boolean {
    if (first === other) {
      this.sharedOperands.add(first);
      return true;
    }
    if (first.type !== other.type || depth > maximumDepth) return false;
    const counterparts = this.counterparts.getOrInsertComputed(first, () => []);
    if (counterparts[component]) return counterparts[component] === other;
    counterparts[component] = other;
    if (first.kind === "load" && other.kind === "load") {
      this.firstComponents.set(first, first).set(other, first);
      return this.matchAccess(first, other, component);
    }
    const pairs = this.pairOperands(first, other);
    return pairs?.every(([a, b]) => this.match(a, b, component, depth + 1)) ?? false;
  }

  private pairOperands(first: Value, other: Value): (readonly [Value, Value])[] | undefined {
    const zip = (a: readonly Value[], b: readonly Value[]): (readonly [Value, Value])[] =>
      a.map((value, index) => [value, at(b, index)]);
    if (first.kind === "operation" && other.kind === "operation") {
      if (first.opcode !== other.opcode) return undefined;
      const [a, b] = [first.operands, other.operands];
      const isSwapped = signatures[first.opcode].commutative && (a[0] === b[1] || a[1] === b[0]);
      return zip(a, isSwapped ? b.toReversed() : b);
    }
    const [a, b] = [first, other].map((result) => {
      const branch = this.kernel.branches.get(result);
      const index = (branch?.results as readonly Value[] | undefined)?.indexOf(result) ?? 0;
      return branch && [branch.condition, ...getRegions(branch).map(({ yields }) => at(yields, index))];
    });
    return a && b && zip(a, b);
  }
}
