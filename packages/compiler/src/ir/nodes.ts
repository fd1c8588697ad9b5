/**
 * The IR: scalar, typed and structured.
 *
 * Vectors and aggregates are split before it is built, and there are no jumps: every region runs from its first
 * instruction to its last, so one mask describes the work-items that are inside it. A value is visible after its
 * instruction, in the same region and in those nested there; it leaves a region only as a yield.
 *
 * The front end keeps source variables as `get` and `set`; `simplify` turns those into yields and carried values.
 */
import type { Opcode } from "./opcodes.ts";

/** An `i32` also holds narrower integers and the bits of a `half`. Signedness belongs to operations, not to types. */
export type Type = "bool" | "i32" | "i64" | "f32" | "f64" | "ptr";

/** `i32` literals are signed numbers, `i64` signed bigints, and `f32` numbers that a float holds exactly. */
export type Literal = boolean | number | bigint;

export type Axis = 0 | 1 | 2;
export type Triple = readonly [number, number, number];

/** A position in the user's source, counted from 1. Library code has none, and inherits that of its call site. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export type AddressSpace = "private" | "local" | "global" | "constant";

/** A range of bytes that pointers can point into. */
export interface MemoryObject {
  readonly name: string;
  readonly space: AddressSpace;
  /** Absent when the launch decides it. */
  readonly size?: number;
  readonly align: number;
  /** For a kernel's pointer argument: the byte offset of its slot in the argument buffer. */
  readonly slot?: number;
  /** The initial bytes of a program-scope constant or a string. */
  readonly contents?: Uint8Array;
  readonly location?: Location;
}

/** A mutable scalar of one work-item, whose address is never taken. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
}

export interface Constant {
  readonly kind: "constant";
  readonly type: Type;
  readonly value: Literal;
}

/** An uninitialized value. Passes may replace it with any value. */
export interface Undefined {
  readonly kind: "undefined";
  readonly type: Type;
  readonly origin?: { readonly name: string; readonly location?: Location };
}

/** A pointer to the first byte of an object. */
export interface Address {
  readonly kind: "address";
  readonly type: "ptr";
  readonly object: MemoryObject;
}

/** `global` is `group * local size + local`, without the launch's offset. */
export interface WorkItemId {
  readonly kind: "id";
  readonly type: "i32";
  readonly scope: "local" | "group" | "global";
  readonly axis: Axis;
}

/** A value that a construct binds: a function's parameter, a loop's carried value, or a result. */
export interface Binding {
  readonly kind: "binding";
  readonly type: Type;
}

/** Pure and total, so it may be moved, shared or dropped. */
export interface Operation {
  readonly kind: "operation";
  readonly type: Type;
  readonly opcode: Opcode;
  readonly operands: readonly Value[];
}

export interface Access {
  /** The object, once it is known; `address` is then an `i32` offset into it. Until then `address` is a `ptr`. */
  readonly object?: MemoryObject;
  readonly address: Value;
  readonly space: AddressSpace | "generic";
  /** Narrow loads extend with zeros, and narrow stores keep the low bits. */
  readonly bytes: 1 | 2 | 4 | 8;
  /** The alignment that the source promises for the address. Below `bytes` only in packed structs. */
  readonly align: number;
  /** For a component: its offset in its vector, and the vector's alignment. Passes do not keep it up to date. */
  readonly vector?: { readonly offset: number; readonly align: number };
  readonly volatile?: boolean;
  /** In code that a gang runs for one lane at a time: it runs once, and its result is uniform. */
  readonly isScalar?: boolean;
  /** Part of a word-by-word copy of a union or a large struct, so these bytes may be uninitialized padding. */
  readonly mayBePadding?: boolean;
  readonly location?: Location;
}

export interface Load {
  readonly kind: "load";
  readonly type: Type;
  readonly access: Access;
  /** A uniform load of local memory that the whole group executes between two barriers. */
  readonly broadcast?: boolean;
}

export interface Store {
  readonly kind: "store";
  readonly access: Access;
  readonly value: Value;
}

export type AtomicOpcode =
  "load" | "exchange" | "compareExchange" | "add" | "sub" | "and" | "or" | "xor" | "smin" | "smax" | "umin" | "umax";

/**
 * Its result is the old `i32` or `i64`. `load` has no operand; `compareExchange` has the expected and the new value.
 */
export interface Atomic {
  readonly kind: "atomic";
  readonly type: Type;
  readonly opcode: AtomicOpcode;
  readonly access: Access;
  readonly operands: readonly Value[];
}

/** `fences` names the memory whose earlier writes the group sees afterwards. */
export interface Barrier {
  readonly kind: "barrier";
  readonly fences: { readonly local: boolean; readonly global: boolean };
  readonly location?: Location;
}

/**
 * - `size` is the maximum sub-group size. It is folded after inlining.
 * - `shuffle(value, index)` is the `i32` `value` of work-item `index`, modulo that size; undefined if that is inactive.
 * - `ballot(predicate)` has bit `k` set if work-item `k` is active and its `bool` `predicate` holds.
 * - `barrier` has no result.
 */
export type SubGroupOpcode = "size" | "shuffle" | "ballot" | "barrier";

/**
 * An operation of a sub-group's active work-items: those that reach it through the same calls and loop iterations. So a
 * pass must not move it out of its region, nor copy it under a condition that may differ between them.
 */
export interface SubGroupOperation {
  readonly kind: "subGroup";
  /** Only the CPU backend's loop vectorizer shuffles an `i64`. */
  readonly type: "i32" | "i64";
  readonly opcode: SubGroupOpcode;
  readonly operands: readonly Value[];
  /** Present for a barrier. */
  readonly fences?: Barrier["fences"];
  readonly location?: Location;
}

/** Orders the work-item's own accesses to shared memory. It does not wait for other work-items. */
export interface Fence {
  readonly kind: "fence";
}

/** Starts the lifetime of an object that is private to this procedure. Its bytes become undefined. */
export interface Declare {
  readonly kind: "declare";
  readonly object: MemoryObject;
}

/** Fails the launch unless `value < limit`, as unsigned integers. Only passes insert it. */
export interface Check {
  readonly kind: "check";
  readonly value: Value;
  readonly limit: Value;
  readonly failure: { readonly message: string; readonly location?: Location };
}

/** A variable that was never set is undefined. */
export interface Get {
  readonly kind: "get";
  readonly type: Type;
  readonly variable: Variable;
}

export interface Assign {
  readonly kind: "set";
  readonly variable: Variable;
  readonly value: Value;
}

export interface Call {
  readonly kind: "call";
  readonly callee: Procedure;
  readonly operands: readonly Value[];
  readonly results: readonly Binding[];
  readonly location?: Location;
}

/** `results` are the yields of the branch that ran. The parameters let a backend's IR share the construct. */
export interface IfNode<Value, Binding, Region> {
  readonly kind: "if";
  readonly condition: Value;
  readonly consequent: Region;
  readonly alternate: Region;
  readonly results: readonly Binding[];
}

export interface If extends IfNode<Value, Binding, Region> {
  readonly location?: Location;
}

/**
 * A loop with one exit, in its middle:
 *
 *     carried = initial
 *     forever { head; if (!condition) { results = head.yields; leave }; tail; carried = tail.yields }
 *
 * The values of `head` are visible in `tail`.
 */
export interface LoopNode<Value, Binding, Region> {
  readonly kind: "loop";
  readonly carried: readonly Binding[];
  readonly initial: readonly Value[];
  readonly head: Region;
  readonly condition: Value;
  readonly tail: Region;
  readonly results: readonly Binding[];
}

export interface Loop extends LoopNode<Value, Binding, Region> {
  /** The count of `#pragma unroll`: Infinity without one, and 1 to forbid unrolling. */
  readonly unrollHint?: number;
  readonly location?: Location;
}

/** Values that belong to no region and are visible everywhere. */
export type Leaf = Constant | Undefined | Address | WorkItemId;
export type Value = Leaf | Binding | Operation | Load | Atomic | SubGroupOperation | Get;
export type Instruction =
  | Operation
  | Load
  | Store
  | Atomic
  | Barrier
  | SubGroupOperation
  | Fence
  | Declare
  | Check
  | Get
  | Assign
  | Call
  | If
  | Loop;

export interface Region {
  readonly instructions: readonly Instruction[];
  readonly yields: readonly Value[];
}

/** A function; its body's yields are its results. Calls never form a cycle, so its private objects are static. */
export interface Procedure {
  /** The indices of the parameters that `inlineCalls` folds before simplifying, when a call passes constants. */
  readonly specializedOn?: readonly number[];
  /** True for a function of the built-in library, as lowered. Passes need not preserve it. */
  readonly isLibrary?: boolean;
  /** True for a function that `simplify` does not inline. It must terminate, and access no memory. */
  readonly isOutlined?: boolean;
  /** From `Target.softwareFloats`, so that unrolling knows which operations will grow. Passes preserve it. */
  readonly softwareFloats?: boolean;
  readonly name: string;
  readonly parameters: readonly Binding[];
  readonly body: Region;
}
