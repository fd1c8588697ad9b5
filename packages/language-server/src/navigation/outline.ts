import { getOutermostSpan, joinSpans, type Span } from "@ndrange/compiler";
import type { ast } from "@ndrange/compiler/editor";
import { SymbolKind } from "vscode-languageserver";
import { summarizeDeclaration } from "./describe/declarations.ts";
import type { IndexedSource } from "./source/indexed-source.ts";
import { getMacroExtent } from "./source/symbol-references.ts";

export interface OutlineEntry {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly detail: string | undefined;
  /** The whole declaration, which holds `nameSpan`. */
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineEntry[];
}

/** What the document itself declares at file scope, in order. */
export function getOutline(source: IndexedSource): OutlineEntry[] {
  const { file, index } = source;
  const declared = new Map(index.occurrences.filter(({ role }) => role !== "read").map((found) => [found.span, found]));

  const createEntry = (
    { text, span }: ast.Name,
    kind: SymbolKind,
    declarationSpan: Span,
    children: OutlineEntry[] = [],
  ): OutlineEntry => {
    const declaration = declared.get(span);
    const nameSpan = getOutermostSpan(span);
    const isKernel = declaration?.symbolInfo.kind === "function" && declaration.symbolInfo.isKernel;
    const summary = declaration && summarizeDeclaration(declaration);
    const detail = isKernel ? `kernel ${summary}` : summary;
    return {
      name: text,
      kind,
      detail,
      span: joinSpans(getOutermostSpan(declarationSpan), nameSpan),
      nameSpan,
      children,
    };
  };

  const getMemberEntries = (type: ast.StructSpecifier | ast.EnumSpecifier): OutlineEntry[] | undefined =>
    type.kind === "record"
      ? type.members?.flatMap((member) =>
          member.kind === "declaration" ? getDeclarationEntries(member, SymbolKind.Field) : [],
        )
      : type.enumerators?.map(({ name, value }) => createEntry(name, SymbolKind.EnumMember, value?.span ?? name.span));

  const getDeclarationEntries = (
    { specifiers, declarators, span }: ast.Declaration,
    variable: SymbolKind,
  ): OutlineEntry[] => {
    const { type, storage } = specifiers;
    const isTypedef = storage === "typedef";
    const named = declarators.flatMap(({ declarator: { name, derivations } }) => {
      const isFunction = derivations.at(-1)?.kind === "function";
      return name
        ? createEntry(name, isTypedef ? SymbolKind.Class : isFunction ? SymbolKind.Function : variable, span)
        : [];
    });
    if (type.kind !== "record" && type.kind !== "enum") return named;
    const members = getMemberEntries(type);
    if (!members) return named;
    const kind = type.kind === "enum" ? SymbolKind.Enum : SymbolKind.Struct;
    const [first, ...rest] = named;
    // `typedef struct {...} name` becomes a single entry, as does a variable of an untagged struct.
    if (first && (!type.tag || (isTypedef && type.tag.text === first.name))) {
      const detail = type.kind === "enum" ? "enum" : type.keyword;
      return [{ ...first, ...(isTypedef && { kind, detail }), children: members }, ...rest];
    }
    return type.tag ? [createEntry(type.tag, kind, type.span, members), ...named] : members;
  };

  const isInDocument = ({ span }: { span: Span }): boolean => getOutermostSpan(span).file === file;
  const declarations = index.syntax.declarations.filter(isInDocument).flatMap((node) => {
    if (node.kind === "declaration") return getDeclarationEntries(node, SymbolKind.Constant);
    return node.kind === "function" && node.declarator.name
      ? createEntry(node.declarator.name, SymbolKind.Function, node.span)
      : [];
  });
  const macros = index.preprocessed.macros
    .filter(isInDocument)
    .map((macro) => createEntry({ text: macro.name, span: macro.span }, SymbolKind.Constant, getMacroExtent(macro)));

  // Part of a declaration may be in another file.
  const filterToDocument = (entries: readonly OutlineEntry[]): OutlineEntry[] =>
    entries
      .filter(({ nameSpan }) => nameSpan.file === file)
      .map((found) => ({ ...found, children: filterToDocument(found.children) }));
  return filterToDocument([...declarations, ...macros]).sort((a, b) => a.span.start - b.span.start);
}
