/** Calls: callee resolution and argument conversion. */

import { at } from "../arrays.ts";
import type { Name } from "../parser/ast.ts";
import type { Span } from "../source/source-file.ts";
import { checkBuiltinCall, isBuiltin } from "./builtins/calls.ts";
import { checkClangCall } from "./builtins/clang/calls.ts";
import { findClangBuiltin } from "./builtins/clang/signatures.ts";
import type { Signature } from "./builtins/patterns.ts";
import { listBuiltinNames } from "./builtins/signatures.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import { convertImplicitly } from "./conversions.ts";
import { checkOperand, checkValue, type Syntax } from "./expressions.ts";
import { selectExpression } from "./generic-selection.ts";
import { chooseOverload } from "./overloads.ts";
import { markSizeType } from "./size-wrap.ts";
import type { Expression, FunctionSymbol } from "./typed-tree.ts";
import { formatTypeName } from "./types.ts";

export interface CallSite {
  readonly name: Name;
  readonly values: readonly Expression[];
  readonly span: Span;
  readonly syntax: Syntax<"call">;
}

export function checkCall(context: Context, syntax: Syntax<"call">): Expression {
  const { callee: calleeSyntax, args, span } = syntax;
  let callee = calleeSyntax;
  while (callee.kind === "generic" || callee.kind === "choose") callee = selectExpression(context, callee);
  const values = args.map((argument) => checkValue(context, argument));
  if (callee.kind === "identifier") {
    const call = { name: { text: callee.name, span: callee.span }, values, span, syntax };
    const binding = context.scope.lookUp(callee.name);
    const isShadowed = binding !== undefined && binding.kind !== "functions";
    if (!isShadowed) {
      const result = checkNamedCall(context, call);
      context.recorder?.recordCall(context, call, result);
      return result;
    }
  }
  const object = checkOperand(context, callee);
  if (isInvalid(object)) return createErrorExpression(span);
  return context.reportError(callee.span, `called object type ${quoteType(object.type)} is not a function`);
}

function checkNamedCall(context: Context, call: CallSite): Expression {
  const { name, values, span } = call;
  const isStandard = isBuiltin(name.text);
  // A prototype with no definition redeclares the built-in.
  const isUserDefined = !isStandard || context.definedNames.has(name.text);
  const binding = isUserDefined ? context.lookUp(name.text) : undefined;
  const overloads = binding?.kind === "functions" ? binding.overloads : [];
  if (overloads.length === 0 && !isStandard) {
    const knownNames = [...context.scope.listNames("functions"), ...listBuiltinNames()];
    return context.reportUnknownName(name, `use of undeclared identifier '${name.text}'`, knownNames);
  }
  if (values.some(isInvalid)) return createErrorExpression(span);
  if (findClangBuiltin(name.text) && overloads.length === 0) return checkClangCall(context, call);
  if (isStandard) return checkBuiltinCall(context, call, overloads);
  const first = at(overloads, 0);
  if (overloads.length === 1) return checkFunctionCall(context, first, call);
  const choice = chooseOverload(context, overloads, values);
  if (!choice) return reportNoMatchingFunction(context, call, overloads);
  if (choice.isAmbiguous && !context.isLibrary)
    return context.reportError(name.span, `call to '${name.text}' is ambiguous`);
  return checkFunctionCall(context, choice.best, call);
}

export function checkFunctionCall(context: Context, callee: FunctionSymbol, call: CallSite): Expression {
  const { values, span } = call;
  const expected = callee.parameterTypes.length;
  if (values.length !== expected) {
    const excess = values.length < expected ? "few" : "many";
    const message = `too ${excess} arguments to function call, expected ${expected}, have ${values.length}`;
    return context.reportError(span, message, {
      notes: [{ message: `'${callee.name}' declared here`, span: callee.span }],
    });
  }
  context.recordCall(callee, span);
  const convertedArguments = convertArguments(context, values, callee);
  const result: Expression = { kind: "call", callee, arguments: convertedArguments, type: callee.returnType, span };
  return callee.returnsSizeType ? markSizeType(result) : result;
}

export function convertArguments(context: Context, values: readonly Expression[], signature: Signature): Expression[] {
  return signature.parameterTypes.map((type, index) => convertImplicitly(context, at(values, index), type, "passing"));
}

export function reportNoMatchingFunction(
  context: Context,
  { name, values }: CallSite,
  candidates: readonly Signature[],
): Expression {
  if (/^(read|write)_image/.test(name.text) && values.length > 3) {
    return context.reportError(
      name.span,
      "a level of detail is part of cl_khr_mipmap_image, which ndrange does not support",
    );
  }
  const counts = [...new Set(candidates.map((candidate) => candidate.parameterTypes.length))].sort();
  const message = counts.includes(values.length)
    ? `no form of it takes (${values.map((value) => formatTypeName(value.type)).join(", ")})`
    : `it takes ${counts.join(" or ")} argument${counts.join() === "1" ? "" : "s"}, not ${values.length}`;
  return context.reportError(name.span, `no matching function for call to '${name.text}'`, { notes: [{ message }] });
}
