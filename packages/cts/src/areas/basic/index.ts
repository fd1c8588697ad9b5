import type { Case } from "../../case.ts";
import { createAccessPatternCases } from "./access-patterns.ts";
import { createBarrierCases } from "./barriers.ts";
import { createControlFlowCases } from "./control-flow.ts";
import { createDataCases } from "./data.ts";
import { createKernelCases } from "./kernels.ts";
import { createMemoryCases } from "./memory.ts";
import { createPrivateArrayCases } from "./private-arrays.ts";
import { createProgramVariableCases } from "./program-variables.ts";
import { createStoredPointerCases } from "./stored-pointers.ts";

export function createBasicCases(): Case[] {
  return [
    createDataCases,
    createControlFlowCases,
    createKernelCases,
    createBarrierCases,
    createMemoryCases,
    createStoredPointerCases,
    createProgramVariableCases,
    createPrivateArrayCases,
    createAccessPatternCases,
  ].flatMap((cases) => cases());
}
