import type { Case } from "../../case.ts";
import { createKernelCases } from "./kernels.ts";
import { createRuleCases } from "./rules/index.ts";
import { createTransferCases } from "./transfers.ts";

export function createImageCases(): Case[] {
  return [...createTransferCases(), ...createKernelCases(), ...createRuleCases()];
}
