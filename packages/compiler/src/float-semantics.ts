import type { BuildOptions } from "./build-options.ts";
import type { FunctionDefinition } from "./checker/typed-tree.ts";

/** The departures from IEEE 754 evaluation that a kernel's build options and pragmas allow. */
export interface FloatSemantics {
  /** A driver may fuse a product into a sum. False if `FP_CONTRACT` is off in any function that the kernel calls. */
  readonly allowsContraction: boolean;
  /** Any rewrite that holds for real numbers is allowed. */
  readonly allowsReassociation: boolean;
  /** No operand or result is NaN or infinite. */
  readonly assumesFinite: boolean;
  readonly ignoresZeroSign: boolean;
  /** `float` division and `sqrt` need not be correctly rounded. */
  readonly allowsApproximateDivision: boolean;
}

/** `functions` are the kernel and its callees. */
export function getFloatSemantics({ flags }: BuildOptions, functions: readonly FunctionDefinition[]): FloatSemantics {
  return {
    allowsContraction: !flags.has("opt-disable") && functions.every(({ contractsFloats }) => contractsFloats),
    allowsReassociation: flags.has("unsafe-math-optimizations"),
    assumesFinite: flags.has("finite-math-only"),
    allowsApproximateDivision: !flags.has("fp32-correctly-rounded-divide-sqrt"),
    ignoresZeroSign: flags.has("no-signed-zeros"),
  };
}
