import { getSubGroupSize } from "@ndrange/compiler";
import type { Procedure } from "@ndrange/compiler/ir";
import { emulateSubGroups, type Pass } from "@ndrange/compiler/passes";
import type { GpuPassContext } from "./common-passes.ts";

/** It follows `guard-remainder`, and `make-barriers-uniform` without uniform loads. */
export const emulateSubGroupsPass: Pass<GpuPassContext, Procedure> = {
  name: "emulate-sub-groups",
  run: (procedure, { kernel, facts: { groupSize, hasRemainder } }) =>
    emulateSubGroups(procedure, {
      subGroupSize: getSubGroupSize(kernel),
      groupSize,
      hasRemainder,
      uniformLoads: false,
    }),
};
