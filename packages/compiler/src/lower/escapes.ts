/**
 * Jumps out of statement expressions. The IR of an expression has no jumps, so such a jump sets a flag, the rest of the
 * full expression runs only if no flag is set, and the jump is taken after it.
 */
import type { Builder } from "../ir/builder.ts";
import type { Instruction, Region, Value, Variable } from "../ir/nodes.ts";
import { createUndefined } from "../ir/values.ts";
import { contains } from "../ir/walk.ts";
import type { Span } from "../source/source-file.ts";
import { LoweringError } from "./error.ts";
import {
  collectExits,
  createBlock,
  createBranch,
  createCodeFlow,
  createExit,
  createFlagAssignment,
  type Flow,
  type Jump,
  type Label,
  wrapInBlock,
} from "./flow/flow.ts";
import { eliminateGotos } from "./flow/gotos.ts";
import { emitStructuredFlows } from "./flow/structure.ts";
import { countLabels, replaceJumps } from "./flow/tree.ts";

/** Each one nests the rest of its full expression one level deeper. */
const maximumEscapeCount = 32;

/** A statement expression that may be left by a jump. */
export interface Escape {
  /** The last instruction of its statements. */
  readonly end: Instruction;
  readonly jumps: readonly { readonly jump: Jump; readonly flag: Variable }[];
}

/** Emits `flows` within an expression. Appends to `escapes` if they may jump out of it. */
export function emitEmbeddedFlows(builder: Builder, escapes: Escape[], flows: readonly Flow[], span: Span): void {
  const [exits, marks] = [collectExits(flows), countLabels("mark", flows)];
  const endLabel = { name: "escaped" };
  const jumps = new Map<Label, Escape["jumps"][number]>();
  const contained = replaceJumps(flows, (jump) => {
    const { kind, label } = jump;
    if (kind === "exit" ? !exits.has(label) : marks.has(label)) return undefined;
    const { flag } = jumps.getOrInsert(label, { jump, flag: { name: `pending_${label.name}`, type: "bool" } });
    return [createFlagAssignment(flag, true), createExit(endLabel)];
  });
  emitStructuredFlows(builder, wrapInBlock(endLabel, eliminateGotos(contained)));
  const [first] = jumps.values();
  if (!first) return;
  if (escapes.push({ end: builder.get(first.flag) as Instruction, jumps: [...jumps.values()] }) > maximumEscapeCount) {
    throw new LoweringError(span, `more than ${maximumEscapeCount} statement expressions jump out of one expression`);
  }
}

/** The flow of a full expression with the given `instructions`, which contain `escapes`. */
export function createEscapingFlow(
  builder: Builder,
  instructions: readonly Instruction[],
  escapes: readonly Escape[],
): Flow {
  const jumps = escapes.flatMap((each) => each.jumps);
  const ends = new Set(escapes.map(({ end }) => end));
  const mayEscape = (instruction: Instruction): boolean => contains([instruction], (inner) => ends.has(inner));

  const emitGuarded = ({ instructions: sequence, yields }: Region): readonly Value[] => {
    for (const [index, instruction] of sequence.entries()) {
      if (!mayEscape(instruction)) {
        builder.append(instruction);
        continue;
      }
      if (instruction.kind === "if") {
        const consequent = builder.buildRegion(() => emitGuarded(instruction.consequent));
        const alternate = builder.buildRegion(() => emitGuarded(instruction.alternate));
        builder.append({ ...instruction, consequent, alternate });
      }
      const isPending = jumps.map(({ flag }) => builder.get(flag)).reduce((a, b) => builder.op("or", a, b));
      return builder.buildIf(
        isPending,
        () => yields.map(({ type }) => createUndefined(type)),
        () => emitGuarded({ instructions: sequence.slice(index + 1), yields }),
      );
    }
    return yields;
  };

  const dispatch = jumps.map(({ jump, flag }) => {
    const condition = { kind: "get", type: "bool", variable: flag } as const;
    return createBranch({ instructions: [condition], condition }, [jump], []);
  });
  return createBlock({ name: "evaluated" }, [
    ...jumps.map(({ flag }) => createFlagAssignment(flag, false)),
    createCodeFlow(builder.buildRegion(() => emitGuarded({ instructions, yields: [] })).instructions),
    ...dispatch,
  ]);
}
