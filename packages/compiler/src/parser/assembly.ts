/** An `asm` statement with an empty template, which kernels use as a barrier to optimization. */
import type { Span } from "../source/source-file.ts";
import type { Expression, Statement } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression, parseString } from "./expressions.ts";

interface Operand {
  readonly constraint: string;
  readonly expression: Expression;
}

const parseText = (cursor: Cursor): string => new TextDecoder().decode(parseString(cursor));

function createInteger(value: bigint, span: Span): Expression {
  return { kind: "integer", value, decimal: true, unsigned: false, long: false, span };
}

/** Returns the equivalent C: a block that evaluates the operands, with a fence for a `memory` clobber. */
export function parseAssembly(cursor: Cursor): Statement {
  const first = cursor.advance();
  while (cursor.token.kind === "identifier") cursor.advance();
  const open = cursor.expect("(", `after '${first.text}'`);
  if (parseText(cursor).trim() !== "") cursor.fail("inline assembly is not supported", first);
  const outputs = parseSection(cursor, parseOperand);
  const inputs = parseSection(cursor, parseOperand);
  const clobbers = parseSection(cursor, () => ({ span: cursor.token, name: parseText(cursor) }));
  cursor.expectClosing(")", open);
  cursor.expectSemicolon("after asm statement");

  const tiedOutputs = inputs.map(({ constraint }) => outputs[Number(constraint)]);
  const effects = [
    ...inputs.map((input, index) => {
      const output = tiedOutputs[index];
      return output ? createAssignment(output.expression, input.expression) : evaluateOperand(input);
    }),
    ...outputs.filter((output) => !tiedOutputs.includes(output)).map(evaluateOperand),
    ...clobbers.filter(({ name }) => name === "memory").map(({ span }) => createFence(span)),
  ];
  const statements = effects.map(
    (expression): Statement => ({ kind: "expression", expression, span: expression.span }),
  );
  return { kind: "block", statements, span: cursor.getSpanFrom(first) };
}

function parseSection<T>(cursor: Cursor, parseItem: (cursor: Cursor) => T): T[] {
  const items: T[] = [];
  if (!cursor.accept(":") || cursor.isAt(":") || cursor.isAt(")")) return items;
  do items.push(parseItem(cursor));
  while (cursor.accept(","));
  return items;
}

function parseOperand(cursor: Cursor): Operand {
  if (cursor.accept("[")) {
    cursor.parseName();
    cursor.expect("]");
  }
  const { token } = cursor;
  const constraint = parseText(cursor);
  if (constraint.includes("[")) cursor.fail("a matching constraint by name is not supported; use the number", token);
  const open = cursor.expect("(", "after the constraint");
  const expression = parseExpression(cursor);
  cursor.expectClosing(")", open);
  return { constraint, expression };
}

function createAssignment(target: Expression, value: Expression): Expression {
  return { kind: "assignment", operator: undefined, target, value, operatorSpan: target.span, span: target.span };
}

/** A memory operand is not read. A register that is only written has an unspecified value. */
function evaluateOperand({ constraint, expression }: Operand): Expression {
  const { span } = expression;
  if (/^[=+]?m$/.test(constraint)) return { kind: "unary", operator: "&", operand: expression, span };
  return constraint.startsWith("=") ? createAssignment(expression, createInteger(0n, span)) : expression;
}

function createFence(span: Span): Expression {
  const localAndGlobal = createInteger(3n, span);
  const callee: Expression = { kind: "identifier", name: "mem_fence", span };
  return { kind: "call", callee, args: [localAndGlobal], argumentSpans: [span], span };
}
