/** Chooses the instruction set of a context. */
import { type InstructionSetSupport, NDRangeError, type OpenOptions } from "@ndrange/core";
import { platform } from "#platform";
import type { NativeSupport } from "../native/runtime/interface.ts";
import { getEngineFeatures } from "../wasm/features.ts";
import { createMemory } from "./heap.ts";
import { Tiering } from "./tiering.ts";

let nativeSupport: NativeSupport | undefined;
let verifiedSupport: InstructionSetSupport | undefined;

/** Fast, but each context must still verify its memory before it runs native code. */
function getNativeSupport(): NativeSupport {
  if (nativeSupport) return nativeSupport;
  const { sharedMemory, fusedMultiplyAdd } = getEngineFeatures();
  nativeSupport = platform.detectNativeSupport();
  if (nativeSupport.reason !== undefined) return nativeSupport;
  if (!sharedMemory) nativeSupport = { instructionSets: [], reason: "the engine has no shared memory" };
  else if (!fusedMultiplyAdd)
    nativeSupport = { instructionSets: [], reason: "the engine does not fuse multiply-adds, as native code would" };
  return nativeSupport;
}

/** Verifies that native code can run, so it takes a few milliseconds the first time. */
export function getInstructionSetSupport(): InstructionSetSupport {
  if (verifiedSupport) return verifiedSupport;
  const { instructionSets, reason: detectedReason } = getNativeSupport();
  const [fastest] = instructionSets;
  const tier = fastest && platform.createNativeTier(fastest, createMemory(true));
  const reason = tier ? tier.activate() : detectedReason;
  tier?.close();
  verifiedSupport =
    fastest && reason === undefined
      ? { default: fastest, available: [...instructionSets, "wasm"] }
      : { default: "wasm", available: ["wasm"], reason };
  return verifiedSupport;
}

/** Returns undefined for a context that runs only WebAssembly. Throws if `instructionSet` is unavailable. */
export function createTiering(
  memory: WebAssembly.Memory,
  { instructionSet = "auto", specialise }: OpenOptions,
): Tiering | undefined {
  if (instructionSet === "wasm") return undefined;
  const { instructionSets, reason } = getNativeSupport();
  if (instructionSet === "auto") {
    const [fastest] = instructionSets;
    return fastest && new Tiering(platform.createNativeTier(fastest, memory), specialise === "always");
  }

  const tier = instructionSets.includes(instructionSet) ? platform.createNativeTier(instructionSet, memory) : undefined;
  const obstacle = tier
    ? tier.activate()
    : (reason ?? `this machine supports ${[...instructionSets, "wasm"].map((name) => `"${name}"`).join(", ")}`);
  if (tier && obstacle === undefined) return new Tiering(tier, true);
  throw new NDRangeError(
    "DEVICE_NOT_FOUND",
    `createContext: instructionSet "${instructionSet}" is unavailable: ${obstacle}`,
  );
}
