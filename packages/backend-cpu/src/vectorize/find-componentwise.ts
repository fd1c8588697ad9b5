/**
 * SLP vectorization: finds four-component values, such as a `float4`, whose components are all computed by the same
 * operations. One SIMD register can then hold one work-item's value throughout, with no transposition.
 */
import { at } from "@ndrange/compiler";
import {
  getRegions,
  type Instruction,
  type Load,
  type Opcode,
  type Procedure,
  type Region,
  type Store,
  type Value,
} from "@ndrange/compiler/ir";
import { coversWords, type Vec4Access, type Vec4Accesses, type VectorShapes } from "@ndrange/compiler/passes";

export type Tree =
  | { readonly kind: "load"; readonly first: Load }
  | { readonly kind: "operation"; readonly opcode: Opcode; readonly operands: readonly Tree[] }
  /** Four values that are computed outside the tree: one for each component, or the same for all. */
  | { readonly kind: "input"; readonly values: readonly Value[] };

export interface Componentwise {
  readonly tree: Tree;
  /** The instructions that the tree replaces. */
  readonly absorbed: ReadonlySet<Instruction>;
  /** The values that it reads. */
  readonly inputs: readonly Value[];
}

interface MatchContext {
  readonly interleavedAccesses: Vec4Accesses;
  readonly shapes: VectorShapes;
  getUsers(value: Value): readonly Instruction[];
}

const opcodes = new Set<Opcode>(["fadd", "fsub", "fmul", "fdiv", "mad", "fma", "fmin", "fmax", "fneg", "fabs", "sqrt"]);
const maximumTreeSize = 96;

/** Returns the matches, keyed by the last store of each interleaved access. */
export function findComponentwise({ body }: Procedure, context: MatchContext): Map<Instruction, Componentwise> {
  const found = new Map<Instruction, Componentwise>();
  const scan = ({ instructions }: Region): void => {
    // The instructions that can sink to the stores, because nothing has written memory since.
    let movable = new Set<Instruction | Value>();
    for (const each of instructions) {
      const group =
        each.kind === "store" && each.access.bytes === 4 ? context.interleavedAccesses.get(each) : undefined;
      if (group && coversWords(group, 4) && group.members.at(-1)?.instruction !== each) continue;
      const match = group && coversWords(group, 4) ? matchInterleavedStore(group, movable, context) : undefined;
      if (match) found.set(each, match);
      if (each.kind === "operation" || each.kind === "load") movable.add(each);
      else if (each.kind !== "check") movable = new Set();
      getRegions(each).forEach(scan);
    }
  };
  if (context.interleavedAccesses.size > 0) scan(body);
  return found;
}

function matchInterleavedStore(
  group: Vec4Access,
  movable: Set<Instruction | Value>,
  context: MatchContext,
): Componentwise | undefined {
  const stores = group.members.toSorted((a, b) => a.lane - b.lane).map(({ instruction }) => instruction as Store);
  for (;;) {
    const matcher = new Matcher(movable, context);
    const tree = matcher.match(stores.map(({ value }) => value));
    const { absorbed, inputs } = matcher;
    const isOwn = (user: Instruction): boolean => absorbed.has(user) || (stores as Instruction[]).includes(user);
    const escaping = [...absorbed].filter(
      (each) => inputs.includes(each as Value) || !context.getUsers(each as Value).every(isOwn),
    );
    if (escaping.length === 0) return matcher.saved > 0 ? { tree, absorbed, inputs } : undefined;
    for (const each of escaping) movable.delete(each);
  }
}

class Matcher {
  readonly absorbed = new Set<Instruction>();
  readonly inputs: Value[] = [];
  /** The number of transpositions removed, minus those added. */
  saved = 0;
  private budget = maximumTreeSize;
  private readonly movable: ReadonlySet<Instruction | Value>;
  private readonly context: MatchContext;

  constructor(movable: ReadonlySet<Instruction | Value>, context: MatchContext) {
    this.movable = movable;
    this.context = context;
  }

  match(values: readonly Value[]): Tree {
    const { shapes } = this.context;
    const isOneValue = new Set(values).size === 1;
    const mayAbsorb =
      !isOneValue && this.budget-- > 0 && values.every((each) => this.movable.has(each) && !shapes(each));
    const tree = mayAbsorb ? (this.matchLoad(values) ?? this.matchOperation(values)) : undefined;
    if (tree) {
      for (const value of values) this.absorbed.add(value as Instruction);
      return tree;
    }
    if (!isOneValue && values.some((each) => shapes(each)?.stride !== 0)) this.saved--;
    this.inputs.push(...values);
    return { kind: "input", values };
  }

  private matchLoad(values: readonly Value[]): Tree | undefined {
    const first = at(values, 0);
    const group = first.kind === "load" ? this.context.interleavedAccesses.get(first) : undefined;
    const isWhole =
      coversWords(group, 4) && group?.members.every(({ instruction, lane }) => values[lane] === instruction);
    if (first.kind !== "load" || !isWhole) return undefined;
    this.saved++;
    this.inputs.push(first.access.address);
    return { kind: "load", first };
  }

  private matchOperation(values: readonly Value[]): Tree | undefined {
    const operations = values.filter((each) => each.kind === "operation");
    const [first] = operations;
    if (first?.type !== "f32" || !opcodes.has(first.opcode) || operations.length < values.length) return undefined;
    if (operations.some(({ opcode }) => opcode !== first.opcode)) return undefined;
    const operands = first.operands.map((_, k) => this.match(operations.map((each) => at(each.operands, k))));
    return { kind: "operation", opcode: first.opcode, operands };
  }
}
