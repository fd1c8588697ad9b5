import { getEndSpan } from "../source/source-file.ts";
import type {
  Declaration,
  Declarator,
  Designator,
  FunctionDefinition,
  InitDeclarator,
  Initializer,
  InitializerItem,
  InitializerList,
  Parameter,
  Specifiers,
  StaticAssert,
} from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { isVectorType, parseDeclarator } from "./declarators.ts";
import { parseAssignment, parseConditional, parseExpression, parseString } from "./expressions.ts";
import { parseAttributes, parseSpecifiers, startsType } from "./specifiers.ts";
import { parseBlock } from "./statements.ts";

export function parseExternalDeclaration(cursor: Cursor): Declaration | FunctionDefinition | StaticAssert {
  cursor.accept("__extension__");
  if (cursor.isAt("_Static_assert")) return parseStaticAssert(cursor);
  if (cursor.token.kind !== "identifier" || cursor.getKeyword()?.role === "other")
    cursor.fail("expected identifier or '('");
  const specifiers = parseSpecifiers(cursor);
  const declarator = parseFirstDeclarator(cursor, specifiers);
  const signature = declarator?.derivations.at(-1);
  if (signature?.kind === "function" && isOldStyleDefinition(cursor, signature.parameters))
    cursor.rejectFeature("a K&R function definition is not supported; declare the types in the parameter list");
  if (!declarator || signature?.kind !== "function" || !cursor.isAt("{")) {
    return finishDeclaration(cursor, specifiers, declarator, () =>
      cursor.expectSemicolon("after top level declarator"),
    );
  }
  declareName(cursor, specifiers, declarator);
  const scope = cursor.scopes.open();
  for (const parameter of signature.parameters) declareName(cursor, parameter.specifiers, parameter.declarator);
  const body = parseBlock(cursor);
  cursor.scopes.close(scope);
  return { kind: "function", specifiers, declarator, body, span: cursor.getSpanFrom(specifiers.span) };
}

/** `f(a, b) int a, b; { ... }`, in which each parameter has been parsed as an unknown type. */
function isOldStyleDefinition(cursor: Cursor, parameters: readonly Parameter[]): boolean {
  const isBareName = ({ specifiers: { type }, declarator }: Parameter): boolean =>
    type.kind === "named" && !cursor.scopes.isType(type.name) && !declarator.name;
  return parameters.length > 0 && parameters.every(isBareName) && startsType(cursor);
}

export function parseLocalDeclaration(cursor: Cursor, parseTerminator: (cursor: Cursor) => void): Declaration {
  const specifiers = parseSpecifiers(cursor);
  const declarator = parseFirstDeclarator(cursor, specifiers);
  if (cursor.isAt("{") && declarator?.derivations.at(-1)?.kind === "function")
    cursor.fail("function definition is not allowed here");
  return finishDeclaration(cursor, specifiers, declarator, parseTerminator);
}

function parseFirstDeclarator(cursor: Cursor, { type }: Specifiers): Declarator | undefined {
  const endsWithBody = (type.kind === "record" || type.kind === "enum") && cursor.previous.text === "}";
  const isSemicolonMissing =
    endsWithBody && (cursor.getKeyword() || cursor.isAtEnd() || (cursor.isName() && cursor.isName(cursor.peek(1))));
  const isUnfinished = cursor.diagnostics.isErrorTolerant && cursor.isAtEnd();
  return cursor.isAt(";") || isSemicolonMissing || isUnfinished ? undefined : parseDeclarator(cursor, "required");
}

function finishDeclaration(
  cursor: Cursor,
  specifiers: Specifiers,
  first: Declarator | undefined,
  parseTerminator: (cursor: Cursor) => void,
): Declaration {
  const declarators: InitDeclarator[] = [];
  for (
    let declarator = first;
    declarator;
    declarator = cursor.accept(",") ? parseDeclarator(cursor, "required") : undefined
  ) {
    declareName(cursor, specifiers, declarator);
    declarators.push({
      declarator,
      initializer: cursor.accept("=") ? parseInitializerOrSkip(cursor) : undefined,
      bitWidth: undefined,
    });
  }
  const { type } = specifiers;
  if (first) parseTerminator(cursor);
  else cursor.expectSemicolon(`after ${type.kind === "record" ? type.keyword : type.kind}`);
  return { kind: "declaration", specifiers, declarators, span: cursor.getSpanFrom(specifiers.span) };
}

function declareName(cursor: Cursor, specifiers: Specifiers, declarator: Declarator): void {
  if (!declarator.name) return;
  if (specifiers.storage !== "typedef") cursor.scopes.declare(declarator.name.text, "value");
  else
    cursor.scopes.declare(declarator.name.text, isVectorType(cursor, specifiers, declarator) ? "vector-type" : "type");
}

export function parseMember(cursor: Cursor): Declaration | StaticAssert {
  cursor.accept("__extension__");
  if (cursor.isAt("_Static_assert")) return parseStaticAssert(cursor);
  const specifiers = parseSpecifiers(cursor);
  const declarators: InitDeclarator[] = [];
  if (!cursor.isAt(";")) {
    do {
      const declarator = parseDeclarator(cursor, cursor.isAt(":") ? "abstract" : "required");
      declarators.push({
        declarator,
        initializer: undefined,
        bitWidth: cursor.accept(":") ? parseConditional(cursor) : undefined,
      });
      parseAttributes(cursor, []);
    } while (cursor.accept(","));
  }
  if (cursor.isAt("}")) {
    const fix = { span: getEndSpan(cursor.previous), text: ";" };
    cursor.diagnostics.warning(cursor.token, "expected ';' at end of declaration list", { fix });
  } else cursor.expectSemicolon("at end of declaration list");
  return { kind: "declaration", specifiers, declarators, span: cursor.getSpanFrom(specifiers.span) };
}

export function parseStaticAssert(cursor: Cursor): StaticAssert {
  const first = cursor.advance();
  const open = cursor.expect("(");
  const condition = parseConditional(cursor);
  const message = cursor.accept(",") ? new TextDecoder().decode(parseString(cursor)) : undefined;
  cursor.expectClosing(")", open);
  cursor.expectSemicolon("after '_Static_assert'");
  return { kind: "static-assert", condition, message, span: cursor.getSpanFrom(first) };
}

/** A variable with an invalid initializer is still declared, so that its uses cause no further errors. */
function parseInitializerOrSkip(cursor: Cursor): Initializer {
  const { index, depth, token } = cursor;
  try {
    return parseInitializer(cursor);
  } catch (error) {
    cursor.recover(error, depth);
    cursor.skipTo(index, ",");
    return { kind: "error", span: token };
  }
}

function parseInitializer(cursor: Cursor): Initializer {
  return cursor.isAt("{") ? parseInitializerList(cursor) : parseAssignment(cursor);
}

const NO_DESIGNATORS: readonly Designator[] = [];

export function parseInitializerList(cursor: Cursor): InitializerList {
  cursor.increaseDepth();
  const open = cursor.advance();
  const items: InitializerItem[] = [];
  while (!cursor.isAt("}")) {
    items.push({ designators: parseDesignation(cursor), value: parseInitializer(cursor) });
    if (!cursor.accept(",")) break;
  }
  cursor.expectClosing("}", open);
  cursor.depth--;
  return { kind: "initializer-list", items, span: cursor.getSpanFrom(open) };
}

/** The designators of an item with their `=`, or GNU's older forms `field:` and `[index]`. */
function parseDesignation(cursor: Cursor): readonly Designator[] {
  if (cursor.peek(1).text === ":" && cursor.isName()) {
    const name = cursor.parseName();
    cursor.advance();
    return [{ kind: "field", name, span: name.span }];
  }
  if (!cursor.isAt(".") && !cursor.isAt("[")) return NO_DESIGNATORS;
  const designators = parseDesignators(cursor);
  if (designators.length === 1 && designators[0]?.kind === "index") cursor.accept("=");
  else cursor.expect("=", "after designator");
  return designators;
}

export function parseDesignators(cursor: Cursor): Designator[] {
  const designators: Designator[] = [];
  const { depth } = cursor;
  while (cursor.isAt(".") || cursor.isAt("[")) {
    cursor.increaseDepth();
    const first = cursor.advance();
    if (first.text === ".")
      designators.push({ kind: "field", name: cursor.parseMemberName(), span: cursor.getSpanFrom(first) });
    else {
      const index = parseExpression(cursor);
      const last = cursor.accept("...") ? parseConditional(cursor) : undefined;
      cursor.expectClosing("]", first);
      designators.push({ kind: "index", index, last, span: cursor.getSpanFrom(first) });
    }
  }
  cursor.depth = depth;
  return designators;
}
