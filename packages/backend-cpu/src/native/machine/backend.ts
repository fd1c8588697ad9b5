/**
 * The contract between the shared code generator and an instruction set.
 *
 * `Opcode` is the backend's own description of a machine instruction, including its immediates and displacements. It
 * may encode to several processor instructions. The condition flags are never live from one machine instruction to the
 * next, so a comparison and the jump, `cmov` or `csel` that reads it are one machine instruction. Thus instructions
 * can be reordered, and any encoding may clobber the flags.
 */
import type { SimdTarget } from "../../simd-target.ts";
import type { Address, Atomic, Fence, Load, Operation, Store, Value } from "../../vector-ir/nodes.ts";
import type { VectorType } from "../../vector-ir/types.ts";
import type { CodeBuffer, Label } from "./code-buffer.ts";
import type { Location, Operand, RegisterClass, RegisterType, VirtualRegister } from "./operands.ts";

/** What a selector may ask about the vector IR, and how it emits machine instructions. */
export interface SelectionContext<Opcode> {
  /**
   * The register that holds `value`, which may be a constant or undefined. A scalar `bool` is 0 or 1, an `i32` is
   * zero-extended, and bit `k` of a mask constant is lane `k`.
   *
   * To absorb an operation into a pattern, ask for its operands' registers instead: the instructions of an operation or
   * a load whose register nothing uses are removed.
   */
  getRegister(value: Value): VirtualRegister;

  /** The interned, rematerializable register for `bytes`, which are zero-extended to the size of `type`. */
  getConstant(type: RegisterType, bytes: Uint8Array): VirtualRegister;

  getRegisterType(type: VectorType): RegisterType;

  createRegister(type: RegisterType): VirtualRegister;

  /** A scratch register that differs from every other operand. With `fixed`, it is a clobber of that register. */
  createTemporary(type: RegisterType, fixed?: number): Operand;

  getUseCount(value: Value): number;

  /**
   * Whether absorbing `value` into the current instruction saves work: it is an operation with one use, in the same
   * loop. Absorbing any other operation is still correct, and right if it is free, like an addressing mode.
   */
  canAbsorb(value: Value): boolean;
  /** Whether `value` is defined in the innermost loop, so that recomputing it undoes no hoisting. */
  isInCurrentLoop(value: Value): boolean;

  /**
   * `value`, if it is a load that the current instruction may perform itself: it has one use, is neither volatile nor
   * masked, and is in the same block with no store, atomic or fence since.
   */
  getFoldableLoad(value: Value): Load | undefined;

  /** The register that `emitValue` returned for `key` earlier in this block, or else its result. It must be pure. */
  share(key: string, emitValue: () => VirtualRegister): VirtualRegister;

  /** The encoder receives one location for each of `operands`, in the same order. */
  emit(opcode: Opcode, operands: readonly Operand[]): void;
}

/** A test and a conditional jump. Its operands are uses and temporaries. */
export interface BranchTest<Opcode> {
  readonly opcode: Opcode;
  readonly operands: readonly Operand[];
}

export interface InstructionSelector<Opcode> {
  /**
   * Returns the register of the result. For a no-op, such as a bitcast or a low slice, that may be an operand's
   * register, if it is of the same class and at least as large.
   */
  selectOperation(context: SelectionContext<Opcode>, operation: Operation): VirtualRegister;
  selectLoad(context: SelectionContext<Opcode>, load: Load): VirtualRegister;
  selectStore(context: SelectionContext<Opcode>, store: Store): void;
  /** May return undefined if the use count of `atomic` is 0. */
  selectAtomic(context: SelectionContext<Opcode>, atomic: Atomic): VirtualRegister | undefined;
  selectFence(context: SelectionContext<Opcode>, fence: Fence): void;
  /** `address` has a scalar base. Its displacement may be negative, and it need not be readable. */
  selectPrefetch?(context: SelectionContext<Opcode>, address: Address): void;

  /**
   * Selects a test of the scalar `bool` `condition`, and may emit instructions before it. It should fuse a comparison,
   * `anyLane` or `allLanes` whatever its use count, and else test the condition's register. The caller has already
   * split `and`, `or` and `not` into jumps where that pays.
   */
  selectBranch(context: SelectionContext<Opcode>, condition: Value): BranchTest<Opcode>;
}

export interface Frame {
  /** The bytes of spill slots, from the stack pointer up. The prologue must probe their pages. */
  readonly size: number;
  /** The alignment that the stack pointer needs after the prologue: 16, 32 or 64. `size` is a multiple of it. */
  readonly alignment: number;
  /** The allocatable registers that the function writes. The prologue saves those that are callee-saved. */
  readonly usedRegisters: Readonly<Record<RegisterClass, ReadonlySet<number>>>;
}

/** Each method runs twice for a function, as `CodeBuffer` explains. None may change an unnamed allocatable register. */
export interface InstructionEncoder<Opcode> {
  encodeInstruction(buffer: CodeBuffer, opcode: Opcode, locations: readonly Location[]): void;
  /** Encodes a `BranchTest` that jumps to `target` if its condition equals `outcome`, and else falls through. */
  encodeBranch(
    buffer: CodeBuffer,
    opcode: Opcode,
    locations: readonly Location[],
    outcome: boolean,
    target: Label,
  ): void;
  encodeJump(buffer: CodeBuffer, target: Label): void;

  /**
   * A copy, spill, reload or constant materialization. At least one of `destination` and `source` is a register, and
   * `destination` is never a constant.
   */
  encodeMove(buffer: CodeBuffer, type: RegisterType, destination: Location, source: Location): void;

  /** Also zero-extends the 32-bit parameters, and leaves them in `parameterRegisters`. */
  encodePrologue(buffer: CodeBuffer, frame: Frame): void;
  /** Returns `status` to the caller. */
  encodeEpilogue(buffer: CodeBuffer, frame: Frame, status: 0 | 1): void;
  /** Stores the low 32 bits of the general register `value` at `memory` plus the general register `address`. */
  encodeWordStore(buffer: CodeBuffer, address: number, value: number): void;
  /** Encodes exactly `size` bytes of no-ops, up to 63. */
  encodePadding(buffer: CodeBuffer, size: number): void;
}

export interface NativeBackend<Opcode = unknown> extends InstructionSelector<Opcode>, InstructionEncoder<Opcode> {
  readonly target: SimdTarget;
  /**
   * Register numbers below 32, in order of preference. They exclude the stack pointer, the register that holds `memory`
   * for the whole call, and any that the backend reserves.
   */
  readonly allocatableRegisters: Readonly<Record<RegisterClass, readonly number[]>>;
  /** The allocatable general registers that hold the five parameters of the vector IR after the prologue. */
  readonly parameterRegisters: readonly number[];
  /** The alignment of the first instruction of an innermost loop, up to 64. */
  readonly loopAlignment: number;

  formatOpcode(opcode: Opcode): string;
  formatRegister(registerClass: RegisterClass, index: number): string;
}
