/**
 * Rewrites gotos as a state machine, whose size is linear in the number of jumps. The code between two marks is one
 * state, guarded by a test of the state number. States are in source order, so a forward jump arrives in the same
 * iteration, and only a backward jump repeats the enclosing loop.
 */

import { at } from "../../arrays.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Variable } from "../../ir/nodes.ts";
import { i32 } from "../../ir/values.ts";
import {
  createBranch,
  createCodeFlow,
  createExit,
  createGoto,
  createLoop,
  createMark,
  type Flow,
  groupForGuards,
  type Label,
  type Test,
  wrapInBlock,
} from "./flow.ts";
import { type Flows, hasMarks, replaceJumps } from "./tree.ts";

/** Every goto to a mark in `flows` must itself be in `flows`. Gotos to other marks are kept. */
export function buildStateMachine(builder: Builder, flows: Flows): Flows {
  const states: Flow[][] = [[]];
  const stateNumbers = new Map<Label, number>();
  for (const flow of liftMarks(flows)) {
    if (flow.kind !== "mark") at(states, states.length - 1).push(flow);
    else {
      if (at(states, states.length - 1).length > 0) states.push([]);
      stateNumbers.set(flow.label, states.length - 1);
    }
  }

  const variable: Variable = { name: "state", type: "i32" };
  const createStateAssignment = (number: number): Flow =>
    createCodeFlow([{ kind: "set", variable, value: i32(number) }]);
  let jumpsBackward = false;
  const bodies = states.map((state, number) => {
    const end = { name: "jumped" };
    const body = replaceJumps(state, ({ label }) => {
      const target = stateNumbers.get(label);
      if (target === undefined) return undefined;
      jumpsBackward ||= target <= number;
      return [createStateAssignment(target), createExit(end)];
    });
    return wrapInBlock(end, [...body, createStateAssignment(number + 1)]);
  });

  const createRangeTest = (first: number, count: number): Test => {
    const { instructions, yields } = builder.buildRegion(() => {
      const current = builder.get(variable);
      if (count === 1) return [builder.op("eq", current, i32(first))];
      return [builder.op("ult", builder.op("sub", current, i32(first)), i32(count))];
    });
    return { instructions, condition: at(yields, 0) };
  };
  const guardStates = (numbers: readonly number[]): Flows =>
    numbers.length === 1
      ? at(bodies, at(numbers, 0))
      : groupForGuards(numbers).map((group) =>
          createBranch(createRangeTest(at(group, 0), group.length), guardStates(group), []),
        );

  const dispatch = guardStates([...states.keys()]);
  if (!jumpsBackward) return [createStateAssignment(0), ...dispatch];
  const done = { name: "done" };
  return [
    createStateAssignment(0),
    createLoop(done, [...dispatch, createBranch(createRangeTest(0, states.length), [], [createExit(done)])]),
  ];
}

/**
 * Flattens the constructs that contain marks into gotos, so that every mark is at the top level. The label of a
 * flattened block or loop becomes a mark at its end, which its exits then target.
 */
function liftMarks(flows: Flows, lifted: Flow[] = []): Flows {
  for (const flow of flows) {
    if (flow.kind === "branch" && hasMarks([flow])) {
      const [otherwise, end] = [{ name: "else" }, { name: "endif" }];
      lifted.push(createBranch(flow.test, [], [createGoto(otherwise)], flow.location));
      liftMarks(flow.consequent, lifted);
      if (flow.alternate.length > 0) lifted.push(createGoto(end));
      lifted.push(createMark(otherwise));
      liftMarks(flow.alternate, lifted);
      lifted.push(createMark(end));
    } else if ("body" in flow && hasMarks(flow.body)) {
      const start = { name: "again" };
      if (flow.kind === "loop") lifted.push(createMark(start));
      liftMarks(flow.body, lifted);
      if (flow.kind === "loop") lifted.push(createGoto(start));
      lifted.push(createMark(flow.label));
    } else {
      lifted.push(flow);
    }
  }
  return lifted;
}
