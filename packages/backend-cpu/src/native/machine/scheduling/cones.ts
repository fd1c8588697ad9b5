/**
 * Schedules that lower the pressure on one class of registers. Legalization emits each operation for all parts of a
 * gang in turn, so all parts are live at once. The instructions that one result depends on, its cone, belong to one
 * part. Scheduling cone by cone therefore separates the parts, and keeps the source order within each.
 */
import { at } from "@ndrange/compiler";
import type { RegisterClass } from "../operands.ts";
import type { DependenceGraph, GraphNode, LocalValue } from "./graph.ts";

/** Interleaves the cones of `groupSize` results at a time. */
export function scheduleCones(graph: DependenceGraph, registerClass: RegisterClass, groupSize: number): GraphNode[] {
  return new ConeScheduler(graph, registerClass).run(groupSize);
}

const isWrite = ({ instruction }: GraphNode): boolean => instruction.effect === "write";

class ConeScheduler {
  private readonly nodes: readonly GraphNode[];
  private readonly registerClass: RegisterClass;
  private readonly order: GraphNode[] = [];
  /** The remaining writes, as a stack, and the instructions that the top one waits for. */
  private readonly writes: GraphNode[];
  private readonly blockers: GraphNode[] = [];
  private readonly isScheduled: Uint8Array;
  /** The unscheduled predecessors of each node, and the unscheduled users of each value. */
  private readonly waitCounts: Int32Array;
  private readonly userCounts: Int32Array;

  constructor({ nodes, values }: DependenceGraph, registerClass: RegisterClass) {
    this.nodes = nodes;
    this.registerClass = registerClass;
    this.writes = nodes.filter(isWrite).reverse();
    this.isScheduled = new Uint8Array(nodes.length);
    this.waitCounts = Int32Array.from(nodes, ({ predecessors }) => predecessors.length);
    this.userCounts = Int32Array.from(values, ({ users }) => users.length);
  }

  run(groupSize: number): GraphNode[] {
    const { nodes } = this;
    this.findBlockers();
    const results = nodes.filter((node) => !isWrite(node) && !this.isLeaf(node) && node.successors.every(isWrite));
    for (let start = 0; start < results.length; start += groupSize) {
      for (const node of this.findCone(results.slice(start, start + groupSize))) {
        // A leaf frees no register, so it waits for its first user.
        if (this.isLeaf(node)) continue;
        this.scheduleCone(node);
        this.scheduleFreeWrites();
      }
    }
    for (const node of nodes) if (isWrite(node) || node.successors.length === 0) this.scheduleCone(node);
    return this.order;
  }

  private readonly isInClass = ({ register }: LocalValue): boolean =>
    register.registerClass === this.registerClass && !register.constant;

  private isLeaf({ inputs }: GraphNode): boolean {
    return !inputs.some(this.isInClass);
  }

  /** Schedules the next writes, as long as nothing that they still need defines a register of the class. */
  private scheduleFreeWrites(): void {
    const { writes, blockers } = this;
    for (;;) {
      while (blockers.length > 0 && this.isScheduled[at(blockers, blockers.length - 1).index]) blockers.pop();
      if (blockers.length > 0) return;
      const unblocked = writes.pop();
      if (unblocked) this.scheduleCone(unblocked);
      if (writes.length === 0) return;
      this.findBlockers();
    }
  }

  private findBlockers(): void {
    for (const node of this.findCone(this.writes.slice(-1)))
      if (node.outputs.some(this.isInClass) && !isWrite(node)) this.blockers.push(node);
  }

  /** The unscheduled nodes that `roots` need, in source order. */
  private findCone(roots: readonly GraphNode[]): GraphNode[] {
    const cone = new Set(roots.filter(({ index }) => !this.isScheduled[index]));
    for (const { predecessors } of cone)
      for (const predecessor of predecessors) if (!this.isScheduled[predecessor.index]) cone.add(predecessor);
    return [...cone].sort((a, b) => a.index - b.index);
  }

  private scheduleCone(root: GraphNode): void {
    for (const node of this.waitCounts[root.index] === 0 ? [root] : this.findCone([root])) this.schedule(node);
  }

  /** Schedules `first`, and then each instruction that becomes able to lower the pressure. */
  private schedule(first: GraphNode): void {
    const { isScheduled, waitCounts, userCounts } = this;
    const queue = [first];
    const enqueueIfProfitable = (node: GraphNode | undefined): void => {
      if (!node || waitCounts[node.index] !== 0) return;
      const freed = node.inputs.filter(
        (value) => this.isInClass(value) && !value.isLiveOut && userCounts[value.index] === 1,
      );
      if (freed.length > node.outputs.filter(this.isInClass).length) queue.push(node);
    };
    for (const node of queue) {
      if (isScheduled[node.index]) continue;
      isScheduled[node.index] = 1;
      this.order.push(node);
      for (const { index } of node.successors) (waitCounts[index] as number)--;
      for (const { index, users } of node.inputs)
        if (--(userCounts[index] as number) === 1) enqueueIfProfitable(users.find((user) => !isScheduled[user.index]));
      for (const successor of node.successors) enqueueIfProfitable(successor);
    }
  }
}
