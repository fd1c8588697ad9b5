import { at } from "@ndrange/compiler";
import type { SimdTarget } from "../simd-target.ts";
import type { Operation } from "../vector-ir/nodes.ts";
import { isScalar } from "../vector-ir/types.ts";
import type { EngineFeatures } from "./features.ts";
import { atomicNames } from "./select/memory.ts";

export function createWasmTarget(features: Pick<EngineFeatures, "fusedMultiplyAdd" | "relaxedSimd">): SimdTarget {
  return {
    name: "wasm",
    registerSize: 16,
    registerCount: 16,
    hasMaskRegisters: false,
    fusedMultiplyAdd: features.fusedMultiplyAdd,
    relaxedConversion: features.relaxedSimd,
    halfConversions: false,
    trapsOnInvalidLoads: true,
    trapsOnMisalignedAtomics: true,
    supportsOperation,
    supportsAccess: () => false,
    supportsAtomic: (opcode) => opcode in atomicNames,
  };
}

function supportsOperation({ opcode, type, operands }: Operation): boolean {
  const source = at(operands, 0).type.element;
  switch (opcode) {
    case "rotl":
    case "clz":
    case "ctz":
      return false;
    case "shl":
    case "sshr":
    case "ushr":
      return isScalar(at(operands, 1).type);
    case "mul":
      return source !== "i8";
    case "popcount":
      return source === "i32";
    case "smin":
    case "smax":
    case "umin":
    case "umax":
    case "ult":
    case "ule":
    case "stof":
    case "utof":
      return source !== "i64";
    case "ftos":
    case "ftou":
      return type.element === "i32";
    default:
      return true;
  }
}
