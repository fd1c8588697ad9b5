import type { AtomicOpcode } from "@ndrange/compiler/ir";
import type { Load, Operation, Store } from "./vector-ir/nodes.ts";

/** What vectorization and legalization need to know about an instruction set. */
export interface SimdTarget {
  readonly name: "wasm" | "avx2" | "avx512" | "neon";
  /** The size of a vector register in bytes. */
  readonly registerSize: 16 | 32 | 64;
  readonly registerCount: number;
  /** Without them, legalization turns each mask into integer lanes of 0 or -1. */
  readonly hasMaskRegisters: boolean;
  /** Whether `fma` is available. It must agree between the tiers of a context, because it decides how `mad` rounds. */
  readonly fusedMultiplyAdd: boolean;
  /** Whether `ftosRelaxed` is available. It must agree between the tiers too. */
  readonly relaxedConversion: boolean;
  /** Whether `htof` and `ftoh` are available. Their expansions give the same bits, so tiers may differ. */
  readonly halfConversions: boolean;
  /**
   * Set if `permute` is available: the number of registers from which one instruction picks arbitrary words. Such a
   * target must not trap on invalid loads.
   */
  readonly permuteSourceCount?: 1 | 2;
  /** Whether a load outside the memory ends the launch. Otherwise any load may be speculated. */
  readonly trapsOnInvalidLoads: boolean;
  /** Otherwise the vectorizer checks the address of each atomic. */
  readonly trapsOnMisalignedAtomics: boolean;

  /**
   * Whether the backend selects this lanewise arithmetic, comparison or conversion on register-sized vectors.
   * Legalization expands the others, in the last resort lane by lane. It never asks about these, which every backend
   * must select: scalar operations, bitwise logic, `add`, `sub`, `eq`, `slt` and `select` on any integer vector,
   * `sext`, `zext`, `trunc`, `narrow`, `bitcast`, and cross-lane operations. Vector division is always expanded.
   */
  supportsOperation(operation: Operation): boolean;

  /**
   * Whether to keep a gather, a scatter or a masked contiguous store as one instruction. Legalization asks about 4- and
   * 8-byte elements, and with mask registers about every masked contiguous store. A vector base has as many `i32` lanes
   * as the data.
   */
  supportsAccess(access: Load | Store): boolean;

  /** Otherwise the vectorizer emits a compare-and-swap loop. `load` and `compareExchange` are always supported. */
  supportsAtomic(opcode: AtomicOpcode, isResultUsed: boolean): boolean;
}
