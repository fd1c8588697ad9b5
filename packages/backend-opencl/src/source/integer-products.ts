/** Instruction selection for integer products, where the driver's own misses a cheaper form. */
import { at } from "@ndrange/compiler";
import { i32, type Operation, type Value } from "@ndrange/compiler/ir";
import { type PackedDotProduct, PackedDotProductSelector } from "@ndrange/gpu-common";
import type { DriverCapabilities } from "../target.ts";
import type { SourceWriter } from "./writer.ts";

/** A value, or the unsigned number of a constant. */
type Factor = Value | number;

/** NVIDIA's `dp4a` came with compute capability 6.1. */
const minimumDotProductCapability = 61;

export class IntegerProductSelector {
  private readonly writer: SourceWriter;
  private readonly isNvidia: boolean;
  private readonly dotProducts: PackedDotProductSelector | undefined;
  /** The 32 x 32 -> 64 bit products of the straight-line code so far, by their factors. */
  private readonly wideProducts = new Map<Factor, Map<Factor, Operation>>();

  constructor(writer: SourceWriter, { isNvidia, computeCapability = 0 }: DriverCapabilities) {
    this.writer = writer;
    this.isNvidia = isNvidia;
    if (computeCapability >= minimumDotProductCapability) this.dotProducts = new PackedDotProductSelector();
  }

  /** Call where a region ends, since its values go out of scope. */
  forgetProducts(): void {
    this.wideProducts.clear();
  }

  /** Returns an expression for `operation`, if it has a special one. */
  formatOperation(operation: Operation): string | undefined {
    const dotProduct = this.dotProducts?.selectSum(operation);
    if (dotProduct) return this.emitDotProduct(dotProduct);
    if (operation.opcode !== "mul") return undefined;
    const [a, b] = operation.operands.map(getNarrowFactor);
    if (a === undefined || b === undefined) return undefined;
    if (operation.type === "i64") {
      this.wideProducts.getOrInsertComputed(a, () => new Map()).set(b, operation);
      return this.isNvidia && operation.operands.every(isUnsignedWord) ? this.emitWideProduct(a, b) : undefined;
    }
    // `simplify` turns the low word of a wide product into a second multiplication.
    const wide = this.wideProducts.get(a)?.get(b) ?? this.wideProducts.get(b)?.get(a);
    return wide && this.writer.format(wide);
  }

  /** Given a product in C, NVIDIA's compiler multiplies again for its low word. */
  private emitWideProduct(...factors: Factor[]): string {
    const { writer } = this;
    const product = writer.declare("ulong", "0");
    const [a, b] = factors.map((factor) => writer.format(typeof factor === "number" ? i32(factor) : factor));
    writer.writeLine(`__asm__("mul.wide.u32 %0, %1, %2;" : "=l"(${product}) : "r"(${a}), "r"(${b}));`);
    return product;
  }

  private emitDotProduct({ left, right, otherTerms }: PackedDotProduct): string {
    const { writer } = this;
    const sum = writer.declare("uint", otherTerms.map((term) => writer.format(term)).join(" + ") || "0");
    const types = [left, right].map(({ isSigned }) => (isSigned ? "s32" : "u32")).join(".");
    const [a, b] = [left, right].map(({ word }) => writer.format(word));
    writer.writeLine(`__asm__("dp4a.${types} %0, %1, %2, %3;" : "=r"(${sum}) : "r"(${a}), "r"(${b}), "r"(${sum}));`);
    return sum;
  }
}

/** The 32-bit factor that `value` is or extends. */
function getNarrowFactor(value: Value): Factor | undefined {
  if (value.kind === "constant") return Number(BigInt.asUintN(32, BigInt(value.value)));
  if (value.type === "i32") return value;
  return value.kind === "operation" && (value.opcode === "zext" || value.opcode === "sext")
    ? at(value.operands, 0)
    : undefined;
}

function isUnsignedWord(value: Value): boolean {
  if (value.kind === "constant") return BigInt(value.value) >> 32n === 0n;
  return value.kind === "operation" && value.opcode === "zext";
}
