import type { Token } from "../preprocessor/token.ts";
import { parseAssembly } from "./assembly.ts";
import type { Block, Expression, Statement, UnrollHint } from "./ast.ts";
import { type Cursor, ParseError } from "./cursor.ts";
import { parseLocalDeclaration, parseStaticAssert } from "./declarations.ts";
import { parseConditional, parseExpression } from "./expressions.ts";
import { consumePragmas } from "./pragmas.ts";
import { correctStatementKeyword, endsReturnStatement, endsUnclosedBraces } from "./recovery.ts";
import { parseAttributes, startsType } from "./specifiers.ts";

const CORRECTABLE_KEYWORDS = ["for", "while", "if", "switch", "return", "case"];

/** `isBranch` is true for the first branch of an `if`, whose missing `}` an `else` reveals. */
export function parseBlock(cursor: Cursor, isBranch = false): Block {
  const open = cursor.openBrace();
  const scope = cursor.scopes.open();
  const statements: Statement[] = [];
  for (;;) {
    const hint = consumePragmas(cursor, statements);
    if (cursor.isAt("}") || cursor.isAtEnd() || beginsNextFunction(cursor) || endsUnclosedBraces(cursor)) break;
    if (isBranch && cursor.isAt("else") && cursor.unmatchedBraceIndex !== undefined) break;
    statements.push(parseItem(cursor, hint));
  }
  cursor.scopes.close(scope);
  if (!cursor.accept("}")) cursor.reportUnclosedBrace(open);
  return { kind: "block", statements, span: cursor.getScopeSpanFrom(open) };
}

/** In error-tolerant mode, `kernel` or `inline` closes unterminated blocks, so that the rest of the file is parsed. */
function beginsNextFunction(cursor: Cursor): boolean {
  if (!cursor.diagnostics.isErrorTolerant) return false;
  return cursor.getKeyword(cursor.peek(cursor.isAt("static") ? 1 : 0))?.role === "function";
}

/** Parses one statement, declaration or label. Returns an error node if it is invalid. */
function parseItem(cursor: Cursor, hint: UnrollHint | undefined): Statement {
  const { index, depth, token } = cursor;
  try {
    cursor.increaseDepth();
    const statement = parseStatement(cursor, hint);
    // Error-tolerant mode accepts a missing expression, but the parser must advance.
    if (cursor.index === index) throw new ParseError();
    cursor.depth = depth;
    return statement;
  } catch (error) {
    cursor.recover(error, depth);
    cursor.skipStatement(index);
    return { kind: "error", span: token };
  }
}

/** The body of an `if`, a loop or a `switch`: a statement, with any labels and pragmas before it. */
function parseBody(cursor: Cursor): Statement {
  const first = cursor.token;
  const statements: Statement[] = [];
  for (;;) {
    const statement = parseItem(cursor, consumePragmas(cursor, statements));
    if (statement.kind === "declaration")
      cursor.diagnostics.error(statement.span, "expected statement; a declaration needs braces around it here");
    statements.push(statement);
    if (statement.kind === "case" || statement.kind === "default" || statement.kind === "label") continue;
    return statements.length === 1 ? statement : { kind: "block", statements, span: cursor.getSpanFrom(first) };
  }
}

function parseStatement(cursor: Cursor, unroll: UnrollHint | undefined): Statement {
  correctStatementKeyword(cursor, CORRECTABLE_KEYWORDS);
  const first = cursor.token;
  if (first.text === "{") return parseBlock(cursor);
  if (cursor.accept(";")) return { kind: "empty", span: first };
  const keyword = cursor.getKeyword();
  if (keyword?.role === "other") return parseKeywordStatement(cursor, first, unroll);
  if (keyword?.name === "attribute" && areStatementAttributes(cursor)) {
    const hint = parseAttributes(cursor, []).find(({ name }) => name === "opencl_unroll_hint");
    const count = hint?.args[0];
    return parseStatement(
      cursor,
      hint ? { count: count?.kind === "type-name" ? undefined : count, span: hint.span } : unroll,
    );
  }
  if (cursor.peek(1).text === ":" && cursor.isName()) {
    const name = cursor.parseName();
    cursor.advance();
    return { kind: "label", name, span: name.span };
  }
  if (first.text === "asm" && cursor.scopes.classifyName("asm") === "undeclared") return parseAssembly(cursor);
  return parseSimpleStatement(cursor);
}

function parseLocalLabels(cursor: Cursor): Statement {
  const first = cursor.advance();
  const names = [cursor.parseName()];
  while (cursor.accept(",")) names.push(cursor.parseName());
  cursor.expectSemicolon("after label declaration");
  return { kind: "local-labels", names, span: cursor.getSpanFrom(first) };
}

/** Looks past attributes, to distinguish those of a statement from those of a declaration. */
function areStatementAttributes(cursor: Cursor): boolean {
  for (let distance = 0, depth = 0; ; distance++) {
    const token = cursor.peek(distance);
    if (token.text === "(" || token.text === ")") depth += token.text === "(" ? 1 : -1;
    else if (token.kind === "end" || (depth <= 0 && cursor.getKeyword(token)?.role !== "attribute"))
      return !startsType(cursor, distance);
  }
}

const endDeclaration = (cursor: Cursor): void => cursor.expectSemicolon("at end of declaration");

function parseSimpleStatement(cursor: Cursor): Statement {
  if (startsType(cursor)) return parseLocalDeclaration(cursor, endDeclaration);
  const first = cursor.token;
  const expression = parseExpression(cursor);
  cursor.expectSemicolon("after expression");
  return { kind: "expression", expression, span: cursor.getSpanFrom(first) };
}

function parseKeywordStatement(cursor: Cursor, first: Token, unroll: UnrollHint | undefined): Statement {
  switch (first.text) {
    case "if":
      return parseIf(cursor);
    case "for":
      return parseFor(cursor, unroll);
    case "while":
      return {
        kind: "while",
        condition: parseHeader(cursor),
        body: parseBody(cursor),
        unroll,
        span: cursor.getSpanFrom(first),
      };
    case "switch":
      return { kind: "switch", value: parseHeader(cursor), body: parseBody(cursor), span: cursor.getSpanFrom(first) };
    case "do": {
      cursor.advance();
      const body = parseBody(cursor);
      if (!cursor.isAt("while")) cursor.fail("expected 'while' in do/while loop");
      const condition = parseHeader(cursor);
      cursor.expectSemicolon("after do/while statement");
      return { kind: "do", condition, body, unroll, span: cursor.getSpanFrom(first) };
    }
    case "case":
    case "default":
      return parseSwitchLabel(cursor);
    case "goto":
    case "break":
    case "continue":
    case "return":
      return parseJump(cursor, first.text);
    case "_Static_assert":
      return parseStaticAssert(cursor);
    case "__asm":
    case "__asm__":
      return parseAssembly(cursor);
    case "__label__":
      return parseLocalLabels(cursor);
    default:
      cursor.accept("__extension__");
      return parseSimpleStatement(cursor);
  }
}

function parseSwitchLabel(cursor: Cursor): Statement {
  const first = cursor.advance();
  const value = first.text === "case" ? parseConditional(cursor) : undefined;
  const last = value && cursor.accept("...") ? parseConditional(cursor) : undefined;
  if (!cursor.accept(":")) cursor.reportError(`expected ':' after '${first.text}'`);
  const span = cursor.getSpanFrom(first);
  return value ? { kind: "case", value, last, span } : { kind: "default", span };
}

function parseJump(cursor: Cursor, kind: "goto" | "break" | "continue" | "return"): Statement {
  const first = cursor.advance();
  let jump: Statement;
  if (kind === "goto") jump = { kind, label: cursor.parseName(), span: cursor.getSpanFrom(first) };
  else if (kind !== "return") jump = { kind, span: first };
  else
    jump = {
      kind,
      value: endsReturnStatement(cursor) ? undefined : parseExpression(cursor),
      span: cursor.getSpanFrom(first),
    };
  cursor.expectSemicolon(`after ${kind} statement`);
  return jump;
}

/**
 * Parses a keyword and its parenthesized expression. Recovers from an error in it, so that the body is still parsed.
 */
function parseHeader(cursor: Cursor): Expression {
  const keyword = cursor.advance();
  const open = cursor.expect("(", `after '${keyword.text}'`);
  const { index, depth } = cursor;
  try {
    const expression = parseExpression(cursor);
    cursor.expectClosing(")", open);
    return expression;
  } catch (error) {
    cursor.recover(error, depth);
    cursor.skipTo(index, ")", "{");
    cursor.accept(")");
    return { kind: "error", span: open };
  }
}

function parseConsequent(cursor: Cursor): Statement {
  if (!cursor.isAt("{") || cursor.unmatchedBraceIndex === undefined) return parseBody(cursor);
  const { depth } = cursor;
  cursor.increaseDepth();
  const block = parseBlock(cursor, true);
  cursor.depth = depth;
  if (cursor.isAt("else") && cursor.previous.text !== "}") cursor.assumeBraceClosed();
  return block;
}

/** Parses an else-if chain iteratively, so that its length does not count toward the nesting limit. */
function parseIf(cursor: Cursor): Statement {
  const arms: { first: Token; condition: Expression; consequent: Statement }[] = [];
  let alternate: Statement | undefined;
  for (;;) {
    arms.push({ first: cursor.token, condition: parseHeader(cursor), consequent: parseConsequent(cursor) });
    correctStatementKeyword(cursor, ["else"]);
    if (!cursor.accept("else")) break;
    if (cursor.isAt("if")) continue;
    alternate = parseBody(cursor);
    break;
  }
  for (const { first, condition, consequent } of arms.reverse()) {
    alternate = { kind: "if", condition, consequent, alternate, span: cursor.getSpanFrom(first) };
  }
  return alternate as Statement;
}

function parseFor(cursor: Cursor, unroll: UnrollHint | undefined): Statement {
  const first = cursor.advance();
  const open = cursor.expect("(", "after 'for'");
  const scope = cursor.scopes.open();
  let init: Statement | undefined;
  if (startsType(cursor)) {
    init = parseLocalDeclaration(cursor, endForClause);
  } else {
    const expression = parseForClause(cursor);
    init = expression && { kind: "expression", expression, span: expression.span };
  }
  const condition = parseForClause(cursor);
  const step = cursor.isAt(")") ? undefined : parseExpression(cursor);
  cursor.expectClosing(")", open);
  const body = parseBody(cursor);
  cursor.scopes.close(scope);
  return { kind: "for", init, condition, step, body, unroll, span: cursor.getScopeSpanFrom(first) };
}

function parseForClause(cursor: Cursor): Expression | undefined {
  const expression = cursor.isAt(";") ? undefined : parseExpression(cursor);
  endForClause(cursor);
  return expression;
}

function endForClause(cursor: Cursor): void {
  cursor.expect(";", "in 'for' statement specifier");
}
