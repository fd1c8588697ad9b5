import type { Case } from "../../case.ts";
import { createBufferPropertyCases } from "./buffer-properties.ts";
import { createCommandBufferCases } from "./command-buffers.ts";
import { createOnChipCases } from "./on-chip-memory.ts";
import { createRawArgumentCases } from "./raw-arguments.ts";

export function createExtensionCases(): Case[] {
  return [
    ...createBufferPropertyCases(),
    ...createOnChipCases(),
    ...createRawArgumentCases(),
    ...createCommandBufferCases(),
  ];
}
