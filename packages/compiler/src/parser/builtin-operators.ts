/** Clang's `__builtin_*` keywords, whose operands are types or are not all evaluated. */
import type { Designator, Expression } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseDesignators } from "./declarations.ts";
import { parseTypeName } from "./declarators.ts";
import { parseAssignment } from "./expressions.ts";

export function parseBuiltinOperator(cursor: Cursor): Expression {
  const keyword = cursor.advance();
  const open = cursor.expect("(", `after '${keyword.text}'`);
  const parseNext = <T>(rule: (cursor: Cursor) => T): T => {
    cursor.expect(",");
    return rule(cursor);
  };
  const finish = <const T>(node: T): T & Pick<Expression, "span"> => {
    cursor.expectClosing(")", open);
    return { ...node, span: cursor.getSpanFrom(keyword) };
  };
  const name = keyword.text;
  switch (name) {
    case "__builtin_offsetof":
      return finish({ kind: "offsetof", type: parseTypeName(cursor), path: parseNext(parseMemberPath) });
    case "__builtin_choose_expr":
      return finish({
        kind: "choose",
        condition: parseAssignment(cursor),
        consequent: parseNext(parseAssignment),
        alternate: parseNext(parseAssignment),
      });
    case "__builtin_types_compatible_p":
      return finish({ kind: "type-comparison", left: parseTypeName(cursor), right: parseNext(parseTypeName) });
    case "__builtin_bit_cast":
      return finish({ kind: "builtin-cast", name, type: parseTypeName(cursor), operand: parseNext(parseAssignment) });
    default:
      return finish({ kind: "builtin-cast", name, operand: parseAssignment(cursor), type: parseNext(parseTypeName) });
  }
}

function parseMemberPath(cursor: Cursor): Designator[] {
  const name = cursor.parseName();
  return [{ kind: "field", name, span: name.span }, ...parseDesignators(cursor)];
}
