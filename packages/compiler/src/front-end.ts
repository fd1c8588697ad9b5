import type { BuildOptions } from "./build-options.ts";
import { checkTranslationUnit } from "./checker/index.ts";
import type { UnlinkedUnit } from "./checker/linker.ts";
import { findBuiltinType } from "./checker/named-types.ts";
import type { CompileOptions } from "./compile.ts";
import { preprocessInLanguage } from "./double-support.ts";
import type { Recorder } from "./editor/recorder.ts";
import { testFeature } from "./feature-tests.ts";
import type { Language } from "./language.ts";
import type { TranslationUnit } from "./parser/ast.ts";
import { parse } from "./parser/parse.ts";
import { createPredefinedMacroLookup } from "./predefined-macros.ts";
import type { Preprocessed } from "./preprocessor/options.ts";
import { preprocess } from "./preprocessor/preprocess.ts";
import type { Diagnostics } from "./source/diagnostics.ts";
import { SourceFile } from "./source/source-file.ts";

/** Preprocesses, parses and checks. */
export function runFrontEnd(
  source: string,
  { target, name = "program.cl", files, resolveInclude, debugInfo }: CompileOptions,
  buildOptions: BuildOptions,
  diagnostics: Diagnostics,
  recorder?: Recorder,
): { preprocessed: Preprocessed; syntax: TranslationUnit; unit: UnlinkedUnit } {
  const { defines, includePaths } = buildOptions;
  const runPreprocessor = (language: Language, sink: Diagnostics, recorder?: Recorder): Preprocessed => {
    const predefined = createPredefinedMacroLookup(target, language);
    const preprocessing = { defines, includePaths, files, readFile: resolveInclude, predefined, testFeature, recorder };
    return preprocess(new SourceFile(name, source), preprocessing, sink);
  };
  const { language, preprocessed } = preprocessInLanguage(target, buildOptions, runPreprocessor, diagnostics, recorder);
  const syntax = parse(
    preprocessed.tokens,
    (word) => findBuiltinType(word, language.version) !== undefined,
    diagnostics,
  );
  return {
    preprocessed,
    syntax,
    unit: checkTranslationUnit(syntax, { target, language, diagnostics, recorder, debugInfo }),
  };
}
