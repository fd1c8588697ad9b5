/** GNU's `__auto_type`, which takes a variable's type from its initializer. */
import type * as ast from "../parser/ast.ts";
import { type Context, isInvalid, quoteType } from "./context.ts";
import { applyQualifiers, createUnqualifiedType } from "./declarators.ts";
import { checkValue } from "./expressions.ts";
import type { QualifiedType } from "./scope.ts";
import type { Expression } from "./typed-tree.ts";
import { errorType } from "./types.ts";

export interface Deduction {
  /** What the specifiers denote. */
  readonly base: QualifiedType;
  /** The checked initializer. Checking it again would take exponential time in nested macros. */
  readonly value: Expression;
}

/** Returns undefined unless `declaration` has `__auto_type` and declares one variable with an expression. */
export function deduceType(context: Context, { specifiers, declarators }: ast.Declaration): Deduction | undefined {
  const [first, second] = declarators;
  if (specifiers.type.kind !== "auto_type" || specifiers.storage === "typedef" || second) return undefined;
  if (!first?.initializer || first.initializer.kind === "initializer-list") return undefined;
  const value = checkValue(context, first.initializer);
  let base = createUnqualifiedType(value.type);
  for (const { kind, span } of first.declarator.derivations) {
    const { type } = base;
    if (kind === "pointer" && type.kind === "pointer") {
      const { pointee, space, isConst, isVolatile, pointeeAlignment } = type;
      base = { ...createUnqualifiedType(pointee), space, isConst, isVolatile, typedefAlignment: pointeeAlignment };
    } else if (!isInvalid(base)) {
      context.reportError(span, `cannot deduce '__auto_type' for this declarator from ${quoteType(value.type)}`);
      base = createUnqualifiedType(errorType);
    }
  }
  return { base: applyQualifiers(context, base, specifiers.qualifiers, specifiers.span), value };
}
