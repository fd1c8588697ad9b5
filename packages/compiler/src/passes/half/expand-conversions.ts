/**
 * Expands `htof` and `ftoh` into integer and float operations, for a target without them. No float in an expansion is
 * infinite or NaN, and no result depends on a subnormal one, so a device that flushes those still converts exactly.
 */
import { at } from "../../arrays.ts";
import type { Instruction, Operation, Procedure, Value } from "../../ir/nodes.ts";
import type { Opcode } from "../../ir/opcodes.ts";
import { createConstant, i32 } from "../../ir/values.ts";
import { contains } from "../../ir/walk.ts";
import type { Target } from "../../target.ts";
import { removeDeadCode } from "../dead-code.ts";
import { Rewriter } from "../rewriter.ts";

/** The number of fraction bits that a float has beyond those of a `half`. */
const extraBitCount = 13;
const floatInfinity = 0x7f80_0000;
const floatQuietBit = 0x0040_0000;
const floatSignBit = 1 << 31;
const halfInfinity = 0x7c00;

const getPowerOfTwoBits = (exponent: number): number => (exponent + 127) << 23;

export function isHalfConversion(instruction: Instruction): instruction is Operation {
  return instruction.kind === "operation" && (instruction.opcode === "htof" || instruction.opcode === "ftoh");
}

/** Without `ieeeFloats` the result has the fences that it needs, so this pass may follow `insertFloatFences`. */
export function expandHalfConversions(procedure: Procedure, { ieeeFloats }: Pick<Target, "ieeeFloats">): Procedure {
  if (!contains(procedure.body.instructions, isHalfConversion)) return procedure;
  return removeDeadCode(new ConversionExpander(ieeeFloats).run(procedure));
}

/** The intermediate values of rounding a float to the precision of a `half`. */
interface Rounding {
  readonly bits: Value;
  readonly magnitude: Value;
  /** The bits of a power of two whose ULP is that of the `half`. */
  readonly shifter: Value;
  /** The float `magnitude + shifter`, whose low bits are the significand of the `half`. */
  readonly sum: Value;
}

class ConversionExpander extends Rewriter {
  private readonly ieeeFloats: boolean;
  private readonly roundings = new Map<Value, Rounding>();

  constructor(ieeeFloats: boolean) {
    super();
    this.ieeeFloats = ieeeFloats;
  }

  protected override instruction(old: Instruction): void {
    if (!isHalfConversion(old)) {
      super.instruction(old);
      return;
    }
    const operand = at(old.operands, 0);
    if (old.opcode === "ftoh") {
      const rounding = this.emitRounding(this.value(operand));
      this.roundings.set(old, rounding);
      this.values.set(old, this.emitHalfBits(rounding));
    } else {
      const rounding = this.roundings.get(operand);
      this.values.set(old, rounding ? this.emitRoundedFloat(rounding) : this.emitWidening(this.value(operand)));
    }
  }

  private emitWidening(bits: Value): Value {
    const magnitude = this.emit("and", bits, 0x7fff);
    const shifted = this.emit("shl", magnitude, extraBitCount);
    const normal = this.emitBitcast(this.emit("add", shifted, getPowerOfTwoBits(-15)));
    // With an exponent field of 0, `normal` has an implicit bit that the half lacks. Only then is `subnormal` smaller.
    const subnormal = this.emit("mad", normal, createConstant("f32", 2), createConstant("f32", -(2 ** -14)));
    const finite = this.emitBitcast(this.emit("fmin", normal, subnormal));
    const isNan = this.emit("slt", halfInfinity, magnitude);
    const nonFinite = this.emitNonFinite(isNan, shifted);
    const unsigned = this.emit("select", this.emit("slt", magnitude, halfInfinity), finite, nonFinite);
    return this.emitBitcast(this.emit("or", unsigned, this.emit("and", this.emit("shl", bits, 16), floatSignBit)));
  }

  private emitRounding(value: Value): Rounding {
    const bits = this.emitBitcast(value);
    const magnitude = this.emit("and", bits, ~floatSignBit);
    // 2^16 is encoded as infinity, and subnormals have the ULP of 2^-14.
    const clamped = this.emit("smin", magnitude, getPowerOfTwoBits(16));
    const power = this.emit("smax", this.emit("and", clamped, floatInfinity), getPowerOfTwoBits(-14));
    const shifter = this.emit("add", power, extraBitCount << 23);
    return { bits, magnitude, shifter, sum: this.emit("fadd", this.emitBitcast(clamped), this.emitBitcast(shifter)) };
  }

  private emitHalfBits({ bits, magnitude, shifter, sum }: Rounding): Value {
    const significand = this.emit("and", this.emitBitcast(sum), 0xfff);
    // The significand's implicit bit, and any carry from rounding, add to the exponent field.
    const exponent = this.emit("ushr", this.emit("sub", shifter, getPowerOfTwoBits(extraBitCount - 14)), extraBitCount);
    const nan = this.emit("or", this.emit("and", this.emit("ushr", magnitude, extraBitCount), 0x3ff), 0x7e00);
    const isNan = this.emit("slt", floatInfinity, magnitude);
    const unsigned = this.emit("select", isNan, nan, this.emit("add", exponent, significand));
    return this.emit("or", unsigned, this.emit("and", this.emit("ushr", bits, 16), 0x8000));
  }

  /** `htof` of `ftoh`, without the bits of the `half` between them. */
  private emitRoundedFloat({ bits, magnitude, shifter, sum }: Rounding): Value {
    const opaqueSum = this.ieeeFloats ? sum : this.emit("fence", sum);
    const rounded = this.emitBitcast(this.emit("fsub", opaqueSum, this.emitBitcast(shifter)));
    const isNan = this.emit("slt", floatInfinity, magnitude);
    const nonFinite = this.emitNonFinite(isNan, this.emit("and", magnitude, -1 << extraBitCount));
    const unsigned = this.emit("select", this.emit("slt", rounded, getPowerOfTwoBits(16)), rounded, nonFinite);
    return this.emitBitcast(this.emit("or", unsigned, this.emit("and", bits, floatSignBit)));
  }

  /** The bits of infinity, or of a quiet NaN with `payload`. */
  private emitNonFinite(isNan: Value, payload: Value): Value {
    return this.emit("select", isNan, this.emit("or", payload, floatInfinity | floatQuietBit), floatInfinity);
  }

  /** A number among `operands` is an `i32` constant. */
  private emit(opcode: Opcode, ...operands: (Value | number)[]): Value {
    return this.builder.op(
      opcode,
      ...operands.map((operand) => (typeof operand === "number" ? i32(operand) : operand)),
    );
  }

  private emitBitcast(value: Value): Value {
    return this.builder.buildOperation("bitcast", value.type === "f32" ? "i32" : "f32", [value]);
  }
}
