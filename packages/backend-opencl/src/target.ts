import { commonExtensions, extensions64Bit, type Target } from "@ndrange/compiler";
import { type DriverFunction, driverFunctions } from "@ndrange/compiler/ir";
import { preferredGroupSize } from "@ndrange/gpu-common/hardware";
import { CL } from "./driver/api.ts";

/** What the generated code must know of a driver. */
export interface DriverCapabilities {
  readonly isNvidia: boolean;
  /** Of an NVIDIA GPU: 90 for 9.0. */
  readonly computeCapability?: number;
  readonly isPocl: boolean;
  readonly isCpu: boolean;
  readonly extensions: readonly string[];
  /** `CL_DEVICE_SINGLE_FP_CONFIG`. */
  readonly floatConfiguration: number;
  readonly maximumParameterSize: number;
}

const mathFunctions = driverFunctions.filter((name) => name !== "mul_hi");
/** For `float`, these take fewer instructions than NVIDIA's, and `sin` and `cos` of one angle share most of theirs. */
const fasterInLibrary: readonly DriverFunction[] = ["sin", "cos", "log", "pow", "powr"];

export function createTarget({ isNvidia, extensions, floatConfiguration }: DriverCapabilities): Target {
  const hasFloatFeature = (bit: number): boolean => (floatConfiguration & bit) !== 0;
  return {
    name: "opencl",
    extensions: [...commonExtensions, ...extensions64Bit.filter((name) => extensions.includes(name))].sort(),
    // OpenCL 1.2's atomics are relaxed.
    features: ["__opencl_c_atomic_scope_device"],
    // OpenCL requires a correctly rounded `fma` of every driver.
    fusedMultiplyAdd: true,
    hardwareMath: true,
    ieeeFloats: hasFloatFeature(CL.FP_DENORM) && hasFloatFeature(CL.FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    approximatesDivision: true,
    driverFunctions: {
      // Only NVIDIA's have passed the suite. PoCL's `exp`, for one, overflows too early.
      ...(isNvidia && {
        float: mathFunctions.filter((name) => !fasterInLibrary.includes(name)),
        double: mathFunctions,
      }),
      uint: ["mul_hi"],
      ulong: ["mul_hi"],
    },
    needsUniformBarriers: true,
    localMemoryUnit: 4,
    preferredGroupSize,
  };
}
