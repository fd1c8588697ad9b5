/** Calls to clang's `__builtin_*` functions. */
import { at } from "../../../arrays.ts";
import { type CallSite, convertArguments, reportNoMatchingFunction } from "../../calls.ts";
import { createConstantExpression, evaluateAddress, evaluateLanes } from "../../constants.ts";
import { type Context, createErrorExpression, quoteType } from "../../context.ts";
import { convertImplicitly, convertToNumeric, createConversion } from "../../conversions.ts";
import { convertValue } from "../../folding.ts";
import { checkAssignable, checkDereference, convertToRvalue } from "../../lvalues.ts";
import type { Expression } from "../../typed-tree.ts";
import { type CType, isInteger, type ScalarType, scalars, voidType } from "../../types.ts";
import { checkBuiltinCall } from "../calls.ts";
import type { Signature } from "../patterns.ts";
import { avoidsDouble, resolveBuiltin } from "../resolution.ts";
import { getBuiltinSignatures } from "../signatures.ts";
import { foldIntegerBuiltin } from "./folding.ts";
import { findClangBuiltin } from "./signatures.ts";
import { checkShuffleVector } from "./vectors.ts";

export function checkClangCall(context: Context, call: CallSite): Expression {
  const { name, values } = call;
  const generic = checkTypeGenericCall(context, call);
  if (generic) return generic;
  const signatures = getBuiltinSignatures(name.text) ?? [];
  // Without `double`, `__builtin_sqrt` is `__builtin_sqrtf`, as a literal without a suffix is a `float`.
  const isSingle = !context.language.hasDouble && !signatures.some(avoidsDouble);
  const signature = resolveBuiltin(context, isSingle ? `${name.text}f` : name.text, values)?.signature;
  if (!signature) return reportNoMatchingFunction(context, call, signatures);
  const converted = { ...call, values: convertArguments(context, values, signature) };
  const implementation = findClangBuiltin(name.text)?.implementation;
  if (implementation) return callImplementation(context, converted, implementation, signature.returnType as ScalarType);
  return checkSpecialCall(context, converted, values, signature);
}

function createBuiltinCall(name: string, { values, span }: CallSite, type: CType): Expression {
  return { kind: "builtin", name, parameterTypes: values.map((value) => value.type), arguments: values, type, span };
}

function callImplementation(context: Context, call: CallSite, implementation: string, type: ScalarType): Expression {
  const folded = foldIntegerBuiltin(implementation, call.values);
  if (folded !== undefined) return createConstantExpression(type, convertValue(folded, type), call.span);
  const result = implementation.startsWith("__")
    ? createBuiltinCall(implementation, call, at(call.values, 0).type)
    : checkBuiltinCall(context, { ...call, name: { ...call.name, text: implementation } }, []);
  return convertToNumeric(result, type);
}

/** Returns undefined if the types of the call's arguments follow from its signatures. */
function checkTypeGenericCall(context: Context, call: CallSite): Expression | undefined {
  const { name, values, span } = call;
  if (name.text === "__builtin_shufflevector") return checkShuffleVector(context, call);
  const [first, second] = values;
  if (!first || values.length !== getBuiltinSignatures(name.text)?.[0]?.parameterTypes.length) return undefined;
  switch (name.text) {
    case "__builtin_constant_p":
      return createConstantExpression(scalars.int, evaluateLanes(first) ? 1n : 0n, span);
    case "__builtin_nontemporal_load":
      return convertToRvalue(context, checkDereference(context, first, span));
    case "__builtin_nontemporal_store": {
      const lvalue = second && checkAssignable(context, checkDereference(context, second, span));
      if (!lvalue) return createErrorExpression(span);
      const value = convertImplicitly(context, first, lvalue.type, "passing");
      return createConversion("toVoid", { kind: "assign", lvalue, value, type: lvalue.type, span }, voidType);
    }
    case "__builtin_add_overflow":
    case "__builtin_sub_overflow":
    case "__builtin_mul_overflow":
      return checkOverflowCall(context, call);
    default:
      return undefined;
  }
}

function checkOverflowCall(context: Context, call: CallSite): Expression {
  const { name, values } = call;
  const operand = values.slice(0, 2).find(({ type }) => !isInteger(type));
  if (operand) {
    const message = `operand of '${name.text}' must be an integer (${quoteType(operand.type)} invalid)`;
    return context.reportError(operand.span, message);
  }
  const { type, span } = at(values, 2);
  const isWritable = type.kind === "pointer" && !type.isConst && type.space !== "constant";
  if (!isWritable || !isInteger(type.pointee) || type.pointee === scalars.bool) {
    const message = `result of '${name.text}' must be a pointer to a writable integer (${quoteType(type)} invalid)`;
    return context.reportError(span, message);
  }
  return createBuiltinCall(`__builtin_${/add|sub|mul/.exec(name.text)?.[0]}_overflow`, call, scalars.bool);
}

/** `call` has the converted arguments, and `unconverted` has their pointers with the pointee types of the source. */
function checkSpecialCall(
  context: Context,
  call: CallSite,
  unconverted: readonly Expression[],
  { returnType }: Signature,
): Expression {
  const { values, span } = call;
  const name = call.name.text.replace(/_inline$/, "");
  if (name.endsWith("_overflow")) return checkOverflowCall(context, call);
  const none = createConversion("toVoid", createConstantExpression(scalars.int, 0n, span), voidType);
  switch (name.slice("__builtin_".length)) {
    case "inf":
    case "inff":
    case "huge_val":
    case "huge_valf":
      return createConstantExpression(returnType as ScalarType, Infinity, span);
    case "nan":
    case "nanf":
      return checkNan(context, at(values, 0), returnType as ScalarType, call);
    case "memcpy":
    case "memmove":
    case "memset": {
      // Lowering takes the alignment from the pointee types, as clang does.
      const typed = values.map((value, index) =>
        at(unconverted, index).type.kind === "pointer" ? at(unconverted, index) : value,
      );
      return createBuiltinCall(name, { ...call, values: typed }, at(values, 0).type);
    }
    case "trap":
      return createBuiltinCall(name, call, voidType);
    case "assume":
    case "unreachable":
      return none;
    case "prefetch":
      return evaluateAfter(values, none);
    default:
      // A hint, whose result is its first argument.
      return evaluateAfter(values.slice(1), at(values, 0));
  }
}

/** `result`, after the side effects of `operands`. */
function evaluateAfter(operands: readonly Expression[], result: Expression): Expression {
  return operands
    .filter(({ kind }) => kind !== "constant")
    .reduceRight((right, left) => ({ kind: "comma", left, right, type: right.type, span: right.span }), result);
}

function checkNan(context: Context, payload: Expression, type: ScalarType, { name, span }: CallSite): Expression {
  const bytes = evaluateAddress(payload)?.target?.data?.bytes;
  if (bytes && /^0?\0$/.test(new TextDecoder().decode(bytes))) return createConstantExpression(type, Number.NaN, span);
  return context.reportError(
    payload.span,
    `a payload for '${name.text}' is not supported; pass "", or use as_${type.name}`,
  );
}
