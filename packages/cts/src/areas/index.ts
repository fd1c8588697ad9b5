import type { Case } from "../case.ts";
import { createAllocationCases } from "./allocations.ts";
import { createApiCases } from "./api/index.ts";
import { createAsyncCopyCases } from "./async-copy.ts";
import { createAtomicCases } from "./atomics.ts";
import { createBasicCases } from "./basic/index.ts";
import { createBufferCases } from "./buffers/index.ts";
import { createC11AtomicCases } from "./c11-atomics.ts";
import { createCommonFunctionCases } from "./commonfns.ts";
import { createCompilerCases } from "./compiler/index.ts";
import { createContractionCases } from "./contractions.ts";
import { createConversionCases } from "./conversions.ts";
import { createEventCases } from "./events.ts";
import { createExactArithmeticCases } from "./exact-arithmetic.ts";
import { createExtensionCases } from "./extensions/index.ts";
import { createFailureCases } from "./failures.ts";
import { createFloatAtomicCases } from "./float-atomics.ts";
import { createFloatSemanticsCases } from "./float-semantics.ts";
import { createGenericAddressSpaceCases } from "./generic-address-space.ts";
import { createGeometricCases } from "./geometrics.ts";
import { createHalfCases } from "./half/index.ts";
import { createImageCases } from "./images/index.ts";
import { createIntegerDotProductCases } from "./integer-dot-product.ts";
import { createIntegerOpsCases } from "./integer-ops.ts";
import { createLayerCases } from "./layers.ts";
import { createMathBruteForceCases } from "./math-brute-force/index.ts";
import { createHostFlagCases } from "./mem-host-flags.ts";
import { createMultipleContextCases } from "./multiple-device-context.ts";
import { createNonUniformWorkGroupCases } from "./non-uniform-work-group.ts";
import { createPrintfCases } from "./printf.ts";
import { createProfilingCases } from "./profiling.ts";
import { createRegressionCases } from "./regressions.ts";
import { createRelationalCases } from "./relationals.ts";
import { createSelectCases } from "./select.ts";
import { createSubGroupCases } from "./subgroups/index.ts";
import { createThreadDimensionCases } from "./thread-dimensions.ts";
import { createVectorCases } from "./vectors.ts";
import { createWorkGroupCases } from "./workgroups.ts";

/** Each area is a function, so that importing the suite creates no cases. */
const areas: readonly (() => readonly Case[])[] = [
  // One line for each area.
  createIntegerOpsCases,
  createIntegerDotProductCases,
  createConversionCases,
  createCommonFunctionCases,
  createGeometricCases,
  createMathBruteForceCases,
  createRelationalCases,
  createSelectCases,
  createHalfCases,
  createContractionCases,
  createFloatSemanticsCases,
  createExactArithmeticCases,
  createBasicCases,
  createVectorCases,
  createCompilerCases,
  createAtomicCases,
  createC11AtomicCases,
  createFloatAtomicCases,
  createAsyncCopyCases,
  createWorkGroupCases,
  createSubGroupCases,
  createGenericAddressSpaceCases,
  createNonUniformWorkGroupCases,
  createPrintfCases,
  createImageCases,
  createThreadDimensionCases,
  createBufferCases,
  createHostFlagCases,
  createAllocationCases,
  createApiCases,
  createEventCases,
  createFailureCases,
  createProfilingCases,
  createMultipleContextCases,
  createRegressionCases,
  createLayerCases,
  createExtensionCases,
];

export function createAllCases(): Case[] {
  return areas.flatMap((createCases) => createCases());
}
