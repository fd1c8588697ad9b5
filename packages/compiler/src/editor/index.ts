/**
 * The front end for editors. `indexSource` is a separate run that resolves each name and recovers from every error, so
 * indexing adds no cost to a build and cannot change its diagnostics.
 */

import { parseBuildOptions } from "../build-options.ts";
import { getLinkName, linkUnits } from "../checker/linker.ts";
import { type CompileOptions, findLinkedFiles } from "../compile.ts";
import { runFrontEnd } from "../front-end.ts";
import { type Language, selectLanguage } from "../language.ts";
import type { TranslationUnit } from "../parser/ast.ts";
import { createPredefinedMacroLookup, listPredefinedMacroNames } from "../predefined-macros.ts";
import { COMPUTED_MACROS, type Macro, MacroTable } from "../preprocessor/macro.ts";
import type { Preprocessed } from "../preprocessor/options.ts";
import { Diagnostics } from "../source/diagnostics.ts";
import type { Target } from "../target.ts";
import type { Inclusion, MemberAccess, NamedCall, Occurrence, SymbolInfo } from "./occurrences.ts";
import { Recorder } from "./recorder.ts";

export type { Signature as CSignature } from "../checker/builtins/patterns.ts";
export { findBuiltinType } from "../checker/named-types.ts";
export { parseSwizzle } from "../checker/swizzles.ts";
export { getVisibleFields, unnamedTag } from "../checker/tags.ts";
export type { FunctionSymbol, ScalarValue, VariableSymbol } from "../checker/typed-tree.ts";
export {
  type Field,
  formatCDeclaration,
  isComplete,
  isStructOrUnion,
  type StructType,
  type VectorType,
  vectorWidths,
} from "../checker/types.ts";
export type { Language } from "../language.ts";
export type * as ast from "../parser/ast.ts";
export { getKeywords } from "../parser/keywords.ts";
export type { Macro } from "../preprocessor/macro.ts";
export { formatTokens, LINE_START, type Token } from "../preprocessor/token.ts";
export { countUpTo } from "../source/source-file.ts";
export type * from "./occurrences.ts";
export { getBuiltinOverloads } from "./overloads.ts";
export * from "./standard-names.ts";

export interface SourceIndex {
  readonly language: Language;
  readonly preprocessed: Preprocessed;
  readonly syntax: TranslationUnit;
  /** Those from the preprocessor in source order, then those from the checker. */
  readonly occurrences: readonly Occurrence[];
  readonly accesses: readonly MemberAccess[];
  readonly calls: readonly NamedCall[];
  readonly inclusions: readonly Inclusion[];
  readonly errorCount: number;
  /** The sources that `-link` adds to the program. They are not indexed. */
  readonly linkedPaths: readonly string[];
  /** The name by which other sources link to a file-scope symbol. Undefined if it has no external linkage. */
  getExternalName(symbolInfo: SymbolInfo): string | undefined;
}

/** Malformed `options` throw `BuildOptionsError`. */
export function indexSource(source: string, settings: CompileOptions): SourceIndex {
  const buildOptions = parseBuildOptions(settings.options);
  const diagnostics = new Diagnostics({ isErrorTolerant: true });
  const recorder = new Recorder();
  const { preprocessed, syntax, unit } = runFrontEnd(source, settings, buildOptions, diagnostics, recorder);
  linkUnits([unit], diagnostics);
  const { occurrences, accesses, calls, inclusions } = recorder;
  const language = selectLanguage(settings.target, buildOptions);
  const linkedFiles = findLinkedFiles(settings, { buildOptions, diagnostics, preprocessed, unit });
  const { linkages } = unit;
  return {
    language,
    preprocessed,
    syntax,
    occurrences,
    accesses,
    calls,
    inclusions,
    errorCount: diagnostics.errorCount,
    linkedPaths: linkedFiles.flatMap(({ name }) => name ?? []),
    getExternalName: (symbol) =>
      (symbol.kind === "function" || symbol.kind === "variable") && linkages.get(symbol.name) !== "internal"
        ? getLinkName(symbol)
        : undefined,
  };
}

/** The predefined macros, before the build options and the source apply. */
export function getStandardMacros(target: Target, language: Language): Map<string, Macro | "computed"> {
  const table = new MacroTable(createPredefinedMacroLookup(target, language), new Diagnostics());
  const macros = new Map<string, Macro | "computed">();
  for (const name of [...listPredefinedMacroNames(target), ...COMPUTED_MACROS]) {
    const macro = table.get(name);
    if (macro) macros.set(name, macro);
  }
  return macros;
}
