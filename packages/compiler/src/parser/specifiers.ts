import type { Token } from "../preprocessor/token.ts";
import { findNearestName } from "../source/spelling.ts";
import type {
  Attribute,
  Declaration,
  Enumerator,
  EnumSpecifier,
  Expression,
  PrimitiveName,
  Qualifiers,
  Specifiers,
  StaticAssert,
  StorageClass,
  StructSpecifier,
  TypeName,
  TypeSpecifier,
} from "./ast.ts";
import { validateAttributeName } from "./attribute-names.ts";
import { type Cursor, ParseError } from "./cursor.ts";
import { parseMember } from "./declarations.ts";
import { parseTypeName } from "./declarators.ts";
import { parseAssignment, parseConditional, parseExpression } from "./expressions.ts";
import { type CompoundTypeKeyword, getKeywords, type Keyword } from "./keywords.ts";
import { endsUnclosedBraces } from "./recovery.ts";

export const NO_QUALIFIERS: Qualifiers = {
  const: false,
  volatile: false,
  restrict: false,
  space: undefined,
  access: undefined,
};

/** Whether the token `distance` ahead begins a type, or is an unknown name that can only be a type. */
export function startsType(cursor: Cursor, distance = 0): boolean {
  const token = cursor.peek(distance);
  if (token.kind !== "identifier") return false;
  const keyword = cursor.getKeyword(token);
  if (keyword) return keyword.role !== "other" && keyword.role !== "query";
  const nameKind = cursor.scopes.classifyName(token.text);
  return nameKind === "undeclared" ? looksLikeType(cursor, distance) : nameKind !== "value";
}

/** `T x`, `T *x =`, `T *)` and `(T) x`. */
function looksLikeType(cursor: Cursor, distance: number): boolean {
  const next = cursor.peek(distance + 1);
  const after = cursor.peek(distance + 2);
  if (next.kind === "identifier") return cursor.getKeyword(next)?.role !== "other";
  if (next.text === "*")
    return after.text === ")" || (distance === 0 && cursor.isName(after) && cursor.peek(3).text === "=");
  return distance > 0 && next.text === ")" && (cursor.isName(after) || after.kind === "number");
}

export function parseSpecifiers(cursor: Cursor): Specifiers {
  const first = cursor.token;
  const attributes: Attribute[] = [];
  const words: Token[] = [];
  let qualifiers = NO_QUALIFIERS;
  let type: TypeSpecifier | undefined;
  let storage: StorageClass | undefined;
  let inline = false;
  let kernel = false;
  while (cursor.token.kind === "identifier") {
    const keyword = cursor.getKeyword() ?? (type || words.length > 0 ? undefined : correctMisspelledKeyword(cursor));
    if (!keyword) {
      if (words.length > 0 || (type && (type.kind !== "error" || !cursor.scopes.isType(cursor.token.text)))) break;
      type = parseNamedType(cursor);
      if (!type) break;
    } else if (keyword.role === "primitive" || keyword.role === "type") {
      if ((type && type.kind !== "error") || (keyword.role === "type" && words.length > 0)) {
        if (cursor.previous.text === "}") break;
        cursor.reportError("cannot combine with previous type specifier");
      }
      if (keyword.role === "primitive") words.push(cursor.advance());
      else type = parseCompoundType(cursor, keyword.name);
    } else if (keyword.role === "storage") {
      if (storage && storage !== keyword.name)
        cursor.reportError(`cannot combine with previous '${storage}' declaration specifier`);
      storage = keyword.name;
      cursor.advance();
    } else if (keyword.role === "function") {
      // A kernel cannot return a struct, so the `;` after the struct is missing.
      if (keyword.name === "kernel" && type && cursor.previous.text === "}") break;
      inline ||= keyword.name === "inline";
      kernel ||= keyword.name === "kernel";
      cursor.advance();
    } else if (keyword.role === "attribute") parseAttributes(cursor, attributes);
    else if (isQualifier(keyword)) qualifiers = parseQualifiers(cursor, qualifiers, attributes);
    else break;
  }
  if (words[0]) type = normalizePrimitive(cursor, words[0], words);
  if (!type) {
    if (cursor.token === first && !cursor.isName()) cursor.fail("expected a type");
    cursor.reportError("type specifier missing; OpenCL C does not support implicit int");
    type = { kind: "error", span: cursor.token };
  }
  return {
    type,
    qualifiers,
    storage,
    inline,
    kernel,
    attributes,
    span: cursor.token === first ? first : cursor.getSpanFrom(first),
  };
}

const LEADING_ROLES: readonly Keyword["role"][] = ["primitive", "storage", "qualifier", "space", "access", "function"];

/** An unknown name before a type, as in `kernal void`, can only be a misspelled keyword. */
function correctMisspelledKeyword(cursor: Cursor): Keyword | undefined {
  const { text } = cursor.token;
  if (cursor.scopes.classifyName(text) !== "undeclared") return undefined;
  const next = cursor.peek(1);
  if (!cursor.getKeyword(next) && !(cursor.isName(next) && cursor.scopes.isType(next.text))) return undefined;
  const leading = [...getKeywords()].flatMap(([spelling, { role }]) => (LEADING_ROLES.includes(role) ? spelling : []));
  const suggestion = findNearestName(text, leading);
  if (suggestion) cursor.correctToKeyword(suggestion);
  return cursor.getKeyword();
}

/** Returns undefined if the name is the declared identifier and the type is omitted. */
function parseNamedType(cursor: Cursor): TypeSpecifier | undefined {
  const { text } = cursor.token;
  if (!cursor.scopes.isType(text) && ["(", "=", ";", "["].includes(cursor.peek(1).text)) return undefined;
  // The checker reports an unknown name, since it can suggest a known one.
  return { kind: "named", name: text, span: cursor.advance() };
}

function isQualifier(keyword: Keyword): keyword is Extract<Keyword, { role: "qualifier" | "space" | "access" }> {
  return keyword.role === "qualifier" || keyword.role === "space" || keyword.role === "access";
}

/** Adds the qualifiers that come next to `initial`, and any attributes among them to `attributes`. */
export function parseQualifiers(cursor: Cursor, initial: Qualifiers, attributes: Attribute[]): Qualifiers {
  let qualifiers = initial;
  for (;;) {
    parseAttributes(cursor, attributes);
    const keyword = cursor.getKeyword();
    if (!keyword || !isQualifier(keyword)) return qualifiers;
    if (keyword.role === "qualifier") qualifiers = { ...qualifiers, [keyword.name]: true };
    else {
      if ((qualifiers[keyword.role] ?? keyword.name) !== keyword.name) {
        cursor.reportError(
          `multiple ${keyword.role === "space" ? "address spaces" : "access qualifiers"} specified for type`,
        );
      }
      qualifiers = { ...qualifiers, [keyword.role]: keyword.name };
    }
    cursor.advance();
  }
}

function normalizePrimitive(cursor: Cursor, first: Token, words: readonly Token[]): TypeSpecifier {
  const span = words.length === 1 ? first : cursor.getSpanFrom(first);
  const names = words.map((word) => cursor.getKeyword(word)?.name);
  const signs = names.filter((name) => name === "signed" || name === "unsigned");
  const size = names
    .filter((name) => name !== "signed" && name !== "unsigned")
    .sort()
    .join(" ");
  const integer = INTEGER_SIZES.get(size);
  if (integer && signs.length <= 1)
    return { kind: "primitive", name: signs[0] === "unsigned" ? `u${integer}` : integer, span };
  if (words.length === 1) return { kind: "primitive", name: size as PrimitiveName, span };
  cursor.diagnostics.error(span, `'${names.join(" ")}' is not a valid type in OpenCL C`);
  return { kind: "error", span };
}

/**
 * Keyed by their keywords in alphabetical order. `long long` is reserved, but drivers accept it and kernels use it for
 * 64 bits.
 */
const INTEGER_SIZES = new Map<string, "char" | "short" | "int" | "long">([
  ["", "int"],
  ["int", "int"],
  ["char", "char"],
  ["short", "short"],
  ["int short", "short"],
  ["long", "long"],
  ["int long", "long"],
  ["long long", "long"],
  ["int long long", "long"],
]);

function parseCompoundType(cursor: Cursor, name: CompoundTypeKeyword): TypeSpecifier {
  const first = cursor.advance();
  if (name === "auto_type") return { kind: name, span: first };
  cursor.increaseDepth();
  let type: TypeSpecifier;
  if (name === "typeof" || name === "typeof_unqual") {
    const open = cursor.expect("(", "after 'typeof'");
    const operand = startsType(cursor) ? parseTypeName(cursor) : parseExpression(cursor);
    cursor.expectClosing(")", open);
    type = { kind: name, operand, span: cursor.getSpanFrom(first) };
  } else type = parseTagged(cursor, name, first);
  cursor.depth--;
  return type;
}

function parseTagged(
  cursor: Cursor,
  keyword: "struct" | "union" | "enum",
  first: Token,
): StructSpecifier | EnumSpecifier {
  const attributes = parseAttributes(cursor, []);
  const tag = cursor.isAt("{") || cursor.isAt(":") ? undefined : cursor.parseName();
  const hasUnderlyingType =
    keyword === "enum" && cursor.isAt(":") && cursor.peek(2).text !== ")" && startsType(cursor, 1);
  const underlyingType = hasUnderlyingType && cursor.accept(":") ? parseTypeName(cursor) : undefined;
  if (underlyingType && !cursor.isAt("{")) cursor.fail("an enum with an underlying type needs its enumerators");
  const hasBody = cursor.isAt("{");
  const maximumFieldAlignment = cursor.getMaximumFieldAlignment();
  const enumerators = hasBody && keyword === "enum" ? parseEnumerators(cursor) : undefined;
  const members = hasBody && keyword !== "enum" ? parseMembers(cursor) : undefined;
  if (hasBody) parseAttributes(cursor, attributes);
  const span = cursor.getSpanFrom(first);
  return keyword === "enum"
    ? { kind: "enum", tag, underlyingType, enumerators, attributes, span }
    : { kind: "record", keyword, tag, members, attributes, maximumFieldAlignment, span };
}

function parseMembers(cursor: Cursor): (Declaration | StaticAssert)[] {
  const isUnclosed = cursor.isAtUnmatchedBrace();
  const open = cursor.openBrace();
  const members: (Declaration | StaticAssert)[] = [];
  while (!cursor.isAt("}") && !cursor.isAtEnd() && !(isUnclosed && endsUnclosedBraces(cursor))) {
    const { index, depth } = cursor;
    try {
      if (!cursor.accept(";")) members.push(parseMember(cursor));
    } catch (error) {
      cursor.recover(error, depth);
      cursor.skipStatement(index);
    }
  }
  if (cursor.accept("}")) return members;
  cursor.reportUnclosedBrace(open);
  if (!cursor.isAtEnd()) throw new ParseError();
  return members;
}

function parseEnumerators(cursor: Cursor): Enumerator[] {
  const open = cursor.advance();
  const enumerators: Enumerator[] = [];
  do {
    const name = cursor.parseName();
    parseAttributes(cursor, []);
    enumerators.push({ name, value: cursor.accept("=") ? parseConditional(cursor) : undefined });
    cursor.scopes.declare(name.text, "value");
    if (cursor.isName()) cursor.reportError("missing ',' between enumerators");
  } while (cursor.isName() || (cursor.accept(",") && !cursor.isAt("}")));
  cursor.expectClosing("}", open);
  return enumerators;
}

/** Appends any attributes that come next to the list, and returns it. */
export function parseAttributes(cursor: Cursor, attributes: Attribute[]): Attribute[] {
  while (cursor.getKeyword()?.role === "attribute") {
    if (cursor.isAt("_Alignas")) {
      attributes.push(parseAttribute(cursor, "aligned"));
      continue;
    }
    cursor.advance();
    const outer = cursor.expect("(", "after 'attribute'");
    const inner = cursor.expect("(", "after 'attribute'");
    do {
      if (cursor.token.kind === "identifier")
        attributes.push(parseAttribute(cursor, cursor.token.text.replace(/^__(.+)__$/, "$1")));
    } while (cursor.accept(","));
    cursor.expectClosing(")", inner);
    cursor.expectClosing(")", outer);
  }
  return attributes;
}

function parseAttribute(cursor: Cursor, name: string): Attribute {
  const first = cursor.advance();
  const open = cursor.token;
  const args: (Expression | TypeName)[] = [];
  if (cursor.accept("(") && !cursor.accept(")")) {
    cursor.increaseDepth();
    do args.push(startsType(cursor) ? parseTypeName(cursor) : parseAssignment(cursor));
    while (cursor.accept(","));
    cursor.expectClosing(")", open);
    cursor.depth--;
  }
  const attribute = { name, args, span: cursor.getSpanFrom(first) };
  validateAttributeName(attribute, cursor.diagnostics);
  return attribute;
}
