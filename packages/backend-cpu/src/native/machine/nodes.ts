/** The machine IR: SSA over basic blocks with parameters. Its scopes record the structure of the control flow. */
import type { Location, Operand, RegisterType, VirtualRegister } from "./operands.ts";

/** An instruction with this field is a branch test, and ends the call as a trap if its condition equals `outcome`. */
export interface TrapExit {
  readonly outcome: boolean;
  /** The number to write to the scratch header. A poll has none. */
  readonly failure?: number;
}

export interface MachineInstruction<Opcode = unknown> {
  readonly opcode: Opcode;
  readonly operands: readonly Operand[];
  /** An instruction without a `write` is removed if its results are unused. Traps and volatile loads count as writes. */
  readonly effect: "none" | "read" | "write";
  readonly trap?: TrapExit;
  /** Estimated cycles until its results are ready, by default 1. */
  readonly latency?: number;
}

/** Consecutive blocks. An `alternate` follows its `consequent`, and a `tail` is the last part of its `loop`. */
export interface Scope {
  readonly kind: "function" | "consequent" | "alternate" | "loop" | "tail";
  readonly parent?: Scope;
  /** The innermost `loop` scope, which may be this one. */
  loop?: Scope;
  /** The other side of a `consequent`. */
  alternate?: Scope;
  /** The number of cold regions around it. */
  readonly coldDepth: number;
  /** The estimated number of executions for each call. */
  readonly frequency: number;
  /** The range of block indices, without `endBlock`. */
  firstBlock: number;
  endBlock: number;
  /** The first block that every path through it runs. Those before it are the edges from a split condition. */
  entryBlock: number;
}

export interface Jump<Opcode = unknown> {
  readonly kind: "jump";
  readonly target: Block<Opcode>;
  readonly arguments: readonly VirtualRegister[];
}

/** Each target has no other predecessor, so there are no critical edges. */
export interface Branch<Opcode = unknown> {
  readonly kind: "branch";
  readonly test: MachineInstruction<Opcode>;
  readonly whenTrue: Block<Opcode>;
  readonly whenFalse: Block<Opcode>;
}

export type Terminator<Opcode = unknown> = Jump<Opcode> | Branch<Opcode> | { readonly kind: "return" };

export interface Block<Opcode = unknown> {
  index: number;
  scope: Scope;
  readonly parameters: readonly VirtualRegister[];
  instructions: MachineInstruction<Opcode>[];
  terminator: Terminator<Opcode>;
  /** A loop header has two: the preheader, then the latch. */
  readonly predecessors: Block<Opcode>[];
}

export interface MachineFunction<Opcode = unknown> {
  /** In source order, which is a reverse postorder. The first has the function's parameters. */
  readonly blocks: readonly Block<Opcode>[];
  /** Indexed by `id`. */
  readonly registers: readonly VirtualRegister[];
}

export const isLoopHeader = ({ scope, index }: Block): boolean => scope.kind === "loop" && scope.firstBlock === index;

/** The instructions of `block`, including the test of its branch. */
export function getInstructions<Opcode>(block: Block<Opcode>): readonly MachineInstruction<Opcode>[] {
  const { instructions, terminator } = block;
  return terminator.kind === "branch" ? [...instructions, terminator.test] : instructions;
}

export const getJumpArguments = ({ terminator }: Block): readonly VirtualRegister[] =>
  terminator.kind === "jump" ? terminator.arguments : [];

export interface Move {
  readonly kind: "move";
  readonly type: RegisterType;
  readonly destination: Location;
  readonly source: Location;
}

export interface AllocatedInstruction<Opcode = unknown> {
  readonly kind: "instruction";
  readonly instruction: MachineInstruction<Opcode>;
  readonly locations: readonly Location[];
}

/** The code of one block after allocation. If the block ends in a branch, its test is last. */
export type AllocatedCode<Opcode = unknown> = readonly (Move | AllocatedInstruction<Opcode>)[];
