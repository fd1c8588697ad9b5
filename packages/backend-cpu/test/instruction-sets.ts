import { getDevices, registerAdapter } from "@ndrange/core";
import { cpuAdapter } from "../src/index.ts";

registerAdapter(cpuAdapter);

/** Those that this machine has, the fastest first. */
export const instructionSets = (await getDevices()).find(({ id }) => id === "cpu").instructionSets.available;
export const nativeInstructionSets = instructionSets.filter((name) => name !== "wasm");
