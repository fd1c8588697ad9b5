import { type CompileResult, type Diagnostic, findNearestName, type Target } from "@ndrange/compiler";
import { getKeywords, listPredefinedMacroNames } from "@ndrange/compiler/editor";

/** Returns the name in an "undeclared identifier" or "unknown type name" error. */
export function getUndeclaredName({ message }: Diagnostic): string | undefined {
  return /^(?:use of undeclared identifier|unknown type name) '([^']+)'/.exec(message)?.[1];
}

/** The checker suggests only declared names. This adds suggestions for misspelled macros and keywords. */
export function addSpellingSuggestions({ diagnostics, preprocessed }: CompileResult, target: Target): Diagnostic[] {
  let known: string[] | undefined;
  return diagnostics.map((diagnostic) => {
    const name = diagnostic.fix ? undefined : getUndeclaredName(diagnostic);
    // For names under four characters, an edit distance of 1 does not indicate a typo.
    if (!name || name.length < 4) return diagnostic;
    known ??= [
      ...preprocessed.macros.map((macro) => macro.name),
      ...listPredefinedMacroNames(target),
      ...getKeywords().keys(),
    ];
    const text = findNearestName(name, known);
    if (!text) return diagnostic;
    const { message, span } = diagnostic;
    return { ...diagnostic, message: `${message}; did you mean '${text}'?`, fix: { span, text } };
  });
}
