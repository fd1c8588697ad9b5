import { getOperands, type Instruction, type Operation, type Procedure, type Value, walk } from "@ndrange/compiler/ir";

/** The ways in which an instruction can use a float or a condition, as bits. */
export const UseKind = {
  /** An operand of `fadd` or `fsub`. */
  term: 0x01,
  madFactor: 0x02,
  madAddend: 0x04,
  /** Stored or fenced, so that no later rewrite involves its operands. */
  opaque: 0x08,
  loopCondition: 0x10,
  other: 0x20,
} as const;

export interface Uses {
  readonly kinds: number;
  readonly count: number;
}

const noUses: Uses = { kinds: 0, count: 0 };

function getUseKind(user: Instruction, operandIndex: number): number {
  if (user.kind === "store") return UseKind.opaque;
  if (user.kind === "loop" && operandIndex === user.initial.length) return UseKind.loopCondition;
  if (user.kind !== "operation") return UseKind.other;
  if (user.opcode === "fence") return UseKind.opaque;
  if (user.opcode === "mad") return operandIndex === 2 ? UseKind.madAddend : UseKind.madFactor;
  return user.opcode === "fadd" || user.opcode === "fsub" ? UseKind.term : UseKind.other;
}

function isTransparent(user: Instruction): user is Operation {
  return user.kind === "operation" && (user.opcode === "fneg" || (user.opcode === "and" && user.type === "bool"));
}

/**
 * Returns a lookup of the uses of each `f32` and `bool`. Those of a negation or a conjunction count for its operands.
 */
export function analyzeUses({ body }: Procedure): (value: Value) => Uses {
  const uses = new Map<Value, Uses>();
  const getUses = (value: Value): Uses => uses.get(value) ?? noUses;
  const addUses = (value: Value, added: Uses): void => {
    if (value.type !== "f32" && value.type !== "bool") return;
    const { kinds, count } = getUses(value);
    uses.set(value, { kinds: kinds | added.kinds, count: count + added.count });
  };

  const transparentUsers: Operation[] = [];
  walk(body.instructions, (user) => {
    if (isTransparent(user)) transparentUsers.push(user);
    else
      for (const [index, operand] of getOperands(user).entries())
        addUses(operand, { kinds: getUseKind(user, index), count: 1 });
  });
  // In reverse, so that each user's own uses are complete.
  for (const user of transparentUsers.reverse()) for (const operand of user.operands) addUses(operand, getUses(user));
  return getUses;
}
