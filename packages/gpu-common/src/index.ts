export { type PackedDotProduct, PackedDotProductSelector } from "./analysis/packed-dot-products.ts";
export {
  analyzeMemoryUsage,
  getAccessedObject,
  isTable,
  type MemoryUsage,
  Use,
  usesVec4Elements,
} from "./analysis/usage.ts";
export { type CoarseningConstraints, getGenericConstraints } from "./coarsening/constraints.ts";
export { commonInfixOperators } from "./infix-operators.ts";
export {
  type DeviceSubGroups,
  type GpuPassContext,
  guardRemainderPass,
  threadMappingPasses,
} from "./passes/common-passes.ts";
export { statusMemory } from "./passes/guard-stores.ts";
export * from "./passes/lazy-variant-ir.ts";
export * from "./passes/sub-groups.ts";
export { buildVariantIr, type VariantIr, type VariantSpecification } from "./passes/variant-ir.ts";
export { type AccessConstraints, predictConstraints } from "./planning/access-constraints.ts";
export {
  checkSpillSize,
  getDispatchSize,
  getSpillLayout,
  type SpilledArrays,
  selectSpilledArrays,
} from "./planning/grid.ts";
export { suggestGroupSize } from "./planning/group-size.ts";
export { LoadProver } from "./planning/load-prover.ts";
export { countGroups, type ThreadLayout } from "./planning/thread-layout.ts";
export type { GpuVariant, VariantFactory } from "./planning/variant-factory.ts";
export { VariantSelector } from "./planning/variant-selector.ts";
