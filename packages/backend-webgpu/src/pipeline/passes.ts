/** The passes that turn a specialized kernel into the IR of a shader. */

import type { Procedure } from "@ndrange/compiler/ir";
import {
  createSimplifyPass,
  expandHalfConversions,
  inlineCalls,
  makeBarriersUniform,
  type PassTable,
  scalarIrFormat,
} from "@ndrange/compiler/passes";
import { type GpuPassContext, guardRemainderPass, threadMappingPasses } from "@ndrange/gpu-common";
import { webgpuTarget } from "../target.ts";
import { expandSoftwareFloats } from "./expand-software-floats.ts";
import { insertFloatFences } from "./float-fences/index.ts";
import { limitNesting } from "./limit-nesting.ts";
import { splitInt64 } from "./split-int64.ts";
import { lowerSubGroups } from "./sub-groups.ts";

export interface DriverFacts {
  /** True if the driver is known to round WGSL's `fma` once. */
  readonly fusesMultiplyAdd: boolean;
}

export const shaderPasses: PassTable<GpuPassContext & DriverFacts, Procedure> = {
  name: "webgpu",
  format: scalarIrFormat,
  passes: [
    ...threadMappingPasses,
    {
      name: "expand-software-floats",
      run: (procedure, { kernel, fusesMultiplyAdd }) => expandSoftwareFloats(procedure, kernel, fusesMultiplyAdd),
      cleanup: [createSimplifyPass(({ facts }) => facts)],
    },
    {
      name: "split-int64",
      run: (procedure, { kernel }) => splitInt64(procedure, kernel),
      cleanup: [createSimplifyPass(({ facts }) => ({ ...facts, getCalleeBody: inlineCalls }))],
    },
    {
      name: "insert-float-fences",
      run: (procedure, { kernel, facts }) => insertFloatFences(procedure, kernel.floatSemantics, facts),
    },
    { name: "expand-half-conversions", run: (procedure) => expandHalfConversions(procedure, webgpuTarget) },
    guardRemainderPass,
    { name: "make-barriers-uniform", run: (procedure) => makeBarriersUniform(procedure, { uniformLoads: false }) },
    { name: "lower-sub-groups", run: lowerSubGroups },
    { name: "limit-nesting", run: limitNesting },
  ],
};
