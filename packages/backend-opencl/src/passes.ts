/** The passes that turn a specialized kernel into the IR that is emitted as OpenCL C. */
import type { Procedure } from "@ndrange/compiler/ir";
import { makeBarriersUniform, type PassTable, scalarIrFormat } from "@ndrange/compiler/passes";
import {
  buildVariantIr,
  emulateSubGroupsPass,
  type GpuPassContext,
  guardRemainderPass,
  threadMappingPasses,
  type VariantIr,
  type VariantSpecification,
} from "@ndrange/gpu-common";

export const openclPasses: PassTable<GpuPassContext, Procedure> = {
  name: "opencl",
  format: scalarIrFormat,
  passes: [
    ...threadMappingPasses,
    guardRemainderPass,
    // A divergent barrier may hang a GPU, and crashes PoCL.
    { name: "make-barriers-uniform", run: (procedure) => makeBarriersUniform(procedure, { uniformLoads: false }) },
    emulateSubGroupsPass,
  ],
};

export function runVariantPasses(specification: VariantSpecification): VariantIr {
  return buildVariantIr(openclPasses, specification);
}
