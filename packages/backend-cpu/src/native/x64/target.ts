import type { SimdTarget } from "../../simd-target.ts";
import { getConstantCount } from "../../vector-ir/constants.ts";
import type { Operation, Value } from "../../vector-ir/nodes.ts";
import { isShift } from "../../vector-ir/opcodes.ts";
import { getByteSize, getElementSize, isScalar } from "../../vector-ir/types.ts";

function supportsOperation({ opcode, type, operands }: Operation, hasAvx512: boolean): boolean {
  const [a, b = a] = operands as [Value, Value?];
  const size = getElementSize(a.type);
  if (isShift(opcode) && size < 4) return size === 2 && opcode !== "rotl" && isScalar(b.type);
  switch (opcode) {
    case "mul":
      return size >= 2;
    case "popcount":
    case "ctz":
      return size >= 4;
    case "rotl":
      return hasAvx512 || (getConstantCount(a, b) ?? 1) % 8 === 0;
    case "clz":
      return hasAvx512 ? size >= 4 : size === 4;
    case "ne":
    case "sle":
    case "ult":
    case "utof":
      return hasAvx512;
    case "sshr":
    case "smin":
    case "smax":
    case "umin":
    case "umax":
    case "ule":
    case "stof":
      return hasAvx512 || size < 8;
    case "ftos":
      return hasAvx512 || type.element === "i32";
    case "ftou":
      return hasAvx512 || (type.element === "i32" && size === 4);
    default:
      return true;
  }
}

function createTarget(name: "avx2" | "avx512"): SimdTarget {
  const hasAvx512 = name === "avx512";
  return {
    name,
    registerSize: hasAvx512 ? 64 : 32,
    registerCount: hasAvx512 ? 32 : 16,
    hasMaskRegisters: hasAvx512,
    fusedMultiplyAdd: true,
    relaxedConversion: true,
    halfConversions: true,
    permuteSourceCount: hasAvx512 ? 2 : 1,
    trapsOnInvalidLoads: false,
    trapsOnMisalignedAtomics: false,
    supportsOperation: (operation) => supportsOperation(operation, hasAvx512),
    supportsAccess(access) {
      // A smaller vector has unspecified lanes, which the instruction would access too.
      if (getByteSize(access.kind === "load" ? access.type : access.value.type) < 16) return false;
      return hasAvx512 || access.kind === "load" || isScalar(access.address.base.type);
    },
    supportsAtomic: (opcode, isResultUsed) =>
      ["add", "sub", "exchange"].includes(opcode) || (!isResultUsed && ["and", "or", "xor"].includes(opcode)),
  };
}

/** AVX2, FMA, F16C, BMI1, BMI2, LZCNT and POPCNT. */
export const avx2Target: SimdTarget = createTarget("avx2");
/** The same, and AVX-512 F, VL, BW, DQ and CD. */
export const avx512Target: SimdTarget = createTarget("avx512");
