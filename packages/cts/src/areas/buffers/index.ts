import type { Case } from "../../case.ts";
import { createMapCases } from "./maps.ts";
import { createRectCases } from "./rects.ts";
import { createRuleCases } from "./rules.ts";
import { createStrayStoreCases } from "./stray-stores.ts";
import { createSubBufferOffsetCases } from "./sub-buffer-offsets.ts";

export function createBufferCases(): Case[] {
  return [
    ...createRectCases(),
    ...createMapCases(),
    ...createRuleCases(),
    ...createSubBufferOffsetCases(),
    ...createStrayStoreCases(),
  ];
}
