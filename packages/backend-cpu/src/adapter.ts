import { type Adapter, defaultMemoryTopology, type InstructionSetSupport } from "@ndrange/core";
import { platform } from "#platform";
import { channelCount } from "./runtime/channels.ts";
import { CpuContext } from "./runtime/context.ts";
import { heapCapacity } from "./runtime/heap.ts";
import { getInstructionSetSupport } from "./runtime/instruction-sets.ts";
import { cpuTarget } from "./target.ts";
import { getEngineFeatures, mayCompile } from "./wasm/features.ts";

const maxWorkGroupSize = 4096;
/** Leaves room for the padding of a buffer in a channel. */
const maxBufferSize = heapCapacity - 2 ** 20;

export const cpuAdapter: Adapter = {
  name: "cpu",
  async discover() {
    if (typeof WebAssembly !== "object") {
      return {
        reason: "this JavaScript engine runs no WebAssembly",
        cure: "In Node, leave out --jitless; in a browser, enable WebAssembly.",
      };
    }
    if (!mayCompile()) {
      return {
        reason: "this page may not compile WebAssembly",
        cure: "Add 'wasm-unsafe-eval' to the script-src directive of its Content-Security-Policy.",
      };
    }
    const { sharedMemory } = getEngineFeatures();
    const computeUnits = sharedMemory ? platform.getProcessorCount() : 1;
    return {
      info: {
        get name(): string {
          return platform.getProcessorName();
        },
        type: "cpu",
        get instructionSets(): InstructionSetSupport {
          return getInstructionSetSupport();
        },
        memory: { ...defaultMemoryTopology, channels: channelCount },
        limits: {
          localMemorySize: 256 * 1024,
          maxWorkGroupSize,
          maxWorkItemSizes: [maxWorkGroupSize, maxWorkGroupSize, maxWorkGroupSize],
          maxBufferSize,
          computeUnits,
        },
      },
      target: cpuTarget,
      open: async (options) =>
        new CpuContext(Math.min(options.threads ?? computeUnits, computeUnits), sharedMemory, options),
    };
  },
};
