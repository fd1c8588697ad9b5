import type { MachineInstruction } from "../nodes.ts";
import type { VirtualRegister } from "../operands.ts";

/** A virtual register as one block sees it. */
export interface LocalValue {
  readonly index: number;
  readonly register: VirtualRegister;
  readonly definition?: GraphNode;
  readonly users: GraphNode[];
  readonly isLiveOut: boolean;
}

export interface GraphNode {
  /** The position in source order, which is a topological order. */
  readonly index: number;
  readonly instruction: MachineInstruction;
  /** Each value once. */
  readonly inputs: LocalValue[];
  readonly outputs: LocalValue[];
  readonly predecessors: GraphNode[];
  readonly successors: GraphNode[];
}

export interface DependenceGraph {
  readonly nodes: readonly GraphNode[];
  readonly values: readonly LocalValue[];
}

/** Writes and traps keep their order. A read stays between the same writes, but may cross a trap: it cannot fault. */
export function buildDependenceGraph(
  instructions: readonly MachineInstruction[],
  isLiveOut: (register: VirtualRegister) => boolean,
): DependenceGraph {
  const values = new Map<VirtualRegister, LocalValue>();
  const getValue = (register: VirtualRegister, definition?: GraphNode): LocalValue =>
    values.getOrInsertComputed(register, () => ({
      index: values.size,
      register,
      definition,
      users: [],
      isLiveOut: isLiveOut(register),
    }));
  let lastWrite: GraphNode | undefined;
  let lastEffect: GraphNode | undefined;
  let reads: GraphNode[] = [];
  const nodes = instructions.map((instruction, index) => {
    const node: GraphNode = { index, instruction, inputs: [], outputs: [], predecessors: [], successors: [] };
    const addPredecessor = (predecessor: GraphNode | undefined): void => {
      if (!predecessor || predecessor.successors.at(-1) === node) return;
      predecessor.successors.push(node);
      node.predecessors.push(predecessor);
    };
    for (const { role, register } of instruction.operands) {
      const value = getValue(register, role === "definition" ? node : undefined);
      if (role === "definition") {
        node.outputs.push(value);
      } else if (value.users.at(-1) !== node) {
        value.users.push(node);
        node.inputs.push(value);
        addPredecessor(value.definition);
      }
    }
    if (instruction.effect === "read") {
      addPredecessor(lastWrite);
      reads.push(node);
    } else if (instruction.effect === "write") {
      addPredecessor(lastEffect);
      lastEffect = node;
      if (instruction.trap) return node;
      for (const read of reads) addPredecessor(read);
      lastWrite = node;
      reads = [];
    }
    return node;
  });
  return { nodes, values: [...values.values()] };
}
