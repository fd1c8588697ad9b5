import { readCharacter, readNumber, readQuoted } from "../preprocessor/literals.ts";
import { getPrecedence, type Token } from "../preprocessor/token.ts";
import type { Span } from "../source/source-file.ts";
import { joinSpans } from "../source/source-file.ts";
import type { ArithmeticOperator, BinaryOperator, Expression, TypeName } from "./ast.ts";
import { parseBuiltinOperator } from "./builtin-operators.ts";
import type { Cursor } from "./cursor.ts";
import { parseInitializerList } from "./declarations.ts";
import { isVectorType, parseTypeName } from "./declarators.ts";
import { startsType } from "./specifiers.ts";
import { parseBlock } from "./statements.ts";

const ASSIGNMENTS = new Set(["=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="]);

export function parseExpression(cursor: Cursor): Expression {
  const first = cursor.token;
  let left = parseAssignment(cursor);
  while (cursor.isAt(",")) {
    const operatorSpan = cursor.advance();
    left = {
      kind: "binary",
      operator: ",",
      left,
      right: parseAssignment(cursor),
      operatorSpan,
      span: cursor.getSpanFrom(first),
    };
  }
  return left;
}

export function parseAssignment(cursor: Cursor): Expression {
  const first = cursor.token;
  const target = parseConditional(cursor);
  if (!ASSIGNMENTS.has(cursor.token.text)) return target;
  const operatorSpan = cursor.advance();
  const operator = operatorSpan.text === "=" ? undefined : (operatorSpan.text.slice(0, -1) as ArithmeticOperator);
  const value = parseNested(cursor, parseAssignment);
  return { kind: "assignment", operator, target, value, operatorSpan, span: cursor.getSpanFrom(first) };
}

export function parseConditional(cursor: Cursor): Expression {
  const first = cursor.token;
  const condition = parseBinary(cursor, 1);
  if (!cursor.accept("?")) return condition;
  const consequent = cursor.isAt(":") ? undefined : parseNested(cursor, parseExpression);
  cursor.expect(":");
  const alternate = parseNested(cursor, parseConditional);
  return { kind: "conditional", condition, consequent, alternate, span: cursor.getSpanFrom(first) };
}

function parseNested<T>(cursor: Cursor, rule: (cursor: Cursor) => T): T {
  cursor.increaseDepth();
  const node = rule(cursor);
  cursor.depth--;
  return node;
}

function parseBinary(cursor: Cursor, minimumPrecedence: number): Expression {
  const first = cursor.token;
  let left = parseUnary(cursor);
  for (
    let precedence = getPrecedence(cursor.token.text);
    precedence >= minimumPrecedence;
    precedence = getPrecedence(cursor.token.text)
  ) {
    const operatorSpan = cursor.advance();
    cursor.increaseDepth();
    const right = parseBinary(cursor, precedence + 1);
    cursor.depth--;
    left = {
      kind: "binary",
      operator: operatorSpan.text as BinaryOperator,
      left,
      right,
      operatorSpan,
      span: cursor.getSpanFrom(first),
    };
  }
  return left;
}

function parseUnary(cursor: Cursor): Expression {
  const first = cursor.token;
  if (first.kind !== "punctuator") return parsePostfix(cursor, first, parsePrimary(cursor));
  switch (first.text) {
    case "(":
      return parseNested(cursor, parseParenthesized);
    case "+":
    case "-":
    case "!":
    case "~":
    case "*":
    case "&":
    case "++":
    case "--":
      cursor.advance();
      return {
        kind: "unary",
        operator: first.text,
        operand: parseNested(cursor, parseUnary),
        span: cursor.getSpanFrom(first),
      };
    default:
      return cursor.reportMissingExpression();
  }
}

function parseParenthesized(cursor: Cursor): Expression {
  const open = cursor.token;
  if (startsType(cursor, 1)) return parseAfterType(cursor, open, parseParenthesizedType(cursor));
  cursor.advance();
  const inner = cursor.isAt("{") ? parseBlock(cursor) : parseExpression(cursor);
  cursor.expectClosing(")", open);
  return parsePostfix(cursor, open, inner);
}

function parseParenthesizedType(cursor: Cursor): TypeName {
  const open = cursor.advance();
  const type = parseTypeName(cursor);
  cursor.expectClosing(")", open);
  return type;
}

/** What follows `(T)`: a compound literal, a vector literal or the operand of a cast. */
function parseAfterType(cursor: Cursor, first: Token, type: TypeName): Expression {
  if (cursor.isAt("{")) {
    const initializer = parseInitializerList(cursor);
    return parsePostfix(cursor, first, {
      kind: "compound-literal",
      type,
      initializer,
      span: cursor.getSpanFrom(first),
    });
  }
  const maybeVector =
    isVectorType(cursor, type.specifiers, type.declarator) ||
    (type.specifiers.type.kind === "typeof" && isListNext(cursor));
  if (maybeVector && cursor.isAt("(") && !startsType(cursor, 1)) {
    if (cursor.peek(1).text === ")") cursor.fail("expected expression", cursor.peek(1));
    const elements = parseArguments(cursor).args;
    return parsePostfix(cursor, first, { kind: "vector-literal", type, elements, span: cursor.getSpanFrom(first) });
  }
  return { kind: "cast", type, operand: parseUnary(cursor), span: cursor.getSpanFrom(first) };
}

/** Whether `(a, ...` is next. Only the checker can resolve `typeof`, but a list implies a vector literal. */
function isListNext(cursor: Cursor): boolean {
  if (!cursor.isAt("(")) return false;
  for (let distance = 1, depth = 1; depth > 0; distance++) {
    const { text, kind } = cursor.peek(distance);
    if (kind === "end" || (text === "," && depth === 1)) return text === ",";
    if (text === "(" || text === ")") depth += text === "(" ? 1 : -1;
  }
  return false;
}

function parseArguments(cursor: Cursor): { args: Expression[]; argumentSpans: Span[] } {
  const open = cursor.advance();
  const args: Expression[] = [];
  const argumentSpans: Span[] = [];
  if (!cursor.isAt(")")) {
    do {
      const first = cursor.token;
      args.push(parseAssignment(cursor));
      argumentSpans.push(cursor.getSpanFrom(first));
    } while (cursor.accept(","));
  }
  cursor.expectClosing(")", open);
  return { args, argumentSpans };
}

function parsePostfix(cursor: Cursor, first: Token, primary: Expression): Expression {
  const { depth } = cursor;
  for (let base = primary; ;) {
    const operator = cursor.token;
    switch (operator.text) {
      case "(":
        cursor.increaseDepth();
        base = { kind: "call", callee: base, ...parseArguments(cursor), span: cursor.getSpanFrom(first) };
        break;
      case "[": {
        cursor.advance();
        cursor.increaseDepth();
        const index = parseExpression(cursor);
        cursor.expectClosing("]", operator);
        base = { kind: "index", base, index, span: cursor.getSpanFrom(first) };
        break;
      }
      case ".":
      case "->":
        cursor.advance();
        cursor.increaseDepth();
        base = {
          kind: "member",
          base,
          member: cursor.parseMemberName(),
          arrow: operator.text === "->",
          operatorSpan: operator,
          span: cursor.getSpanFrom(first),
        };
        break;
      case "++":
      case "--":
        cursor.increaseDepth();
        base = { kind: "postfix", operator: operator.text, operand: base, span: joinSpans(first, cursor.advance()) };
        break;
      default:
        cursor.depth = depth;
        return base;
    }
  }
}

function parsePrimary(cursor: Cursor): Expression {
  const token = cursor.token;
  switch (token.kind) {
    case "identifier":
      if (cursor.getKeyword()) return parseNested(cursor, parseKeywordExpression);
      if (cursor.scopes.isType(token.text))
        return cursor.reportMissingExpression(`unexpected type name '${token.text}': expected expression`);
      return { kind: "identifier", name: token.text, span: cursor.advance() };
    case "number":
      return readNumber(cursor.advance(), cursor.diagnostics) ?? { kind: "error", span: token };
    case "character":
      return { kind: "character", value: readCharacter(cursor.advance(), cursor.diagnostics), span: token };
    case "string":
      return { kind: "string", bytes: parseString(cursor), span: cursor.getSpanFrom(token) };
    default:
      return cursor.reportMissingExpression();
  }
}

export function parseString(cursor: Cursor): Uint8Array {
  const pieces: number[][] = [];
  while (cursor.token.kind === "string") pieces.push(readQuoted(cursor.advance(), cursor.diagnostics));
  if (pieces.length === 0) cursor.fail("expected string literal");
  return Uint8Array.from(pieces.flat());
}

function parseKeywordExpression(cursor: Cursor): Expression {
  const first = cursor.token;
  const keyword = cursor.getKeyword();
  if (keyword?.role === "query") {
    cursor.advance();
    return {
      kind: "type-query",
      operator: keyword.name,
      operand: parseQueryOperand(cursor),
      span: cursor.getSpanFrom(first),
    };
  }
  if (cursor.accept("__extension__")) return parseUnary(cursor);
  if (cursor.accept("_Generic")) return parseGeneric(cursor, first);
  return first.text.startsWith("__builtin_") ? parseBuiltinOperator(cursor) : cursor.reportMissingExpression();
}

function parseGeneric(cursor: Cursor, first: Token): Expression {
  const open = cursor.expect("(");
  const subject = parseAssignment(cursor);
  const choices: { type: TypeName | undefined; value: Expression }[] = [];
  cursor.expect(",");
  do {
    const type = cursor.accept("default") ? undefined : parseTypeName(cursor);
    cursor.expect(":");
    choices.push({ type, value: parseAssignment(cursor) });
  } while (cursor.accept(","));
  cursor.expectClosing(")", open);
  return { kind: "generic", subject, choices, span: cursor.getSpanFrom(first) };
}

function parseQueryOperand(cursor: Cursor): Expression | TypeName {
  const open = cursor.token;
  if (!cursor.isAt("(") || !startsType(cursor, 1)) return parseUnary(cursor);
  const type = parseParenthesizedType(cursor);
  return cursor.isAt("{") || cursor.isAt("(") ? parseAfterType(cursor, open, type) : type;
}
