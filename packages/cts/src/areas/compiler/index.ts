import type { Case } from "../../case.ts";
import { createDiagnosticCases } from "./diagnostics.ts";
import { createDialectCases } from "./dialect.ts";
import { createLinkingCases } from "./linking.ts";
import { createOptionCases } from "./options.ts";
import { createPackingCases } from "./packing.ts";

export function createCompilerCases(): Case[] {
  return [
    ...createOptionCases(),
    ...createPackingCases(),
    ...createDialectCases(),
    ...createLinkingCases(),
    ...createDiagnosticCases(),
  ];
}
