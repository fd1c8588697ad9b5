/** The requests whose answers span the workspace. */
import type { Span } from "@ndrange/compiler";
import { type CancellationToken, type Location, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { findDefinitions, findReferences, findSymbolsAt } from "../navigation/references.ts";
import { getRenameTarget, RenameVerifier, throwRenameError } from "../navigation/rename.ts";
import type { IndexedSource } from "../navigation/source/indexed-source.ts";
import { isDeclaringReference } from "../navigation/source/symbol-references.ts";
import type { Host } from "../server/host.ts";
import { isHeader } from "../server/includers.ts";
import { toLspRange } from "../server/locations.ts";
import { yieldToEventLoop } from "../server/scheduler.ts";
import type { Workspace } from "../server/workspace.ts";
import { findAffectedUnits, findConnectedReferences } from "./queries.ts";
import { createUnitIndex, getLocationKey, type IndexedReference, isFileScopeSymbol } from "./unit-index.ts";
import type { WorkspaceIndex } from "./workspace-index.ts";

export class ProjectNavigation {
  readonly #workspace: Workspace;
  readonly #index: WorkspaceIndex;
  readonly #host: Host;

  constructor(workspace: Workspace, index: WorkspaceIndex, host: Host) {
    this.#workspace = workspace;
    this.#index = index;
    this.#host = host;
  }

  async findReferences(source: IndexedSource, offset: number, withDeclarations: boolean): Promise<Location[]> {
    const references = await this.#collectReferences(source, offset);
    return this.toLocations(references.filter((each) => withDeclarations || !isDeclaringReference(each)));
  }

  /** Consults the index only for a symbol that the unit declares and a linked source may define. */
  async findDefinitions(source: IndexedSource, offset: number): Promise<Location[]> {
    const isExternal = findSymbolsAt(source, offset).some(
      (each) => source.getDeclarations(each)[0]?.role === "declaration",
    );
    const references = isExternal ? await this.#collectReferences(source, offset) : [];
    const definitions = references.filter(({ role }) => role === "definition");
    if (definitions.length > 0) return this.toLocations(definitions);
    return findDefinitions(source, offset).flatMap((span) => this.#workspace.getLocation(span) ?? []);
  }

  /** Returns the name at `offset`. Throws `RenameError` if this unit alone shows that it cannot be renamed. */
  prepareRename(source: IndexedSource, offset: number): Span {
    const token = getRenameTarget(source, offset);
    this.#checkCoverage(source, offset, this.#getUnitReferences(source, offset));
    return token;
  }

  /** Returns the ranges to replace, after compiling each program that they affect with and without the change. */
  async rename(source: IndexedSource, offset: number, newName: string, token: CancellationToken): Promise<Location[]> {
    const { text: name } = getRenameTarget(source, offset);
    await this.#index.update();
    const references = await this.#collectReferences(source, offset);
    this.#checkCoverage(source, offset, references);
    if (newName === name) return this.toLocations(references);
    const failedPath = this.#index.failedPaths.find((path) => this.#workspace.getText(path)?.includes(name));
    if (failedPath && hasFileScope(source, offset)) throwRenameError(name, `${failedPath} could not be indexed`);

    const affected = findAffectedUnits(
      this.#index.units,
      references.map(({ file }) => file),
    );
    const paths = affected.flatMap(({ files }) => files[0]?.path ?? []);
    const verifier = new RenameVerifier(source, offset, newName, references, this.#createIdentityLookup());
    try {
      verifier.verifyUnit(source);
      for (const path of paths.filter((each) => each !== source.settings.name)) {
        await yieldToEventLoop();
        if (token.isCancellationRequested)
          throw new ResponseError(LSPErrorCodes.RequestCancelled, "The rename was cancelled.");
        verifier.verifyUnit(this.#index.loadSource(path));
      }
      verifier.checkUnresolvedTokens();
    } finally {
      this.#checkUnchanged(source, paths);
    }
    return this.toLocations(references);
  }

  toLocations(references: readonly IndexedReference[]): Location[] {
    const uris = new Map<string, string | undefined>();
    return references.flatMap(({ file, range }) => {
      const uri = uris.getOrInsertComputed(file.path, (name) => this.#workspace.getUri({ name }));
      return uri ? { uri, range } : [];
    });
  }

  async #collectReferences(source: IndexedSource, offset: number): Promise<IndexedReference[]> {
    const unitReferences = this.#getUnitReferences(source, offset);
    const name = findSymbolsAt(source, offset)[0]?.name;
    if (name === undefined || !hasFileScope(source, offset)) return unitReferences;
    const mainPath = source.settings.name;
    await this.#index.update(mainPath);
    const otherUnits = this.#index.units.filter(({ files }) => files[0]?.path !== mainPath);
    const units = [createUnitIndex(source, this.#createIdentityLookup(), name), ...otherUnits];
    const references = findConnectedReferences(units, name, unitReferences.map(getLocationKey));
    const keys = new Set(references.map(getLocationKey));
    return [...references, ...unitReferences.filter((each) => !keys.has(getLocationKey(each)))];
  }

  #getUnitReferences(source: IndexedSource, offset: number): IndexedReference[] {
    const getIdentity = this.#createIdentityLookup();
    return findReferences(source, offset).map(({ span, role }) => ({
      file: { path: span.file.name, identity: getIdentity(span.file.name) },
      offset: span.start,
      range: toLspRange(span),
      role,
    }));
  }

  #createIdentityLookup(): (path: string) => string {
    const identities = new Map<string, string>();
    return (path) => identities.getOrInsertComputed(path, () => this.#host.getFileIdentity(path));
  }

  /** Refuses to edit a file whose includers are unknown. */
  #checkCoverage(source: IndexedSource, offset: number, references: readonly IndexedReference[]): void {
    const { name: documentPath, includedFrom } = source.file;
    const isPrivate = !hasFileScope(source, offset) || !(isHeader(documentPath) || includedFrom);
    for (const path of new Set(references.map(({ file }) => file.path))) {
      if (this.#index.coversPath(path) || (isPrivate && path === documentPath)) continue;
      const { text: name } = getRenameTarget(source, offset);
      throwRenameError(name, `it appears in ${path}, which is outside the workspace, so other programs may share it`);
    }
  }

  #checkUnchanged({ index }: IndexedSource, paths: readonly string[]): void {
    const hashes = new Map<string, string>();
    const isUnchanged =
      paths.every((path) => this.#index.isCurrent(path, hashes)) &&
      index.preprocessed.files.every(
        ({ name, text }) => this.#workspace.getText(name)?.replace(/^\ufeff/, "") === text,
      );
    if (!isUnchanged) throw new ResponseError(LSPErrorCodes.ContentModified, "A file changed during the rename.");
  }
}

function hasFileScope(source: IndexedSource, offset: number): boolean {
  return findSymbolsAt(source, offset).some((reference) => isFileScopeSymbol(source, reference));
}
