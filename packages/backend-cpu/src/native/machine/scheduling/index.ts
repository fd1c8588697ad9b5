/** Reorders instructions within each block, where that saves spills or the copies on a loop's back edge. */
import { at } from "@ndrange/compiler";
import type { NativeBackend } from "../backend.ts";
import { Liveness } from "../liveness.ts";
import { type Block, isLoopHeader, type MachineFunction } from "../nodes.ts";
import { type RegisterClass, registerClasses, type VirtualRegister } from "../operands.ts";
import { scheduleCones } from "./cones.ts";
import { estimateCycles, estimateSpillCost } from "./cost.ts";
import { buildDependenceGraph, type DependenceGraph, type GraphNode } from "./graph.ts";

/** From the most parallelism to the least pressure. */
const groupSizes = [Infinity, 2, 1];

/** The estimate is rough, so a schedule must beat the previous one by this factor. */
const requiredGain = 0.98;

/** Modifies `input`. */
export function scheduleInstructions(
  input: MachineFunction,
  { allocatableRegisters }: Pick<NativeBackend, "allocatableRegisters">,
): void {
  const liveness = new Liveness(input);
  const needsRegister = (register: VirtualRegister): boolean => liveness.needsRegister(register);
  for (const block of input.blocks) {
    const { coldDepth, loop } = block.scope;
    if (block.instructions.length < 2 || coldDepth > (loop?.coldDepth ?? 0)) continue;
    const end = liveness.getBlockStart(block.index) + block.instructions.length;
    const graph = buildDependenceGraph(block.instructions, (register) => liveness.isLiveAfter(register, end));
    const getSpillCost = (order: readonly GraphNode[], registerClass: RegisterClass): number => {
      const registerCount = allocatableRegisters[registerClass].length;
      const valueCount = graph.values.filter(({ register }) => register.registerClass === registerClass).length;
      if (valueCount <= registerCount) return 0;
      return estimateSpillCost(graph, order, registerClass, { registerCount, needsRegister });
    };
    block.instructions = sinkNextValues(block, graph, chooseOrder(graph, getSpillCost)).map(
      ({ instruction }) => instruction,
    );
  }
}

function chooseOrder(
  graph: DependenceGraph,
  getSpillCost: (order: readonly GraphNode[], registerClass: RegisterClass) => number,
): readonly GraphNode[] {
  const evaluate = (order: readonly GraphNode[]) => {
    const spillCosts = registerClasses.map((registerClass) => getSpillCost(order, registerClass));
    const spillCost = spillCosts.reduce((sum, cost) => sum + cost);
    return { order, spillCosts, spillCost, cycles: estimateCycles(graph, order, spillCost) };
  };
  let best = evaluate(graph.nodes);
  const criticalClass = at(registerClasses, best.spillCosts.indexOf(Math.max(...best.spillCosts)));
  for (const groupSize of groupSizes) {
    if (best.spillCost <= best.cycles * (1 - requiredGain)) break;
    const candidate = evaluate(scheduleCones(graph, criticalClass, groupSize));
    if (candidate.cycles < best.cycles * requiredGain) best = candidate;
  }
  return best.order;
}

/** In a latch, defines each parameter's next value after the last use of its current one, so both get one register. */
function sinkNextValues(
  { terminator, index }: Block,
  { values }: DependenceGraph,
  order: readonly GraphNode[],
): readonly GraphNode[] {
  if (terminator.kind !== "jump" || !isLoopHeader(terminator.target) || terminator.target.index > index) return order;
  const localValues = new Map(values.map((value) => [value.register, value]));
  const positions = new Map(order.map((node, position) => [node, position]));
  const getPosition = (node: GraphNode): number => positions.get(node) as number;
  for (const [rank, parameter] of terminator.target.parameters.entries()) {
    const definition = localValues.get(at(terminator.arguments, rank))?.definition;
    const current = localValues.get(parameter);
    if (!definition || !current || current.isLiveOut) continue;
    const lastUse = current.users.reduce((latest, user) => Math.max(latest, getPosition(user)), -1);
    if (
      lastUse <= getPosition(definition) ||
      definition.successors.some((node) => getPosition(node) <= lastUse + 1 / 2)
    )
      continue;
    positions.set(definition, lastUse + 1 / 2);
  }
  return order.toSorted((a, b) => getPosition(a) - getPosition(b));
}
