/** The job that gives the calling thread the generic kernel, from which it plans launches. */
import { type CompiledKernel, generalKernel } from "@ndrange/compiler";
import { type PackedProcedure, packProcedure } from "@ndrange/compiler/ir";
import { type AddressExposure, analyzeAddressExposure, getSharedObjects } from "@ndrange/compiler/passes";

export interface PackedGenericKernel {
  readonly procedure: PackedProcedure;
  readonly exposure: AddressExposure;
}

export function buildGenericKernel(
  kernel: CompiledKernel,
  imageModes: ReadonlyMap<number, number>,
): PackedGenericKernel {
  return {
    procedure: packProcedure(generalKernel(kernel, imageModes), getSharedObjects(kernel)),
    exposure: analyzeAddressExposure(kernel.getEntry()),
  };
}
