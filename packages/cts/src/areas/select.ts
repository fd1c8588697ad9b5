import type { Case } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import { mapLanes, type OperationTable } from "../support/operations/index.ts";
import { formatTypeName, getIntegerType, type ScalarType, scalarTypes } from "../support/types.ts";

export function createSelectCases(): Case[] {
  return casesByType({ area: "select", name: "select" }, scalarTypes, [1, 3], createSelectTable);
}

/** A scalar select tests whether the mask is nonzero, and a vector select tests the top bit of each lane. */
function createSelectTable(type: ScalarType, width: number): OperationTable {
  const expected = mapLanes((a, b, mask) => ((width === 1 ? mask !== 0n : mask < 0) ? b : a));
  const unsigned = formatTypeName(getIntegerType(type.bits, "unsigned"), width);
  const forms = ["select(a, b, c)", `select(a, b, as_${unsigned}(c))`, "c ? b : a"];
  const operations = forms.map((code) => ({ code, result: type, expected }));
  return { operands: [type, type, getIntegerType(type.bits, "signed")], operations };
}
