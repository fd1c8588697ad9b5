/** Checks a rename. Each affected program is recompiled, and must be unchanged apart from the name. */

import { at, compile, isReservedName, type Span } from "@ndrange/compiler";
import { getBuiltinOverloads, type Token } from "@ndrange/compiler/editor";
import { getLocationKey, type IndexedReference, isFileScopeSymbol } from "../indexing/unit-index.ts";
import { isError } from "../server/analysis.ts";
import { findSymbolsAt } from "./references.ts";
import type { IndexedSource } from "./source/indexed-source.ts";
import { findWordAt } from "./source/lookup.ts";
import {
  getMacroExtent,
  getSymbolIdentity,
  isInFile,
  isSpelledOut,
  type SymbolReference,
} from "./source/symbol-references.ts";
import { findResolvedSpans, findUnresolvedTokens } from "./unresolved-tokens.ts";

/** The message is shown to the user. */
export class RenameError extends Error {}

export function throwRenameError(name: string, reason: string): never {
  throw new RenameError(`Cannot rename '${name}': ${reason}.`);
}

/** Names the file too, unless it is the document of `origin`. */
function formatLine(span: Span, origin: IndexedSource): string {
  const line = `line ${span.file.getPosition(span.start).line}`;
  return origin.containsSpan(span) ? line : `${line} of ${span.file.name}`;
}

/** Returns the token at `offset`. Throws `RenameError` if it cannot be renamed. */
export function getRenameTarget(source: IndexedSource, offset: number): Token {
  const token = findWordAt(source, offset)?.token;
  if (!token) throw new RenameError("There is no name to rename here.");
  const [target, other] = findSymbolsAt(source, offset);
  const conflict = other
    ? "it means something else at each use of its macro"
    : findRenameConflict(source, target, source);
  if (conflict) throwRenameError(token.text, conflict);
  return token;
}

function findRenameConflict(
  source: IndexedSource,
  target: SymbolReference | undefined,
  origin: IndexedSource,
): string | undefined {
  if (!target || source.getDeclarations(target).length === 0)
    return `${source === origin ? "this program" : source.settings.name} does not declare it`;
  const { symbolInfo } = target;
  const references = source.getAllReferences(target);
  if (symbolInfo.kind === "function" && symbolInfo.isKernel)
    return "host code and launch files call a kernel by its name";
  if (!references.every(isSpelledOut)) return "a macro puts the name together with '##'";
  if (!references.every(({ span }) => isInFile(span))) return "the build options name it";
  const tested = references.find((reference) => reference.symbolInfo.kind === "macro" && !reference.symbolInfo.macro);
  return tested?.role === "read" ? `${formatLine(tested.span, origin)} lets the build options define it` : undefined;
}

/** Checks a rename one unit at a time, so that only two indices are in memory. Its methods throw `RenameError`. */
export class RenameVerifier {
  readonly #origin: IndexedSource;
  readonly #target: SymbolReference;
  readonly #newName: string;
  readonly #getIdentity: (path: string) => string;
  /** The offsets of the names to replace, by file identity. */
  readonly #offsets = new Map<string, Set<number>>();
  /** The reason to refuse for each unresolved token, by location key. */
  readonly #unresolved = new Map<string, string>();
  readonly #resolvedKeys = new Set<string>();
  readonly #linkedPrograms = new Set<string>();

  /** `references` are the names to replace, for the symbol at `offset` in `origin`. */
  constructor(
    origin: IndexedSource,
    offset: number,
    newName: string,
    references: readonly Pick<IndexedReference, "file" | "offset">[],
    getIdentity: (path: string) => string,
  ) {
    getRenameTarget(origin, offset);
    this.#origin = origin;
    this.#target = at(findSymbolsAt(origin, offset), 0);
    this.#newName = newName;
    this.#getIdentity = getIdentity;
    for (const each of references)
      this.#offsets.getOrInsertComputed(each.file.identity, () => new Set()).add(each.offset);
    if (!/^[A-Za-z_]\w*$/.test(newName)) this.#refuse(`'${newName}' is not an identifier`);
  }

  verifyUnit(source: IndexedSource): void {
    const { name, symbolInfo } = this.#target;
    const newName = this.#newName;
    const { language, errorCount } = source.index;
    if (isReservedName(newName, language.version)) this.#refuse(`'${newName}' is reserved`);
    if (symbolInfo.kind === "function" && getBuiltinOverloads(newName, language).length > 0)
      this.#refuse(`'${newName}' is a built-in function`);

    const edited = source.references.filter(
      (each) => each.name === name && this.#offsets.get(this.#getIdentity(each.span.file.name))?.has(each.span.start),
    );
    for (const [target] of Map.groupBy(edited, getSymbolIdentity).values()) {
      const conflict = findRenameConflict(source, target, this.#origin);
      if (conflict) this.#refuse(conflict);
    }
    this.#collectUnresolvedTokens(source);

    const renamed = source.transformTexts((path, text) => this.#replaceNames(path, text));
    const suffix = source === this.#origin ? "" : ` in ${source.settings.name}`;
    if (!hasSameTokens(source, renamed, name, newName)) this.#refuse(`a macro would expand differently${suffix}`);
    if (renamed.index.errorCount > errorCount || !hasSameBindings(source, renamed))
      this.#refuse(`it would clash with another '${newName}'${suffix}`);
    if (this.#addsLinkErrors(source, renamed))
      this.#refuse(`the sources of ${source.settings.name} would no longer link`);
  }

  /** Must be called last, since a branch that is inactive in one unit may be active in another. */
  checkUnresolvedTokens(): void {
    for (const [key, reason] of this.#unresolved) if (!this.#resolvedKeys.has(key)) this.#refuse(reason);
  }

  #collectUnresolvedTokens(source: IndexedSource): void {
    const origin = this.#origin;
    const { name, symbolInfo } = this.#target;
    const hasFileScope = isFileScopeSymbol(origin, this.#target);
    if (!hasFileScope && source !== origin) return;
    const localScope =
      symbolInfo.kind === "macro-parameter"
        ? getMacroExtent(symbolInfo.macro)
        : origin.getDeclarations(this.#target)[0]?.scope;
    const getKey = ({ file: { name: path }, start }: Span): string =>
      getLocationKey({ file: { path, identity: this.#getIdentity(path) }, offset: start });
    for (const text of [name, this.#newName]) {
      for (const span of findResolvedSpans(source, text)) this.#resolvedKeys.add(getKey(span));
      for (const token of findUnresolvedTokens(source, text, symbolInfo.kind, hasFileScope ? undefined : localScope)) {
        const line = formatLine(token, origin);
        const reason =
          text === name
            ? `the compiler does not reach ${line}, so the '${name}' there may be another`
            : `it may clash with the '${text}' on ${line}`;
        this.#unresolved.set(getKey(token), reason);
      }
    }
  }

  #replaceNames(path: string, text: string): string {
    const offsets = [...(this.#offsets.get(this.#getIdentity(path)) ?? [])].sort((a, b) => a - b);
    // Offsets do not count a byte order mark.
    const body = text.replace(/^\ufeff/, "");
    const starts = [0, ...offsets.map((offset) => offset + this.#target.name.length)];
    return starts.map((start, index) => body.slice(start, offsets[index])).join(this.#newName);
  }

  /** Units that share a `-link` list form one program, which is linked once. */
  #addsLinkErrors(before: IndexedSource, after: IndexedSource): boolean {
    const { linkedPaths } = before.index;
    const key = JSON.stringify([[before.settings.name, ...linkedPaths].sort(), before.settings.options]);
    if (linkedPaths.length === 0 || this.#linkedPrograms.has(key)) return false;
    this.#linkedPrograms.add(key);
    const countErrors = ({ mainText, settings }: IndexedSource): number =>
      compile(mainText, settings).diagnostics.filter(isError).length;
    return countErrors(after) > countErrors(before);
  }

  #refuse(reason: string): never {
    throwRenameError(this.#target.name, reason);
  }
}

function hasSameTokens(before: IndexedSource, after: IndexedSource, name: string, newName: string): boolean {
  const [a, b] = [before.index.preprocessed.tokens, after.index.preprocessed.tokens];
  const matchesToken = ({ text }: Token, i: number): boolean =>
    b[i]?.text === text || (text === name && b[i]?.text === newName);
  return a.length === b.length && a.every(matchesToken);
}

/** True if the references in `before` and `after` are partitioned into symbols identically. */
function hasSameBindings(before: IndexedSource, after: IndexedSource): boolean {
  const computeBindingKey = ({ references }: IndexedSource): string => {
    const numbers = new Map<unknown, number>();
    const getSymbolNumber = (identity: unknown): number => numbers.getOrInsert(identity, numbers.size);
    return references.map((reference) => getSymbolNumber(getSymbolIdentity(reference))).join();
  };
  return computeBindingKey(before) === computeBindingKey(after);
}
