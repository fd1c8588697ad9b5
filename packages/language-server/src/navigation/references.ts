import { SourceFile, type Span } from "@ndrange/compiler";
import { isStructOrUnion } from "@ndrange/compiler/editor";
import type { IndexedSource } from "./source/indexed-source.ts";
import { findInclusionAt, findWordAt } from "./source/lookup.ts";
import {
  getNavigationSpan,
  getSymbolIdentity,
  getSymbolType,
  isInFile,
  type SymbolReference,
} from "./source/symbol-references.ts";

export interface ReferenceLocation {
  readonly span: Span;
  readonly role: SymbolReference["role"];
}

/** Deduplicates, since a macro's argument or body occurs once per expansion and a header once per `#include`. */
function toUniqueLocations(references: readonly SymbolReference[]): ReferenceLocation[] {
  const distinct = new Map<string, ReferenceLocation>();
  for (const reference of references) {
    const span = getNavigationSpan(reference);
    const key = `${span.start} ${span.file.name}`;
    if (isInFile(span) && (distinct.get(key)?.role ?? "read") === "read")
      distinct.set(key, { span, role: reference.role });
  }
  return [...distinct.values()];
}

/** Returns one reference for each distinct symbol that the word at `offset` resolves to. */
export function findSymbolsAt(source: IndexedSource, offset: number): SymbolReference[] {
  const references = findWordAt(source, offset)?.references ?? [];
  return [
    ...new Map(references.toReversed().map((reference) => [getSymbolIdentity(reference), reference])).values(),
  ].reverse();
}

/** At a definition, returns the prototype if there is one. */
export function findDefinitions(source: IndexedSource, offset: number): Span[] {
  const inclusion = findInclusionAt(source, offset);
  const symbols = findSymbolsAt(source, offset);
  if (inclusion && symbols.length === 0) return [new SourceFile(inclusion.path, "").createSpan(0, 0)];
  const targets = symbols.flatMap((reference) => {
    const [definition, declaration] = source.getDeclarations(reference);
    return (reference === definition ? declaration : undefined) ?? definition ?? [];
  });
  return toUniqueLocations(targets).map(({ span }) => span);
}

/** The definition of the struct or union that a variable, field or typedef holds or points to. */
export function findTypeDefinitions(source: IndexedSource, offset: number): Span[] {
  const structDeclarations = findSymbolsAt(source, offset).flatMap((reference) => {
    let type = getSymbolType(reference);
    while (type?.kind === "pointer" || type?.kind === "array") type = "pointee" in type ? type.pointee : type.element;
    const isTypeName = (other: SymbolReference): boolean =>
      (other.symbolInfo.kind === "tag" || other.symbolInfo.kind === "typedef") && getSymbolType(other) === type;
    const named = type && isStructOrUnion(type) ? source.references.find(isTypeName) : undefined;
    return named ? source.getDeclarations(named).slice(0, 1) : [];
  });
  return toUniqueLocations(structDeclarations).map(({ span }) => span);
}

export function findReferences(source: IndexedSource, offset: number): ReferenceLocation[] {
  const references = findSymbolsAt(source, offset).flatMap((reference) => [
    reference,
    ...source.getAllReferences(reference),
  ]);
  return toUniqueLocations(references).sort(
    ({ span: a }, { span: b }) => a.file.name.localeCompare(b.file.name) || a.start - b.start,
  );
}
