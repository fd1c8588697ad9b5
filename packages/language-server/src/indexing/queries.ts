/** Queries over the indices of all units. Nothing here does I/O. */
import type { SymbolKind } from "vscode-languageserver";
import { getBaseName } from "../server/locations.ts";
import {
  decodeReferences,
  getLocationKey,
  type IndexedFile,
  type IndexedReference,
  type UnitIndex,
} from "./unit-index.ts";

export interface SymbolDefinition extends IndexedReference {
  readonly name: string;
  readonly kind: SymbolKind;
}

/**
 * Returns the references to the symbols called `name` that occur at `locationKeys`. Symbols of two units are the same
 * if they share a location in a header, if `-link` joins them, or if both are predefined.
 */
export function findConnectedReferences(
  units: readonly UnitIndex[],
  name: string,
  locationKeys: readonly string[],
): IndexedReference[] {
  const programsByFile = groupProgramsByFile(units);
  const symbols = units.flatMap((unit) =>
    (unit.symbols.get(name) ?? []).map((symbol) => {
      const references = decodeReferences(unit, symbol);
      const programs = symbol.externalName ? programsByFile.get(unit.files[0]?.identity ?? "") : undefined;
      const linkKeys = (programs ?? []).map((program) => `link ${program} ${symbol.externalName}`);
      return {
        references,
        keys: [...references.map(getLocationKey), ...linkKeys, ...(symbol.isPredefined ? ["predefined"] : [])],
      };
    }),
  );
  const symbolsByKey = new Map<string, typeof symbols>();
  for (const symbol of symbols)
    for (const key of symbol.keys) symbolsByKey.getOrInsertComputed(key, () => []).push(symbol);

  const reachedKeys = new Set(locationKeys);
  const reachedSymbols = new Set<(typeof symbols)[number]>();
  for (const key of reachedKeys) {
    for (const symbol of symbolsByKey.get(key) ?? []) {
      if (reachedSymbols.has(symbol)) continue;
      reachedSymbols.add(symbol);
      for (const each of symbol.keys) reachedKeys.add(each);
    }
  }
  const references = [...reachedSymbols].flatMap((symbol) => symbol.references);
  return [...new Map(references.map((each) => [getLocationKey(each), each])).values()].sort(compareLocations);
}

/** Maps a source's identity to the indices of the units whose programs link it with other sources. */
function groupProgramsByFile(units: readonly UnitIndex[]): Map<string, number[]> {
  const programsByFile = new Map<string, number[]>();
  for (const [index, { files, linkedFiles }] of units.entries()) {
    for (const { identity } of linkedFiles.length > 0 ? [...files.slice(0, 1), ...linkedFiles] : [])
      programsByFile.getOrInsertComputed(identity, () => []).push(index);
  }
  return programsByFile;
}

/** The units whose programs contain one of `editedFiles`, or might with other build options. */
export function findAffectedUnits(units: readonly UnitIndex[], editedFiles: readonly IndexedFile[]): UnitIndex[] {
  const edited = new Set(editedFiles.map(({ identity }) => identity));
  const includers = new Set(units.filter(({ files }) => files.some(({ identity }) => edited.has(identity))));
  const mainFiles = new Set([...includers].map(({ files }) => files[0]?.identity));
  const includedNames = new Set([...includers].flatMap(({ files }) => files.map(({ path }) => getBaseName(path))));
  return units.filter(
    (unit) =>
      includers.has(unit) ||
      unit.linkedFiles.some(({ identity }) => mainFiles.has(identity)) ||
      unit.skippedIncludes.some((name) => includedNames.has(name)),
  );
}

/** The definitions whose names contain the characters of `query` in order, ignoring case. */
export function findSymbolDefinitions(units: readonly UnitIndex[], query: string): SymbolDefinition[] {
  const characters = [...query.toLowerCase()];
  const definitions = new Map<string, SymbolDefinition>();
  for (const unit of units) {
    for (const [name, symbols] of unit.symbols) {
      if (!containsSubsequence(name.toLowerCase(), characters)) continue;
      for (const symbol of symbols) {
        for (const reference of decodeReferences(unit, symbol)) {
          if (reference.role === "definition")
            definitions.set(`${name} ${getLocationKey(reference)}`, { ...reference, name, kind: symbol.kind });
        }
      }
    }
  }
  return [...definitions.values()].sort(compareLocations);
}

function containsSubsequence(text: string, characters: readonly string[]): boolean {
  let matchCount = 0;
  for (const character of text) if (character === characters[matchCount]) matchCount++;
  return matchCount === characters.length;
}

function compareLocations(a: IndexedReference, b: IndexedReference): number {
  return a.file.path === b.file.path ? a.offset - b.offset : a.file.path.localeCompare(b.file.path);
}
