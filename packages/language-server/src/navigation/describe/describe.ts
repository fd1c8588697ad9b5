/** Describes a symbol in Markdown, for hovers and completion details. */
import { type CType, formatTypeName, getCTypeSize, getOutermostSpan, type Span } from "@ndrange/compiler";
import {
  type FunctionSymbol,
  findBuiltinType,
  formatTokens,
  getBuiltinOverloads,
  isStructOrUnion,
  type Macro,
  type ScalarValue,
  type SymbolInfo,
  type Token,
  type VariableSymbol,
} from "@ndrange/compiler/editor";
import type { IndexedSource } from "../source/indexed-source.ts";
import { isInFile, type SymbolReference } from "../source/symbol-references.ts";
import { getBuiltinNote } from "./builtin-notes.ts";
import { findDeclarationComment } from "./comments.ts";
import {
  formatDeclarationText,
  formatMacroDefinition,
  formatSignatureParts,
  getBuiltinSignatureParts,
  getFunctionSignatureParts,
  truncateText,
} from "./declarations.ts";
import { formatByteCount, formatSizeAndAlignment, formatStructLayout, getPaddingAfter } from "./layout.ts";
import { escapeBlockMarkdown, formatCodeBlock, formatInlineCode } from "./markdown.ts";

/** Paragraphs of Markdown. Empty ones are left out. */
type Paragraphs = readonly (string | false | undefined)[];

const joinParagraphs = (parts: Paragraphs): string => parts.filter(Boolean).join("\n\n");
const maxCodeLength = 1000;
const maxLineLength = 80;

export function describeSymbol(source: IndexedSource, reference: SymbolReference): string {
  const declarations = source.getDeclarations(reference);
  return joinParagraphs([
    ...describeByKind(source, reference, declarations[0] ?? reference),
    getDocumentation(declarations),
  ]);
}

export function getDocumentation(declarations: readonly SymbolReference[]): string | undefined {
  const comment = declarations.map(findDeclarationComment).find(Boolean);
  return comment && escapeBlockMarkdown(comment);
}

/** For the types that need no declaration, such as `float4`. */
export function describeStandardType({ index, settings: { target } }: IndexedSource, name: string): string | undefined {
  const type = findBuiltinType(name, index.language.version);
  if (!type) return undefined;
  const kind =
    type.kind === "vector"
      ? `A vector of ${type.width} ${formatInlineCode(type.element.name)}` +
        (type.width === 3 ? ", with the size of 4" : "")
      : type.kind === "scalar" &&
        type.name !== name &&
        `The same as ${formatInlineCode(type.name)} on every ndrange device`;
  const size = formatSizeAndAlignment(type);
  const isInSoftware = target.softwareFloats && name.startsWith("double");
  const cost = isInSoftware && `Computed in software on ${target.name}, so much slower than \`float\``;
  return size && joinParagraphs([formatCodeBlock(name), kind, size, cost]);
}

function describeByKind(
  source: IndexedSource,
  { name, symbolInfo }: SymbolReference,
  declaration: SymbolReference,
): Paragraphs {
  switch (symbolInfo.kind) {
    case "variable":
      return describeVariable(symbolInfo, formatDeclarationText(declaration));
    case "field":
      return describeField(symbolInfo, formatDeclarationText(declaration));
    case "function":
      return [formatCodeBlock(formatFunction(symbolInfo, declaration))];
    case "typedef": {
      const { type, typedefAlignment } = symbolInfo.qualified;
      const text = formatDeclarationText(declaration);
      if (!isStructOrUnion(type) || !type.isComplete) {
        return [
          formatCodeBlock(text),
          describeResolvedType(type, text),
          formatSizeAndAlignment(type, typedefAlignment),
        ];
      }
      const tag = type.name.startsWith(`${type.kind} `) ? type.name : type.kind;
      return [
        formatCodeBlock(`typedef ${tag} ${formatStructLayout(type)} ${name}`),
        formatSizeAndAlignment(type, typedefAlignment),
      ];
    }
    case "tag": {
      const { keyword, type } = symbolInfo.tag;
      const body = isStructOrUnion(type) && type.isComplete ? ` ${formatStructLayout(type)}` : "";
      const stored = keyword === "enum" && `Type: ${formatInlineCode(formatTypeName(type))}`;
      return [formatCodeBlock(`${keyword} ${name}${body}`), stored, formatSizeAndAlignment(type)];
    }
    case "enumerator":
      return [formatCodeBlock(`${symbolInfo.type.name} ${name}`), describeValue([symbolInfo.value], symbolInfo.type)];
    case "label":
      return [formatCodeBlock(`${name}:`)];
    case "swizzle": {
      const { vector, indices } = symbolInfo;
      const type = vector.element.name + (indices.length > 1 ? indices.length : "");
      const lanes = `Component${indices.length > 1 ? "s" : ""} ${indices.join(", ")}`;
      return [formatCodeBlock(`${type} ${name}`), `${lanes} of ${formatInlineCode(formatTypeName(vector))}`];
    }
    case "builtin": {
      const overloads = getBuiltinOverloads(name, source.index.language);
      const shown = symbolInfo.signature ?? overloads[0];
      const others = !symbolInfo.signature && overloads.length > 1 ? `\n// and ${overloads.length - 1} more` : "";
      return [
        shown && formatCodeBlock(formatSignatureParts(getBuiltinSignatureParts(name, shown)) + others),
        getBuiltinNote(name)?.description,
      ];
    }
    case "macro":
      if (typeof symbolInfo.macro === "object") return describeMacro(source, symbolInfo.macro, symbolInfo.site);
      return [
        formatCodeBlock(name),
        symbolInfo.macro ? "A predefined macro, worked out at each use" : "Not defined here",
      ];
    case "macro-parameter":
      return [formatCodeBlock(name), `A parameter of the macro ${formatInlineCode(symbolInfo.macro.name)}`];
  }
}

function formatFunction(symbol: FunctionSymbol, { syntax: spelling }: SymbolReference): string {
  const header = getFunctionSignatureParts(symbol, spelling);
  const line = formatSignatureParts(header);
  const { head, parameters } = header;
  return line.length > maxLineLength && parameters.length > 1 ? `${head}(\n  ${parameters.join(",\n  ")})` : line;
}

/** Returns text only if a typedef or a macro hides the type. */
function describeResolvedType(type: CType, declaration: string): string | false {
  const name = formatTypeName(type).replace("generic ", "");
  const written = new Set(declaration.replace(/\b__/g, "").match(/\w+|\*/g));
  const isHidden = name.match(/\w+|\*/g)?.some((word) => !written.has(word)) ?? false;
  return isHidden && type.kind !== "error" && `Type: ${formatInlineCode(name)}`;
}

function describeVariable(symbol: VariableSymbol, declaration: string): Paragraphs {
  const { type, space, knownValue, typedefAlignment, minimumAlign } = symbol;
  const hasLayout = isStructOrUnion(type) || type.kind === "array" || space === "local";
  const size = hasLayout && formatSizeAndAlignment(type, typedefAlignment, minimumAlign);
  return [
    formatCodeBlock(declaration),
    describeResolvedType(type, declaration),
    knownValue && describeValue(knownValue, type),
    size && `${size}, in ${space} memory`,
  ];
}

function describeField(
  { field, struct: structType, offset }: Extract<SymbolInfo, { kind: "field" }>,
  declaration: string,
): Paragraphs {
  const padding = getPaddingAfter(structType, structType.fields.indexOf(field));
  const fieldSize = formatByteCount(getCTypeSize(field.type));
  const offsetText = `Offset ${offset} in ${formatInlineCode(structType.name)}, ${fieldSize}`;
  return [
    formatCodeBlock(declaration),
    describeResolvedType(field.type, declaration),
    padding > 0 ? `${offsetText}, then ${formatByteCount(padding)} of padding` : offsetText,
  ];
}

function describeValue(lanes: readonly ScalarValue[], type: CType): string {
  const isSingle = (type.kind === "vector" ? type.element : type) === findBuiltinType("float");
  const texts = lanes.map((lane) => (typeof lane === "number" && isSingle ? formatShortestFloat(lane) : String(lane)));
  const [first] = lanes;
  if (lanes.length > 1) return `Value: ${formatInlineCode(`(${texts.join(", ")})`)}`;
  const hex = typeof first === "bigint" && first > 9n ? ` (0x${first.toString(16)})` : "";
  return `Value: ${formatInlineCode(texts.join())}${hex}`;
}

/** The shortest decimal text that round-trips to the same `float`. */
function formatShortestFloat(value: number): string {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return String(Number(value.toPrecision(digits)));
}

function describeMacro({ index }: IndexedSource, macro: Macro, site: Span | undefined): Paragraphs {
  const { span } = macro;
  const origin = span.file.name === "<command line>" ? "Defined by the build options" : "Predefined";
  const expansion = site && !site.expansion ? formatExpansion(index.preprocessed.tokens, site) : "";
  return [
    formatCodeBlock(truncateText(formatMacroDefinition(macro), maxCodeLength)),
    expansion &&
      expansion !== formatTokens(macro.body) &&
      `Expands to\n${formatCodeBlock(truncateText(expansion, maxCodeLength))}`,
    !isInFile(span) && origin,
  ];
}

/**
 * Formats only the first run of tokens from `site`, since a use in another macro's argument may be expanded several
 * times.
 */
function formatExpansion(tokens: readonly Token[], site: Span): string {
  const isFromSite = (token: Token): boolean => {
    const { file, start, end } = getOutermostSpan(token);
    return file === site.file && site.start <= start && end <= site.end && token.kind !== "end";
  };
  const first = tokens.findIndex(isFromSite);
  const run = first < 0 ? [] : tokens.slice(first, first + maxCodeLength);
  const length = run.findIndex((token) => !isFromSite(token));
  return formatTokens(length < 0 ? run : run.slice(0, length));
}
