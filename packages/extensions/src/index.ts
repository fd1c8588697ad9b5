import type { Extension } from "@ndrange/core";
import { bufferPropertyExtensions } from "./buffer-properties.ts";
import { commandBufferExtensions } from "./command-buffer.ts";
import { onChipMemoryExtension } from "./on-chip-memory.ts";
import { rawArgumentExtension } from "./raw-argument.ts";

export { bufferLocation, memoryChannel } from "./buffer-properties.ts";
export type { ArgumentChanges, CommandBuffer, CommandBufferState, RecordedLaunch } from "./command-buffer.ts";
export { createCommandBuffer } from "./command-buffer.ts";
export { type OnChipPolicy, onChipMemory } from "./on-chip-memory.ts";
export { type RawArgument, rawArg } from "./raw-argument.ts";

/** For `registerExtension`. Importing `ndrange` registers them. */
export const standardExtensions: readonly Extension[] = [
  ...bufferPropertyExtensions,
  onChipMemoryExtension,
  rawArgumentExtension,
  ...commandBufferExtensions,
];
