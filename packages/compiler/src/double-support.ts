/** On a device with `double` in software, a program has it only if it names it. Any other keeps `float` literals. */
import type { BuildOptions } from "./build-options.ts";
import type { Recorder } from "./editor/recorder.ts";
import { type Language, selectLanguage } from "./language.ts";
import type { Preprocessed } from "./preprocessor/options.ts";
import type { Token } from "./preprocessor/token.ts";
import { Diagnostics } from "./source/diagnostics.ts";
import type { Target } from "./target.ts";

const doubleNamePattern =
  /^(?:(?:as_|atomic_|convert_)?double(?:[2348]|16)?(?:_rt[enpz])?|DBL_(?:DIG|MANT_DIG|RADIX|EPSILON|(?:MAX|MIN)(?:_EXP|_10_EXP)?))$/;

/** Whether preprocessed `tokens` contain a `double` type, a conversion to one, or one of its limits. */
function namesDouble(tokens: readonly Token[]): boolean {
  return tokens.some(({ kind, text }) => kind === "identifier" && text.length > 5 && doubleNamePattern.test(text));
}

/**
 * Selects a program's language and preprocesses it. The macros depend on the language, so a trial run may come first.
 */
export function preprocessInLanguage(
  target: Target,
  options: BuildOptions,
  runPreprocessor: (language: Language, diagnostics: Diagnostics, recorder?: Recorder) => Preprocessed,
  diagnostics: Diagnostics,
  recorder?: Recorder,
): { language: Language; preprocessed: Preprocessed } {
  let language = selectLanguage(target, options, false);
  if (target.softwareFloats && !language.hasDouble) {
    const trialDiagnostics = new Diagnostics({ isErrorTolerant: diagnostics.isErrorTolerant });
    const trial = runPreprocessor(language, trialDiagnostics);
    if (namesDouble(trial.tokens)) language = selectLanguage(target, options, true);
    else if (!recorder && trialDiagnostics.list.length === 0) return { language, preprocessed: trial };
  }
  return { language, preprocessed: runPreprocessor(language, diagnostics, recorder) };
}
