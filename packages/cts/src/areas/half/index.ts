import type { Case } from "../../case.ts";
import { createArithmeticCases } from "./arithmetic.ts";
import { createStorageCases } from "./storage.ts";
import { createValueCases } from "./values.ts";

export function createHalfCases(): Case[] {
  return [...createStorageCases(), ...createArithmeticCases(), ...createValueCases()];
}
