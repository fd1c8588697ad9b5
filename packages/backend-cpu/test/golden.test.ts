import { runPasses } from "@ndrange/compiler/passes";
import { parseValidProcedure, testPassTable } from "../../compiler/test/passes/golden.ts";
import { gangPasses } from "../src/pipeline/gang-program.ts";
import { workItemPasses } from "../src/pipeline/prepare.ts";
import { vectorPasses } from "../src/pipeline/vector-passes.ts";
import { createWasmTarget } from "../src/wasm/target.ts";

testPassTable(workItemPasses, import.meta.dirname, {
  createContext: ({ remainderAxes = [], laneAxis = 0, subGroupLanes }) => ({
    tiling: { size: [8, 8, 1], remainderAxes, laneAxis },
    groupSize: [8, 8, 1],
    subGroupLanes,
    disjointBuffers: true,
    maximumGlobalSize: 2 ** 15,
  }),
});

testPassTable(gangPasses, import.meta.dirname, {
  createContext: (options) => ({
    lanes: 4,
    loopLanes: 8,
    rows: 1,
    groupSize: [16, 1, 1],
    argumentBufferSize: 96,
    ...options,
  }),
  unconditional: ["create-work-item-loops", "create-chunk-loop", "assign-addresses"],
});

const createVectorContext = ({ lanes = 4 }) => ({
  lanes,
  target: createWasmTarget({ fusedMultiplyAdd: false, relaxedSimd: false }),
});

testPassTable(vectorPasses, import.meta.dirname, {
  createContext: createVectorContext,
  /** The vector IR has no parser, so each input is scalar IR that first goes through the earlier passes. */
  parseInput(text, passName, options) {
    const passes = vectorPasses.passes.slice(
      0,
      vectorPasses.passes.findIndex(({ name }) => name === passName),
    );
    const procedure = parseValidProcedure(text);
    return passes.length === 0
      ? procedure
      : runPasses({ ...vectorPasses, passes }, procedure, createVectorContext(options));
  },
  unconditional: ["vectorize", "legalize"],
});
