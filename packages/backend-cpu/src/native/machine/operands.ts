/** Virtual registers, and the constraints that an instruction puts on their allocation. */

export const registerClasses = ["general", "vector", "mask"] as const;
export type RegisterClass = (typeof registerClasses)[number];

/** Scalar floats are in the `vector` class. */
export interface RegisterType {
  readonly registerClass: RegisterClass;
  /** The bytes that a move or a spill must preserve: 8 for `general` and `mask`, and 4 to 64 for `vector`. */
  readonly size: number;
}

export const generalType: RegisterType = { registerClass: "general", size: 8 };
export const maskType: RegisterType = { registerClass: "mask", size: 8 };
export const getVectorType = (size: number): RegisterType => ({ registerClass: "vector", size: Math.max(size, 4) });

/** An SSA value: exactly one instruction or block defines it, unless it is a constant. */
export interface VirtualRegister extends RegisterType {
  readonly id: number;
  /** `size` little-endian bytes. The allocator materializes a constant where it is needed, and never spills it. */
  readonly constant?: Uint8Array;
  /** A zero constant that need not be copied to a block parameter. */
  readonly isUndefined?: boolean;
}

export interface UseConstraints {
  /** The number of the physical register that the operand must be in. */
  readonly fixed?: number;
  /**
   * The operand may be a stack slot or a constant instead of a register. Several uses may allow it, such as both of a
   * commutative operation, but the allocator chooses at most one in each instruction. The instruction may read more
   * than `size` bytes there.
   */
  readonly allowsMemory?: boolean;
}

export interface DefinitionConstraints {
  readonly fixed?: number;
  /**
   * Operand indices of uses, in order of preference. The result gets the register of one of them, which the allocator
   * copies first if its value is still live. With several (a commutative operation, or the forms of an FMA), the
   * encoder compares locations to find the chosen one. To destroy an input, tie an unused definition to it.
   */
  readonly tiedTo?: readonly number[];
  /** It is written before the last use is read, so it shares a register with no use, except the one it is tied to. */
  readonly isEarlyClobber?: boolean;
}

export interface Operand extends UseConstraints, DefinitionConstraints {
  readonly role: "use" | "definition";
  readonly register: VirtualRegister;
}

function createOperand(
  role: Operand["role"],
  register: VirtualRegister,
  { fixed, allowsMemory, tiedTo, isEarlyClobber }: UseConstraints & DefinitionConstraints = {},
): Operand {
  return { role, register, fixed, allowsMemory, tiedTo, isEarlyClobber };
}

export const useRegister = (register: VirtualRegister, constraints?: UseConstraints): Operand =>
  createOperand("use", register, constraints);

export const useRegisterOrMemory = (register: VirtualRegister): Operand =>
  createOperand("use", register, { allowsMemory: true });

/** Unless it is tied or an early clobber, a definition may get the register of any use that dies. */
export const defineRegister = (register: VirtualRegister, constraints?: DefinitionConstraints): Operand =>
  createOperand("definition", register, constraints);

/** `index` is the register's number in the instruction encoding. */
export interface RegisterLocation {
  readonly kind: "register";
  readonly index: number;
}

/** `offset` bytes above the stack pointer, and a multiple of the slot's size. */
export interface StackLocation {
  readonly kind: "stack";
  readonly offset: number;
}

/** The encoder gets its address from `CodeBuffer.getPoolLabel`, and may pool one element and broadcast it. */
export interface ConstantLocation {
  readonly kind: "constant";
  readonly bytes: Uint8Array;
}

/** Always a register, except for a use with `allowsMemory`. */
export type Location = RegisterLocation | StackLocation | ConstantLocation;

export function getRegisterIndex(location: Location | undefined): number {
  if (location?.kind !== "register") throw new Error(`Internal error: expected a register, found ${location?.kind}`);
  return location.index;
}
