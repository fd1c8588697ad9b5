import type * as ast from "../parser/ast.ts";
import { type Context, isInvalid, quoteType } from "./context.ts";
import { resolveTypeName } from "./declarators.ts";
import { checkInteger, checkUnevaluated, type Syntax } from "./expressions.ts";
import { convertToRvalue } from "./lvalues.ts";
import { isSameType } from "./types.ts";

/** The operand that `_Generic` or `__builtin_choose_expr` selects. Returns an error node after reporting an error. */
export function selectExpression(context: Context, node: Syntax<"generic" | "choose">): ast.Expression {
  if (node.kind === "generic") return selectGeneric(context, node);
  const condition = checkInteger(context, node.condition, "'__builtin_choose_expr' requires a constant condition");
  if (condition === undefined) return { kind: "error", span: node.span };
  return condition === 0n ? node.alternate : node.consequent;
}

function selectGeneric(context: Context, { subject, choices, span }: Syntax<"generic">): ast.Expression {
  const value = convertToRvalue(context, checkUnevaluated(context, subject));
  if (isInvalid(value)) return { kind: "error", span };
  const matches = choices.filter(({ type: name }) => {
    if (!name) return false;
    // An rvalue has no qualifiers, so a qualified type never matches.
    const { type, isConst, isVolatile } = resolveTypeName(context, name);
    return !isConst && !isVolatile && isSameType(type, value.type);
  });
  const [chosen, duplicate] = matches.length > 0 ? matches : choices.filter(({ type }) => !type);
  if (chosen && !duplicate) return chosen.value;
  const count = chosen ? "more than one" : "no";
  context.reportError(
    subject.span,
    `controlling expression type ${quoteType(value.type)} matches ${count} generic association`,
  );
  return { kind: "error", span };
}
