/** The signatures of the standard built-ins, expanded when a name is first called. */
import { createArithmeticRows } from "./arithmetic.ts";
import { createExecutionRows } from "./execution.ts";
import { parseFamilyName } from "./families.ts";
import { createImageRows } from "./images.ts";
import { expandFamily, type Family, type Row, type Signature } from "./patterns.ts";
import { createSubGroupRows } from "./sub-groups.ts";

let familiesByName: Map<string, readonly Family[]> | undefined;
let imageFamiliesByName: Map<string, readonly Family[]> | undefined;
const expanded = new Map<string, readonly Signature[]>();

function indexRowsByName(rows: readonly Row[]): Map<string, readonly Family[]> {
  const map = new Map<string, readonly Family[]>();
  for (const row of rows) {
    const families = row.slice(1) as Family[];
    for (const name of row[0].split(" ")) map.set(name, families);
  }
  return map;
}

function getFamilyTable(forImages: boolean): Map<string, readonly Family[]> {
  if (forImages) {
    imageFamiliesByName ??= indexRowsByName(createImageRows());
    return imageFamiliesByName;
  }
  familiesByName ??= indexRowsByName([...createArithmeticRows(), ...createExecutionRows(), ...createSubGroupRows()]);
  return familiesByName;
}

/** Returns undefined if `name` is not a built-in. Scalar forms such as `min(T, S)` at width 1 may appear twice. */
export function getBuiltinSignatures(name: string): readonly Signature[] | undefined {
  let signatures = expanded.get(name);
  if (signatures) return signatures;
  const family = parseFamilyName(name);
  signatures = family ? expandFamily(family) : getFamilyTable(name.includes("_image")).get(name)?.flatMap(expandFamily);
  if (signatures) expanded.set(name, signatures);
  return signatures;
}

/** Every built-in's name, except those of conversions, `as_type`, and vector loads and stores. */
export function listBuiltinNames(): string[] {
  return [...getFamilyTable(false).keys(), ...getFamilyTable(true).keys()];
}
