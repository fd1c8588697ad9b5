/**
 * The vector IR: structured SSA, like the scalar IR, with explicit vectors and masks. All control flow is scalar.
 *
 * The vectorizer emits vectors as wide as a gang. Legalization splits them to fit the target's registers and expands
 * what the target lacks. A legal vector may be smaller than a register; it then occupies the low bytes, and the others
 * are unspecified.
 */
import type { AtomicOpcode, IfNode, LoopNode, Check as ScalarCheck } from "@ndrange/compiler/ir";
import type { SimdTarget } from "../simd-target.ts";
import type { VectorOpcode } from "./opcodes.ts";
import type { VectorType } from "./types.ts";

/** `i64` lanes are signed bigints. Other integers are signed numbers, and a `bool` is 0 or 1. */
export type LaneValue = number | bigint;

/** Visible everywhere, and interned by the builder. */
export interface Constant {
  readonly kind: "constant";
  readonly type: VectorType;
  readonly values: readonly LaneValue[];
}

/** Any bits will do. */
export interface Undefined {
  readonly kind: "undefined";
  readonly type: VectorType;
}

/** A parameter, a loop's carried value, or one of several results. */
export interface Binding {
  readonly kind: "binding";
  readonly type: VectorType;
}

/** Pure, so it may be moved, shared or removed. */
export interface Operation {
  readonly kind: "operation";
  readonly type: VectorType;
  readonly opcode: VectorOpcode;
  readonly operands: readonly Value[];
  readonly indices?: readonly number[];
}

/**
 * An offset into the context's memory. `base` is an unsigned `i32`, and adding `displacement` to it does not wrap.
 * With a scalar base, lane `k` is `k * stride` bytes further. A vector base has an address for each lane.
 */
export interface Address {
  readonly base: Value;
  readonly displacement: number;
  readonly stride: number;
  /** Replaces `stride`: the signed distance of each lane from a scalar base. Never legal. */
  readonly offsets?: readonly number[];
  /** A prediction for a vector base. Never legal. */
  readonly cluster?: Cluster;
}

/** Where the lanes' words probably lie: within one register around the first lane, or within two after it. */
export type Cluster = "around" | "after";

/**
 * Loads `bytes` for each lane, zero-extended. Lanes outside `mask` are unspecified; their addresses may be invalid.
 *
 * A legal vector load has `bytes` equal to its element size. It is contiguous (`stride` equals `bytes`), a broadcast
 * (`stride` is 0), or a gather that the target supports. Only a gather keeps its mask.
 */
export interface Load {
  readonly kind: "load";
  readonly type: VectorType;
  readonly address: Address;
  readonly bytes: number;
  readonly mask?: Value;
  /** It must run even if its value is unused. */
  readonly volatile?: boolean;
}

/**
 * Stores the low `bytes` of each lane in `mask`, in lane order.
 *
 * A legal vector store has `bytes` equal to its element size. It is contiguous and unmasked, or the target supports it.
 */
export interface Store {
  readonly kind: "store";
  readonly value: Value;
  readonly address: Address;
  readonly bytes: number;
  readonly mask?: Value;
}

/** Loads elements within 16 bytes of each lane's address: `results[k]` is element `fields[k]`. Never legal. */
export interface InterleavedLoad {
  readonly kind: "interleavedLoad";
  readonly results: readonly Binding[];
  readonly fields: readonly number[];
  readonly address: Address;
  readonly mask?: Value;
}

/** Stores one lane of each of `values` consecutively, at that lane's address. Never legal. */
export interface InterleavedStore {
  readonly kind: "interleavedStore";
  readonly values: readonly Value[];
  readonly address: Address;
  readonly mask?: Value;
}

/** Scalar and sequentially consistent. Its value is the old `i32` or `i64`. */
export interface Atomic {
  readonly kind: "atomic";
  readonly type: VectorType;
  readonly opcode: AtomicOpcode;
  readonly address: Address;
  readonly operands: readonly Value[];
}

/** A sequentially consistent memory fence. */
export interface Fence {
  readonly kind: "fence";
}

/** If `condition` holds, writes `failure` to the scratch header and ends the call as a trap. */
export interface Trap {
  readonly kind: "trap";
  readonly condition: Value;
  /** An index into `VectorFunction.failures`, from 1. It is 0 for a fault that has no source location. */
  readonly failure: number;
}

export interface If extends IfNode<Value, Binding, Region> {}

export interface Loop extends LoopNode<Value, Binding, Region> {
  /**
   * Set if the loop may run long: each iteration must then trap if the stop word is nonzero. It bounds the
   * instructions of one iteration, for a backend that suspends at intervals.
   */
  readonly pollCost?: number;
}

export type Value = Constant | Undefined | Binding | Operation | Load | Atomic;

export type Instruction =
  Operation | Load | Store | InterleavedLoad | InterleavedStore | Atomic | Fence | Trap | If | Loop;

export interface Region {
  readonly instructions: readonly Instruction[];
  readonly yields: readonly Value[];
  /** Expected to run rarely. */
  readonly isCold?: boolean;
}

export interface VectorFunction {
  readonly name: string;
  /** The `i32`s of `parameterIndices`. */
  readonly parameters: readonly Binding[];
  readonly body: Region;
  readonly failures: readonly ScalarCheck["failure"][];
  /** Set by legalization. */
  readonly target?: SimdTarget;
}

/** Three addresses, then the range of tiles to run. */
export const parameterIndices = { argumentBuffer: 0, constants: 1, scratch: 2, firstTile: 3, endTile: 4 } as const;
