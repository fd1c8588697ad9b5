import type { SimdTarget } from "../../simd-target.ts";
import { getSplatConstant } from "../../vector-ir/constants.ts";
import type { Operation } from "../../vector-ir/nodes.ts";
import { getByteSize, getElementSize } from "../../vector-ir/types.ts";

export const neonTarget: SimdTarget = {
  name: "neon",
  registerSize: 16,
  registerCount: 32,
  hasMaskRegisters: false,
  fusedMultiplyAdd: true,
  relaxedConversion: true,
  halfConversions: true,
  trapsOnInvalidLoads: false,
  // A misaligned exclusive access raises SIGBUS, which would end the process.
  trapsOnMisalignedAtomics: false,
  supportsOperation,
  supportsAccess: () => false,
  supportsAtomic: () => true,
};

function supportsOperation({ opcode, type, operands: [first, second] }: Operation): boolean {
  switch (opcode) {
    case "fmin":
    case "fmax":
      // The instructions treat NaN and zeros differently from the IR.
      return false;
    case "ne":
      // Otherwise `not` of `eq` is better, because `select` and the logic instructions absorb the `not`.
      return Number(getSplatConstant(second)) === 0;
    case "smin":
    case "smax":
    case "umin":
    case "umax":
    case "clz":
      return type.element !== "i64";
    case "ctz":
      return type.element === "i32";
    case "rotl": {
      // A rotation by whole bytes is one shuffle.
      const count = getSplatConstant(second);
      return count !== undefined && (BigInt(count) % 8n !== 0n || getByteSize(type) < 16);
    }
    case "stof":
    case "utof":
      // Going from `i64` to `f32` through `f64` would round twice.
      return first !== undefined && getElementSize(first.type) <= getElementSize(type);
    default:
      return true;
  }
}
