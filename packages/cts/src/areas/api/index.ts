import type { Case } from "../../case.ts";
import { createKernelQueryCases } from "./kernel-queries.ts";
import { createLaunchRuleCases } from "./launch-rules.ts";
import { createLocalMemoryCases } from "./local-memory.ts";

export function createApiCases(): Case[] {
  return [...createLaunchRuleCases(), ...createKernelQueryCases(), ...createLocalMemoryCases()];
}
