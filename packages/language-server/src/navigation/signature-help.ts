import { getOutermostSpan, type SourceFile } from "@ndrange/compiler";
import { getBuiltinOverloads, type Overloads, type Token } from "@ndrange/compiler/editor";
import type { SignatureHelp, SignatureInformation } from "vscode-languageserver";
import { getBuiltinNote } from "./describe/builtin-notes.ts";
import {
  formatSignatureParts,
  getBuiltinSignatureParts,
  getFunctionSignatureParts,
  getMacroSignatureParts,
  type SignatureParts,
} from "./describe/declarations.ts";
import { getDocumentation } from "./describe/describe.ts";
import type { IndexedSource } from "./source/indexed-source.ts";
import { findWordAt } from "./source/lookup.ts";
import { isDeclaringReference, type SymbolReference } from "./source/symbol-references.ts";
import { findTokenIndexBefore, getRawTokens } from "./source/text.ts";

/** The compiler's nesting limit. Each level may cost a name lookup. */
const maxBracketDepth = 256;

interface OpenCall {
  readonly name: Token;
  /** Index of the argument at the cursor. */
  readonly argument: number;
}

/**
 * Yields each identifier before a `(` that is open at `offset`, innermost first. It scans tokens, so the call need not
 * parse.
 */
function* findOpenCalls(file: SourceFile, offset: number): Generator<OpenCall> {
  const tokens = getRawTokens(file);
  let depth = 0;
  let argument = 0;
  let openCount = 0;
  for (let index = findTokenIndexBefore(file, offset); index > 0 && openCount < maxBracketDepth; index--) {
    const text = tokens[index]?.text;
    const name = tokens[index - 1];
    if (text === ";") return;
    if (text === ")" || text === "]" || text === "}") depth++;
    else if (text === "," && depth === 0) argument++;
    else if (text !== "(" && text !== "[" && text !== "{") continue;
    else if (depth > 0) depth--;
    else {
      if (text === "(" && name?.kind === "identifier") yield { name, argument };
      openCount++;
      argument = 0;
    }
  }
}

export function getSignatureHelp(source: IndexedSource, offset: number): SignatureHelp | undefined {
  for (const call of findOpenCalls(source.file, offset)) {
    const [reference] = findWordAt(source, call.name.start)?.references ?? [];
    const help =
      reference && !isDeclaringReference(reference) ? createSignatureHelp(source, reference, call) : undefined;
    if (help) return help;
  }
  return undefined;
}

function createSignatureHelp(
  source: IndexedSource,
  reference: SymbolReference,
  { name, argument }: OpenCall,
): SignatureHelp | undefined {
  const { symbolInfo } = reference;
  if (symbolInfo.kind === "macro" && typeof symbolInfo.macro === "object" && symbolInfo.macro.parameters) {
    const signature = createSignatureInformation(
      getMacroSignatureParts(symbolInfo.macro),
      getDocumentation(source.getDeclarations(reference)),
      argument,
    );
    return { signatures: [signature], activeSignature: 0, activeParameter: signature.activeParameter };
  }
  // The word may be a macro that expands to the function name.
  const call = source.index.calls.find(({ span }) =>
    [span, getOutermostSpan(span)].some(({ file, start }) => start === name.start && file === name.file),
  );
  const callee = call?.name ?? name.text;
  const { signatures: overloads, best } = call?.getOverloads(argument) ?? findOverloadsByName(source, reference);
  const signatures = overloads.map((overload) => {
    if (!("kind" in overload))
      return createSignatureInformation(
        getBuiltinSignatureParts(callee, overload),
        getBuiltinNote(callee)?.description,
        argument,
      );
    const declarations = source.getDeclarations({ ...reference, symbolInfo: overload });
    return createSignatureInformation(
      getFunctionSignatureParts(overload, declarations[0]?.syntax),
      getDocumentation(declarations),
      argument,
    );
  });
  const active = signatures[best];
  return active && { signatures, activeSignature: best, activeParameter: active.activeParameter };
}

function findOverloadsByName({ index }: IndexedSource, { name, symbolInfo }: SymbolReference): Overloads {
  if (symbolInfo.kind === "function") return { signatures: [symbolInfo], best: 0 };
  return { signatures: symbolInfo.kind === "builtin" ? getBuiltinOverloads(name, index.language) : [], best: 0 };
}

function createSignatureInformation(
  header: SignatureParts,
  documentation: string | undefined,
  argument: number,
): SignatureInformation {
  const { head, parameters } = header;
  let start = head.length + 1;
  return {
    label: formatSignatureParts(header),
    documentation: documentation && { kind: "markdown", value: documentation },
    parameters: parameters.map(({ length }) => {
      const label: [number, number] = [start, start + length];
      start += length + ", ".length;
      return { label };
    }),
    activeParameter: parameters.at(-1)?.endsWith("...") ? Math.min(argument, parameters.length - 1) : argument,
  };
}
