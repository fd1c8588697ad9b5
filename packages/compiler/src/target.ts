import type { DriverFunction } from "./ir/driver-functions.ts";

/** What the compiler must know of a device. */
export interface Target {
  /** The device's name in diagnostics, such as "cpu". */
  readonly name: string;
  /** Khronos names. Each defines its macro; `cl_khr_fp64` also enables `double`. */
  readonly extensions: readonly string[];
  /** The macros of OpenCL C 3.0's optional features that it has, beyond those that `getFeatures` derives. */
  readonly features?: readonly string[];
  /** The `fma` opcode exists. Otherwise the library computes an exact `fma` in software. */
  readonly fusedMultiplyAdd: boolean;
  /**
   * The backend expands `fma` and every `f64` operation with the library's soft-float routines. A program that names
   * `double` then builds even without `cl_khr_fp64`.
   */
  readonly softwareFloats?: boolean;
  /** The approximate opcodes exist. */
  readonly hardwareMath: boolean;
  /**
   * With `hardwareMath`: the driver was measured to fuse `mad`, to keep `exp2` within 2.1 ULP, and to give IEEE 754's
   * special values from both and from `log2`.
   */
  readonly preciseHardwareMath?: boolean;
  /** Float operations follow IEEE 754 to the bit. False for WGSL, which may reassociate and assume no NaN. */
  readonly ieeeFloats: boolean;
  /** With `ieeeFloats`: `float` division and `sqrt` have only OpenCL's accuracy, unless the build asks for more. */
  readonly approximatesDivision?: boolean;
  /** By scalar type, the built-ins that a kernel calls in the driver's library instead of ndrange's. */
  readonly driverFunctions?: Readonly<Record<string, readonly DriverFunction[]>>;
  /** Its barriers must be provably uniform, so that others take a fallback with some local memory of its own. */
  readonly needsUniformBarriers?: boolean;
  /** Each object in local memory takes a multiple of this many bytes. */
  readonly localMemoryUnit?: number;
  /** The work-items in a group that suit it. By default 64. */
  readonly preferredGroupSize?: number;
}
