/**
 * Goto elimination: rewrites every `goto` as exits from blocks and loops, without duplicating code. A forward jump
 * exits a block that ends at its mark, and a backward jump repeats a loop. A jump into a construct sets the mark's jump
 * flag and goes to the construct's start, where tests of the flag route it inward. Where many jumps overlap, a state
 * machine replaces the flags.
 */

import { at } from "../../arrays.ts";
import { Builder } from "../../ir/builder.ts";
import type { Value, Variable } from "../../ir/nodes.ts";
import { bool } from "../../ir/values.ts";
import {
  type Branch,
  createBranch,
  createExit,
  createFlagAssignment,
  createGoto,
  createLoop,
  createMark,
  type Flow,
  type Label,
  type Test,
  wrapInBlock,
} from "./flow.ts";
import { buildStateMachine } from "./state-machine.ts";
import { countLabels, type Flows, getChildSequences, hasMarks, mapChildren, replaceJumps } from "./tree.ts";

/** The code for flags is quadratic in a cluster's targets. A cluster with more targets becomes a state machine. */
const maximumFlaggedTargets = 16;

export function eliminateGotos(flows: Flows): Flows {
  const eliminator = new GotoEliminator();
  const result = eliminator.rewriteSequence(flows);
  return [...[...eliminator.jumpFlags.values()].map((flag) => createFlagAssignment(flag, false)), ...result];
}

function replaceGotos(flows: Flows, replace: (label: Label) => Flows | undefined): Flows {
  return replaceJumps(flows, ({ kind, label }) => (kind === "goto" ? replace(label) : undefined));
}

/** Splits `flows` at every boundary that no jump between two of them crosses. */
function splitIntoClusters(flows: Flows): Flows[] {
  const labels = flows.map((flow) => [...countLabels("goto", [flow]).keys(), ...countLabels("mark", [flow]).keys()]);
  const marks = countLabels("mark", flows);
  const lastIndices = new Map(labels.flatMap((ownLabels, index) => ownLabels.map((label) => [label, index] as const)));
  const clusters: Flows[] = [];
  let [start, end] = [0, 0];
  for (const [index, ownLabels] of labels.entries()) {
    for (const label of ownLabels) if (marks.has(label)) end = Math.max(end, lastIndices.get(label) ?? index);
    if (end > index) continue;
    clusters.push(flows.slice(start, index + 1));
    start = index + 1;
  }
  return clusters;
}

/** The marks in `children` that a goto outside them targets. `gotos` counts the gotos of the enclosing sequence. */
function findEnteredMarks(children: Flows, gotos: ReadonlyMap<Label, number>): Label[] {
  const ownGotos = countLabels("goto", children);
  return [...countLabels("mark", children).keys()].filter((label) => gotos.get(label) !== ownGotos.get(label));
}

/** The number of marks whose jumps are resolved in this sequence, and not in one nested in it. */
function countTargets(flows: Flows): number {
  const gotos = countLabels("goto", flows);
  const entered = flows.flatMap(getChildSequences).flatMap((children) => findEnteredMarks(children, gotos));
  return entered.length + flows.filter(({ kind }) => kind === "mark").length;
}

class GotoEliminator {
  readonly jumpFlags = new Map<Label, Variable>();
  private readonly builder = new Builder();

  /** Every goto to a mark in `flows` is itself in `flows`. */
  rewriteSequence(flows: Flows): Flows {
    if (!hasMarks(flows)) return flows;
    return splitIntoClusters(flows).flatMap((cluster) => this.rewriteCluster(cluster));
  }

  private rewriteCluster(flows: Flows): Flows {
    if (!hasMarks(flows)) return flows;
    if (countTargets(flows) > maximumFlaggedTargets) return buildStateMachine(this.builder, flows);
    // The loops created for backward jumps may have inward jumps of their own.
    const outward = this.removeInwardJumps(this.removeBackwardJumps(this.removeInwardJumps(flows)));
    const inner = outward.flatMap((flow) => mapChildren(flow, (children) => this.rewriteSequence(children)));
    return this.removeForwardJumps(inner);
  }

  private removeInwardJumps(flows: Flows): Flows {
    const gotos = countLabels("goto", flows);
    const entrances = new Map<Label, Label>();
    const redirect = (label: Label): Flows | undefined => {
      const entrance = entrances.get(label);
      return entrance && [createFlagAssignment(this.getJumpFlag(label), true), createGoto(entrance)];
    };
    const plans = flows.map((flow) => {
      const entrance = { name: "entrance" };
      const enteredMarks = getChildSequences(flow).map((children) => findEnteredMarks(children, gotos));
      for (const label of enteredMarks.flat()) entrances.set(label, entrance);
      return { flow, entrance, sought: enteredMarks };
    });
    if (entrances.size === 0) return flows;

    return plans.flatMap(({ flow, entrance, sought: enteredMarks }) => {
      if (enteredMarks.flat().length === 0) return replaceGotos([flow], redirect);
      let child = 0;
      const routed =
        flow.kind === "branch" ? this.routeThroughBranch(flow, at(enteredMarks, 0), at(enteredMarks, 1)) : flow;
      const rewritten = mapChildren(routed, (children) => {
        const ownLabels = at(enteredMarks, child++);
        const redirected = replaceGotos(children, (label) => (ownLabels.includes(label) ? undefined : redirect(label)));
        return [...this.createDispatch(ownLabels), ...redirected];
      });
      return [createMark(entrance), ...rewritten];
    });
  }

  /**
   * While the jump flag of a mark inside `flow` is set, makes `flow` skip its test and enter the arm that contains the
   * mark.
   */
  private routeThroughBranch(flow: Branch, inConsequent: readonly Label[], inAlternate: readonly Label[]): Branch {
    const { builder } = this;
    const emitAnyFlagSet = (labels: readonly Label[]): Value =>
      labels.map((label) => builder.get(this.getJumpFlag(label))).reduce((a, b) => builder.op("or", a, b), bool(false));
    const { instructions, yields } = builder.buildRegion(() =>
      builder.buildIf(
        emitAnyFlagSet([...inConsequent, ...inAlternate]),
        () => [emitAnyFlagSet(inConsequent)],
        () => {
          for (const instruction of flow.test.instructions) builder.append(instruction);
          return [flow.test.condition];
        },
      ),
    );
    return { ...flow, test: { instructions, condition: at(yields, 0) } };
  }

  /** Jumps to the one of `labels` whose jump flag is set, and clears the flag. */
  private createDispatch(labels: readonly Label[]): Flows {
    return labels.map((label) => {
      const variable = this.getJumpFlag(label);
      const flagValue = { kind: "get", type: "bool", variable } as const;
      const test: Test = { instructions: [flagValue], condition: flagValue };
      return createBranch(test, [createFlagAssignment(variable, false), createGoto(label)], []);
    });
  }

  /** Each range of flows that backward jumps span becomes one loop. */
  private removeBackwardJumps(flows: Flows): Flows {
    const lastGoto = new Map<Label, number>();
    for (const [index, flow] of flows.entries()) {
      for (const label of countLabels("goto", [flow]).keys()) lastGoto.set(label, index);
    }
    const result: Flow[] = [];
    for (let start = 0, end = 0; start < flows.length; start = ++end) {
      const targets: Label[] = [];
      for (let index = start; index <= end; index++) {
        const flow = at(flows, index);
        const last = flow.kind === "mark" ? (lastGoto.get(flow.label) ?? -1) : -1;
        if (flow.kind === "mark" && last > index) targets.push(flow.label);
        end = Math.max(end, last);
      }
      if (targets.length === 0) result.push(at(flows, start));
      else result.push(at(flows, start), this.wrapInLoop(flows.slice(start + 1, end + 1), targets));
    }
    return result;
  }

  /** The mark of `targets[0]` immediately precedes `body`. */
  private wrapInLoop(body: Flows, targets: readonly Label[]): Flow {
    const continueLabel = { name: "again" };
    const breakLabel = { name: "done" };
    const seenMarks = new Set([at(targets, 0)]);
    const rewritten = body.flatMap((flow) => {
      if (flow.kind === "mark") seenMarks.add(flow.label);
      return replaceGotos([flow], (label) => {
        if (!seenMarks.has(label)) return undefined;
        return label === targets[0]
          ? [createExit(continueLabel)]
          : [createFlagAssignment(this.getJumpFlag(label), true), createExit(continueLabel)];
      });
    });
    return createLoop(
      breakLabel,
      wrapInBlock(continueLabel, [...this.createDispatch(targets.slice(1)), ...rewritten, createExit(breakLabel)]),
    );
  }

  private removeForwardJumps(flows: Flows): Flows {
    const marks = new Set(flows.flatMap((flow) => (flow.kind === "mark" ? [flow.label] : [])));
    let result: Flow[] = [];
    for (const flow of replaceGotos(flows, (label) => (marks.has(label) ? [createExit(label)] : undefined))) {
      if (flow.kind === "mark") result = wrapInBlock(flow.label, result);
      else result.push(flow);
    }
    return result;
  }

  private getJumpFlag(label: Label): Variable {
    return this.jumpFlags.getOrInsertComputed(label, () => ({ name: `seeking_${label.name}`, type: "bool" }));
  }
}
