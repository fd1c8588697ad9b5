import { type CompileOptions, SourceFile, type Span } from "@ndrange/compiler";
import { getStandardMacros, indexSource, type Macro, type SourceIndex } from "@ndrange/compiler/editor";
import {
  collectMacroReferences,
  getSymbolIdentity,
  isDeclaringReference,
  isSpelledOut,
  type NavigationSymbol,
  type SymbolReference,
} from "./symbol-references.ts";

/** The symbol index of one version of a document. Offsets are relative to `file`. */
export class IndexedSource {
  readonly settings: CompileOptions;
  readonly index: SourceIndex;
  /** The main file, or the first inclusion of a header. */
  readonly file: SourceFile;
  readonly references: readonly SymbolReference[];
  readonly mainText: string;
  #byOffset: Map<number, SymbolReference[]> | undefined;
  #byIdentity: Map<NavigationSymbol | string, SymbolReference[]> | undefined;
  #standardMacros: ReadonlyMap<string, Macro | "computed"> | undefined;

  /** `header` is the path of the document, where that is not the main file. */
  constructor(text: string, settings: CompileOptions, header?: string) {
    this.mainText = text;
    this.settings = settings;
    this.index = indexSource(text, settings);
    const { files } = this.index.preprocessed;
    this.file = files.find(({ name }) => name === header) ?? files[0] ?? new SourceFile("", "");
    this.references = [...this.index.occurrences, ...collectMacroReferences(this.index, this.file)];
  }

  get standardMacros(): ReadonlyMap<string, Macro | "computed"> {
    this.#standardMacros ??= getStandardMacros(this.settings.target, this.index.language);
    return this.#standardMacros;
  }

  /** True if the span is in the document, which may be included more than once. */
  containsSpan({ file }: Span): boolean {
    return file.name === this.file.name;
  }

  /** Indexes the same program with `transform` applied to the text of each file. */
  transformTexts(transform: (path: string, text: string) => string): IndexedSource {
    const { mainText, settings } = this;
    const files = Object.entries(settings.files ?? {}).map(([path, text]) => [path, transform(path, text)]);
    const resolveInclude = (path: string): string | undefined => {
      const text = settings.resolveInclude?.(path);
      return text && transform(path, text);
    };
    const transformed = { ...settings, files: Object.fromEntries(files), resolveInclude };
    return new IndexedSource(transform(settings.name ?? "", mainText), transformed, this.file.name);
  }

  /**
   * The references for the word that starts at `offset`. A word in a macro may resolve differently in each expansion.
   */
  getReferencesAt(offset: number): readonly SymbolReference[] {
    this.#byOffset ??= Map.groupBy(this.references, ({ span }) => (this.containsSpan(span) ? span.start : -1));
    const all = this.#byOffset.get(offset) ?? [];
    const spelledOut = all.filter(isSpelledOut);
    return spelledOut.length > 0 ? spelledOut : all;
  }

  /** All references to the same symbol as `reference`. */
  getAllReferences(reference: SymbolReference): readonly SymbolReference[] {
    this.#byIdentity ??= Map.groupBy(this.references, getSymbolIdentity);
    return this.#byIdentity.get(getSymbolIdentity(reference)) ?? [];
  }

  /** The definition, then the other declarations. */
  getDeclarations(reference: SymbolReference): SymbolReference[] {
    const { symbolInfo } = reference;
    const all = this.getAllReferences(reference).filter(isDeclaringReference);
    if (symbolInfo.kind === "macro" && symbolInfo.macro) {
      return all.filter((other) => other.symbolInfo.kind === "macro" && other.symbolInfo.macro === symbolInfo.macro);
    }
    return all.sort((a, b) => Number(b.role === "definition") - Number(a.role === "definition"));
  }
}
