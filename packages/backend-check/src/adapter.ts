import { type Adapter, defaultMemoryTopology, type Unavailable } from "@ndrange/core";
import { CheckContext } from "./context.ts";
import { checkTarget } from "./target.ts";

const maxWorkGroupSize = 4096;
const defaultOnChipSize = 64 * 1024;

export const checkAdapter: Adapter = {
  name: "check",
  mayBeDefault: async () => false,
  discover: async () =>
    checkEvalAllowed() ?? {
      info: {
        name: "ndrange checking interpreter",
        type: "cpu",
        memory: { ...defaultMemoryTopology, onChip: "a simulated pool" },
        limits: {
          localMemorySize: 256 * 1024,
          maxWorkGroupSize,
          maxWorkItemSizes: [maxWorkGroupSize, maxWorkGroupSize, maxWorkGroupSize],
          maxBufferSize: 2 ** 30,
          computeUnits: 1,
        },
      },
      target: checkTarget,
      open: async ({ onChipSize = defaultOnChipSize }) => new CheckContext(onChipSize),
    },
};

function checkEvalAllowed(): Unavailable | undefined {
  try {
    new Function("");
    return undefined;
  } catch {
    return {
      reason: "it runs kernels as generated JavaScript, which is forbidden here",
      cure:
        "In a page's Content-Security-Policy, add 'unsafe-eval' to script-src and leave out " +
        "require-trusted-types-for. In Node, leave out --disallow-code-generation-from-strings.",
    };
  }
}
