import { type CType, formatTypeName, getOutermostSpan } from "@ndrange/compiler";
import {
  getVisibleFields,
  isStructOrUnion,
  parseSwizzle,
  type Token,
  type VectorType,
  vectorWidths,
} from "@ndrange/compiler/editor";
import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import type { IndexedSource } from "../source/indexed-source.ts";
import { findWordAt, isMemberOperator } from "../source/lookup.ts";
import { getSymbolType } from "../source/symbol-references.ts";
import { getRawTokens } from "../source/text.ts";

/** The struct, union or vector type accessed by the `.` or `->` at token `index`. */
export function getAccessedType(source: IndexedSource, index: number): CType | undefined {
  const { file } = source;
  const tokens = getRawTokens(file);
  const operator = tokens[index] as Token;
  // If the member name is missing, the parser may have consumed the first word of the next line as the name.
  const next = tokens[index + 1]?.start ?? operator.end;
  const access = source.index.accesses.find(({ span }) =>
    [span, getOutermostSpan(span)].some(
      (name) => name.file === file && operator.end <= name.start && name.start <= next,
    ),
  );
  const type = access?.type ?? getIdentifierType(source, tokens[index - 1], tokens[index - 2]);
  if (operator.text === ".") return type;
  return type?.kind === "pointer" ? type.pointee : type?.kind === "array" ? type.element : undefined;
}

/** Fallback for unchecked code: resolves a plain variable by name. */
function getIdentifierType(
  source: IndexedSource,
  word: Token | undefined,
  before: Token | undefined,
): CType | undefined {
  if (word?.kind !== "identifier" || isMemberOperator(before?.text)) return undefined;
  const [reference] = findWordAt(source, word.start)?.references ?? [];
  return reference?.symbolInfo.kind === "variable" ? getSymbolType(reference) : undefined;
}

/** Returns the members in declaration order. `prefix` is the typed part of the name. */
export function getMemberItems(type: CType | undefined, prefix: string): CompletionItem[] {
  const members = type?.kind === "vector" ? listSwizzles(type, prefix) : type ? listFields(type) : [];
  return members.map(([label, detail], index) => ({
    label,
    detail,
    kind: CompletionItemKind.Field,
    sortText: String(index).padStart(5, "0"),
  }));
}

type Member = readonly [name: string, type: string];

function listFields(type: CType): Member[] {
  return isStructOrUnion(type)
    ? type.fields.flatMap(getVisibleFields).map((field) => [field.name, formatTypeName(field.type)])
    : [];
}

/** Lists only the common swizzles and the one-character extensions of `prefix`, since the full set is too large. */
function listSwizzles({ element, width }: VectorType, prefix: string): Member[] {
  const numbers = [..."0123456789abcdef"];
  const letters = width <= 4 ? [..."xyzw"] : [];
  const common = [...letters, ...(width <= 4 ? ["xy", "xyz"] : []), "lo", "hi", "even", "odd"];
  const longer = prefix ? ["", ...letters, ..."rgb", ...numbers].map((letter) => prefix + letter) : [];
  return [...new Set([...common, ...numbers.map((number) => `s${number}`), ...longer])].flatMap((name): Member[] => {
    const indices = parseSwizzle(name, width);
    if (typeof indices === "string") return [];
    if (indices.length === 1) return [[name, element.name]];
    return vectorWidths.includes(indices.length) ? [[name, element.name + indices.length]] : [];
  });
}
