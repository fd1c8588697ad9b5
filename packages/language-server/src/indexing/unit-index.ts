/** The file-scope symbols of one translation unit, in a compact form that a worker thread can send. */
import { at } from "@ndrange/compiler";
import { type Range, SymbolKind } from "vscode-languageserver";
import type { IndexedSource } from "../navigation/source/indexed-source.ts";
import {
  getNavigationSpan,
  getSymbolIdentity,
  isDeclaringReference,
  isInFile,
  type NavigationSymbol,
  type SymbolReference,
} from "../navigation/source/symbol-references.ts";
import { parseIncludedNames } from "../server/includers.ts";
import { getBaseName, toLspRange } from "../server/locations.ts";

export interface IndexedFile {
  readonly path: string;
  /** From `Host.getFileIdentity`. */
  readonly identity: string;
}

export interface UnitSymbol {
  readonly kind: SymbolKind;
  readonly externalName: string | undefined;
  /** A built-in function, or a macro from the compiler or the build options. */
  readonly isPredefined: boolean;
  /** The symbol's range in `UnitIndex.references`. */
  readonly start: number;
  readonly end: number;
}

export interface UnitIndex {
  /** The main file, then its headers. */
  readonly files: readonly IndexedFile[];
  readonly linkedFiles: readonly IndexedFile[];
  /** The base names in `#include` directives that are inactive or that name a missing file. */
  readonly skippedIncludes: readonly string[];
  readonly symbols: ReadonlyMap<string, readonly UnitSymbol[]>;
  /** `fieldCount` integers for each reference. See `decodeReferences`. */
  readonly references: Uint32Array;
}

export interface IndexedReference {
  readonly file: IndexedFile;
  readonly offset: number;
  readonly range: Range;
  readonly role: SymbolReference["role"];
}

const roles = ["definition", "declaration", "read", "write", "undefinition"] as const;
const fieldCount = 7;

/** False for a symbol that only one function or macro can refer to. */
export function isFileScopeSymbol(source: IndexedSource, reference: SymbolReference): boolean {
  const { kind } = reference.symbolInfo;
  if (kind === "macro-parameter" || kind === "swizzle") return false;
  return (
    kind === "function" || !source.getAllReferences(reference).some((each) => isDeclaringReference(each) && each.scope)
  );
}

/** With `onlyName`, indexes only the symbols of that name. */
export function createUnitIndex(
  source: IndexedSource,
  getIdentity: (path: string) => string,
  onlyName?: string,
): UnitIndex {
  const { preprocessed, linkedPaths, getExternalName } = source.index;
  const texts = new Map(preprocessed.files.map(({ name, text }) => [name, text]));
  const fileIndices = new Map([...texts.keys()].map((path, index) => [path, index]));
  const symbols = new Map<string, UnitSymbol[]>();
  const fields: number[] = [];
  const selected = source.references.filter(({ name }) => onlyName === undefined || name === onlyName);
  for (const references of Map.groupBy(selected, getSymbolIdentity).values()) {
    const first = at(references, 0);
    const { name, symbolInfo } = first;
    if (!isFileScopeSymbol(source, first)) continue;
    const start = fields.length;
    const encodedKeys = new Set<string>();
    for (const reference of references) {
      const span = getNavigationSpan(reference);
      const fileIndex = fileIndices.get(span.file.name);
      const key = `${fileIndex} ${span.start} ${reference.role}`;
      if (fileIndex === undefined || encodedKeys.has(key)) continue;
      encodedKeys.add(key);
      const { start: from, end: to } = toLspRange(span);
      fields.push(
        fileIndex,
        span.start,
        roles.indexOf(reference.role),
        from.line,
        from.character,
        to.line,
        to.character,
      );
    }
    symbols
      .getOrInsertComputed(name, () => [])
      .push({
        kind: getSymbolKind(symbolInfo),
        externalName: symbolInfo.kind === "macro-parameter" ? undefined : getExternalName(symbolInfo),
        isPredefined: !references.some((each) => isDeclaringReference(each) && isInFile(each.span)),
        start,
        end: fields.length,
      });
  }
  const createFile = (path: string): IndexedFile => ({ path, identity: getIdentity(path) });
  const includedNames = new Set([...texts.keys()].map(getBaseName));
  return {
    files: [...texts.keys()].map(createFile),
    linkedFiles: linkedPaths.map(createFile),
    skippedIncludes: [...texts.values()].flatMap(parseIncludedNames).filter((name) => !includedNames.has(name)),
    symbols,
    references: Uint32Array.from(fields),
  };
}

export function decodeReferences({ files, references }: UnitIndex, { start, end }: UnitSymbol): IndexedReference[] {
  const decoded: IndexedReference[] = [];
  for (let index = start; index < end; index += fieldCount) {
    const getField = (field: number): number => references[index + field] ?? 0;
    decoded.push({
      file: at(files, getField(0)),
      offset: getField(1),
      role: at(roles, getField(2)),
      range: {
        start: { line: getField(3), character: getField(4) },
        end: { line: getField(5), character: getField(6) },
      },
    });
  }
  return decoded;
}

/** A key that is equal for one location in every unit that includes its file. */
export function getLocationKey({ file, offset }: Pick<IndexedReference, "file" | "offset">): string {
  return `${offset} ${file.identity}`;
}

function getSymbolKind(symbolInfo: NavigationSymbol): SymbolKind {
  switch (symbolInfo.kind) {
    case "function":
      return SymbolKind.Function;
    case "typedef":
      return SymbolKind.Class;
    case "tag":
      return symbolInfo.tag.keyword === "enum" ? SymbolKind.Enum : SymbolKind.Struct;
    case "enumerator":
      return SymbolKind.EnumMember;
    case "field":
      return SymbolKind.Field;
    case "variable":
      return symbolInfo.space === "constant" ? SymbolKind.Constant : SymbolKind.Variable;
    default:
      return SymbolKind.Constant;
  }
}
