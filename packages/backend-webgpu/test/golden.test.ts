import { getGenericConstraints } from "@ndrange/gpu-common";
import { compileKernel } from "../../compiler/test/lower/support.ts";
import { testPassTable } from "../../compiler/test/passes/golden.ts";
import { shaderPasses } from "../src/pipeline/passes.ts";
import { webgpuTarget } from "../src/target.ts";

/** Provides the library and the default float semantics. */
const kernel = compileKernel("kernel void k() {}", { target: webgpuTarget });

const largeLaunch = { isLarge: true, divisors: [4, 4, 1], oversubscription: 128, maximumThreads: 256 };

testPassTable(shaderPasses, import.meta.dirname, {
  createContext({
    isLarge = false,
    laneAxis = 0,
    observesGroups = false,
    hasRemainder = false,
    unprovedChecks = [],
    alignments = [],
    deviceSubGroups,
    requiredSubGroupSize,
    fusesMultiplyAdd = false,
  }) {
    const groupSize = [64, 1, 1];
    return {
      kernel: { ...kernel, requiredSubGroupSize },
      observesGroups,
      fusesMultiplyAdd,
      facts: {
        groupSize,
        hasRemainder,
        specializationConstants: new Map(),
        disjointBuffers: true,
        maximumGlobalSize: 2 ** 15,
      },
      coarseningConstraints: { ...getGenericConstraints([1024, 1024, 1]), ...(isLarge && largeLaunch), laneAxis },
      accessConstraints: { unprovedChecks, alignments: new Map(alignments) },
      threads: { groupSize, factors: [1, 1, 1], guarded: [] },
      failures: [],
      deviceSubGroups,
    };
  },
});
