/**
 * Converts exits to nesting and flags. Nesting is preferred: a value that is merged after a divergent branch is
 * varying, whereas one that stays inside the branch keeps its vector shape.
 */

import { at } from "../../arrays.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Value, Variable } from "../../ir/nodes.ts";
import { bool } from "../../ir/values.ts";
import {
  type Branch,
  type Construct,
  canComplete,
  collectExits,
  type Flow,
  groupForGuards,
  type Label,
  type Test,
} from "./flow.ts";

/** The maximum nesting depth to add to that of the source. WGSL allows little more than 100 levels in all. */
const maximumAddedNesting = 12;

interface SequenceContext {
  readonly addedNesting: number;
  /** The blocks that end where this sequence ends. An exit from one of them needs no flag. */
  readonly tailLabels: ReadonlySet<Label>;
}

const noTailLabels: ReadonlySet<Label> = new Set();

/** Emits `flows`, which must contain no `goto` and no exit to an outer label. */
export function emitStructuredFlows(builder: Builder, flows: readonly Flow[]): void {
  new Structurer(builder).emitSequence(flows, { addedNesting: 0, tailLabels: noTailLabels });
}

class Structurer {
  private readonly builder: Builder;
  /** A flag is true from an exit until the end of the construct that it leaves. */
  private readonly exitFlags = new Map<Label, Variable>();

  constructor(builder: Builder) {
    this.builder = builder;
  }

  emitSequence(flows: readonly Flow[], context: SequenceContext): void {
    const innerContext = { ...context, tailLabels: noTailLabels };
    for (const [index, flow] of flows.entries()) {
      if (index === flows.length - 1 || !flow.completes) {
        this.emitFlow(flow, context);
        return;
      }
      if (flow.exits.size > 0) {
        this.emitExitingFlow(flow, flows.slice(index + 1), context);
        return;
      }
      this.emitFlow(flow, innerContext);
    }
  }

  /** Emits `flow`, which may exit, then `rest` under the condition that it did not. */
  private emitExitingFlow(flow: Flow, rest: readonly Flow[], context: SequenceContext): void {
    if (context.addedNesting >= maximumAddedNesting) {
      this.emitFlatGuards([flow, ...rest], context);
      return;
    }
    const nestedContext = { ...context, addedNesting: context.addedNesting + 1 };
    if (flow.kind === "branch" && !canComplete(flow.consequent)) {
      this.emitBranch({ ...flow, alternate: [...flow.alternate, ...rest] }, nestedContext);
    } else if (flow.kind === "branch" && !canComplete(flow.alternate)) {
      this.emitBranch({ ...flow, consequent: [...flow.consequent, ...rest] }, nestedContext);
    } else {
      this.emitFlow(flow, { ...context, tailLabels: noTailLabels });
      this.builder.buildIf(this.emitNoExitTaken(flow.exits), () => this.emitSequence(rest, nestedContext));
    }
  }

  /** Splits `flows` after each one that may exit, and guards the pieces as siblings instead of nesting them. */
  private emitFlatGuards(flows: readonly Flow[], context: SequenceContext): void {
    const pieces: (readonly Flow[])[] = [];
    let start = 0;
    for (const [index, flow] of flows.entries()) {
      if (flow.exits.size === 0 && index < flows.length - 1) continue;
      pieces.push(flows.slice(start, index + 1));
      start = index + 1;
    }
    this.guardPieces(pieces, { ...context, tailLabels: noTailLabels });
  }

  private guardPieces(pieces: readonly (readonly Flow[])[], context: SequenceContext): void {
    if (pieces.length === 1) {
      this.emitSequence(at(pieces, 0), context);
      return;
    }
    const left = new Set<Label>();
    for (const group of groupForGuards(pieces)) {
      if (left.size === 0) this.guardPieces(group, context);
      else this.builder.buildIf(this.emitNoExitTaken(left), () => this.guardPieces(group, context));
      for (const label of collectExits(group.flat())) left.add(label);
    }
  }

  private emitFlow(flow: Flow, context: SequenceContext): void {
    switch (flow.kind) {
      case "code":
        for (const instruction of flow.instructions) this.builder.append(instruction);
        break;
      case "branch":
        this.emitBranch(flow, context);
        break;
      case "block":
        this.emitBlock(flow, context);
        break;
      case "loop":
        this.emitLoop(flow, context);
        break;
      case "exit":
        if (!context.tailLabels.has(flow.label)) this.builder.set(this.getExitFlag(flow.label), bool(true));
        break;
      default:
        throw new Error(`Internal error: a ${flow.kind} was left in the flow`);
    }
  }

  private emitBranch({ test, consequent, alternate, location }: Branch, context: SequenceContext): void {
    this.builder.buildIf(
      this.emitTest(test),
      () => this.emitSequence(consequent, context),
      () => this.emitSequence(alternate, context),
      location,
    );
  }

  private emitBlock({ label, body }: Construct, context: SequenceContext): void {
    const tailLabels = new Set(context.tailLabels).add(label);
    const { instructions } = this.builder.buildRegion(() => this.emitSequence(body, { ...context, tailLabels }));
    if (this.exitFlags.has(label)) this.builder.set(this.getExitFlag(label), bool(false));
    for (const instruction of instructions) this.builder.append(instruction);
  }

  /** The head ends at the last flow that may exit, so that induction steps are not under an exit's condition. */
  private emitLoop({ label, body, location, unrollHint }: Construct, context: SequenceContext): void {
    const innerContext = { ...context, tailLabels: noTailLabels };
    const headLength = body.findLastIndex((flow) => flow.exits.size > 0) + 1;
    this.builder.buildLoop(
      () => this.emitLoopHead(body.slice(0, headLength), label, innerContext),
      () => this.emitSequence(body.slice(headLength), innerContext),
      location,
      unrollHint,
    );
  }

  private emitLoopHead(head: readonly Flow[], label: Label, context: SequenceContext): Value {
    if (head.length === 0) return bool(true);
    const last = at(head, head.length - 1);
    const before = head.slice(0, -1);
    if (last.kind === "branch" && collectExits(before).size === 0) {
      const { test, consequent, alternate } = last;
      const arms = [...consequent, ...alternate];
      if (arms.length === 1 && at(arms, 0).kind === "exit" && last.exits.has(label)) {
        this.emitSequence(before, context);
        const condition = this.emitTest(test);
        return consequent.length === 0 ? condition : this.builder.op("not", condition);
      }
    }
    const exits = collectExits(head);
    // The flags of outer constructs are already false here. Resetting them keeps them from becoming loop-carried.
    for (const exitLabel of exits) this.builder.set(this.getExitFlag(exitLabel), bool(false));
    this.emitSequence(head, context);
    return this.emitNoExitTaken(exits);
  }

  private emitTest({ instructions, condition }: Test): Value {
    for (const instruction of instructions) this.builder.append(instruction);
    return condition;
  }

  private emitNoExitTaken(labels: ReadonlySet<Label>): Value {
    const flags = [...labels].map((label) => this.builder.get(this.getExitFlag(label)));
    const anyExitTaken = flags.reduce((left, right) => this.builder.op("or", left, right));
    return this.builder.op("not", anyExitTaken);
  }

  private getExitFlag(label: Label): Variable {
    return this.exitFlags.getOrInsertComputed(label, () => ({ name: label.name, type: "bool" }));
  }
}
