import { terminates } from "../analysis/induction.ts";
import { at } from "../arrays.ts";
import type { If, IfNode, Instruction, Loop, LoopNode, MemoryObject, Procedure, Value } from "../ir/nodes.ts";
import { getOperands, getRegions, isLeaf } from "../ir/walk.ts";

type Node = Instruction | Value | MemoryObject;

/**
 * Aggressive dead-code elimination. It also removes dead cycles of carried values, and stores to objects that are never
 * read.
 */
export function removeDeadCode(procedure: Procedure): Procedure {
  return { ...procedure, body: sweepDeadCode(procedure.body, findLive(procedure)) };
}

/** A region of the scalar IR or of a backend's. */
interface AnyRegion {
  readonly instructions: readonly { readonly kind: string }[];
  readonly yields: readonly object[];
}

type AnyConstruct = IfNode<object, object, AnyRegion> | LoopNode<object, object, AnyRegion>;

/** Removes from `body` the instructions, results and carried values that are not in `live`. */
export function sweepDeadCode<Body extends AnyRegion>(body: Body, live: ReadonlySet<object>): Body {
  const keep = (values: readonly object[], receivers = values): object[] =>
    values.filter((_, index) => live.has(at(receivers, index)));
  const sweepRegion = <T extends AnyRegion>(region: T, receivers: readonly object[]): T => ({
    ...region,
    instructions: region.instructions.filter((each) => live.has(each)).map((each) => sweep(each as AnyConstruct)),
    yields: keep(region.yields, receivers),
  });
  const sweep = (instruction: AnyConstruct): AnyConstruct => {
    if (instruction.kind === "if") {
      const { consequent, alternate, results } = instruction;
      return {
        ...instruction,
        consequent: sweepRegion(consequent, results),
        alternate: sweepRegion(alternate, results),
        results: keep(results),
      };
    }
    if (instruction.kind !== "loop") return instruction;
    const { carried, initial, head, tail, results } = instruction;
    return {
      ...instruction,
      carried: keep(carried),
      initial: keep(initial, carried),
      head: sweepRegion(head, results),
      tail: sweepRegion(tail, carried),
      results: keep(results),
    };
  };
  return sweepRegion(body, body.yields);
}

function findLive({ body }: Procedure): Set<Node> {
  const live = new Set<Node>(body.yields);
  /** The dependencies of each node, besides its operands. */
  const dependencies = new Map<Node, Node[]>();
  const addDependencies = (node: Node, ...dependency: Node[]): void => {
    const list = dependencies.get(node);
    if (list) list.push(...dependency);
    else dependencies.set(node, dependency);
  };
  // Only an object that is declared here can be dead: a caller may read any other.
  const owned = new Set<MemoryObject>();

  const visit = (instruction: Instruction, parent: If | Loop | undefined): void => {
    // A pure value is live only through a user or a yield, and either keeps the parent.
    if (instruction.kind === "operation" || instruction.kind === "get") return;
    if (parent) addDependencies(instruction, parent);
    switch (instruction.kind) {
      case "declare":
        owned.add(instruction.object);
        addDependencies(instruction.object, instruction);
        return;
      case "load":
        if (instruction.access.volatile) live.add(instruction);
        return;
      case "subGroup":
        if (instruction.opcode === "barrier") live.add(instruction);
        return;
      case "store":
        if (instruction.access.object && owned.has(instruction.access.object))
          addDependencies(instruction.access.object, instruction);
        else live.add(instruction);
        return;
      case "call":
        if (!instruction.callee.isOutlined) live.add(instruction);
        for (const result of instruction.results) addDependencies(result, instruction);
        return;
      case "if":
        for (const [k, result] of instruction.results.entries()) {
          addDependencies(
            result,
            instruction,
            at(instruction.consequent.yields, k),
            at(instruction.alternate.yields, k),
          );
        }
        break;
      case "loop":
        for (const [k, result] of instruction.results.entries())
          addDependencies(result, instruction, at(instruction.head.yields, k));
        for (const [k, value] of instruction.carried.entries()) {
          addDependencies(value, instruction, at(instruction.initial, k), at(instruction.tail.yields, k));
        }
        if (!terminates(instruction)) live.add(instruction);
        break;
      default:
        live.add(instruction);
        return;
    }
    for (const region of getRegions(instruction)) for (const inner of region.instructions) visit(inner, instruction);
  };
  for (const instruction of body.instructions) visit(instruction, undefined);

  for (const node of live) {
    if ("kind" in node && node.kind === "operation") {
      for (const operand of node.operands) if (operand.kind !== "constant") live.add(operand);
      continue;
    }
    for (const dependency of dependencies.get(node) ?? []) live.add(dependency);
    for (const dependency of getInputs(node)) live.add(dependency);
  }
  return live;
}

function getInputs(node: Node): readonly Node[] {
  if (!("kind" in node) || node.kind === "binding") return [];
  if (node.kind === "address") return [node.object];
  if (node.kind === "if" || node.kind === "loop") return [node.condition];
  if (isLeaf(node as Value)) return [];
  const operands = getOperands(node as Instruction);
  const read = node.kind === "load" || node.kind === "atomic" ? node.access.object : undefined;
  return read ? [read, ...operands] : operands;
}
