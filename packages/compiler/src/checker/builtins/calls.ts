/** Calls to the standard built-ins. */
import { at } from "../../arrays.ts";
import { inheritAlignment } from "../alignment.ts";
import { type CallSite, checkFunctionCall, convertArguments, reportNoMatchingFunction } from "../calls.ts";
import { type Context, quoteType } from "../context.ts";
import { createConversion } from "../conversions.ts";
import { requireSupport } from "../declarators.ts";
import { chooseOverload } from "../overloads.ts";
import { checkSizeWidening, trackBuiltinCall } from "../size-wrap.ts";
import type { Expression, FunctionSymbol } from "../typed-tree.ts";
import { type CType, getCTypeSize, isNumeric, isSameType, type NumericType, scalars } from "../types.ts";
import {
  acceptMismatchedConstants,
  reportAmbiguousCall,
  reportFloatingAbs,
  warnAboutTruncation,
} from "./ambiguous-calls.ts";
import { parseReinterpretType } from "./families.ts";
import { checkMemoryModel } from "./memory-model.ts";
import type { Signature } from "./patterns.ts";
import { checkPrintfArguments } from "./printf.ts";
import { resolveBuiltin } from "./resolution.ts";
import { getBuiltinSignatures } from "./signatures.ts";

export function isBuiltin(name: string): boolean {
  return parseReinterpretType(name) !== undefined || getBuiltinSignatures(name) !== undefined;
}

/** `userOverloads` are the program's own functions with the same name. */
export function checkBuiltinCall(
  context: Context,
  call: CallSite,
  userOverloads: readonly FunctionSymbol[],
): Expression {
  const { values, span } = call;
  const name = call.name.text;
  const fixedValues = name === "printf" ? values.slice(0, 1) : values;
  const resolution = resolveBuiltin(context, name, fixedValues);

  const userOverload = userOverloads.length > 0 ? chooseOverload(context, userOverloads, values)?.best : undefined;
  if (userOverload) {
    // In a wrapper with a built-in's name, that name resolves to the built-in, because recursion is illegal.
    const isWrapper = userOverload === context.function?.symbol;
    const isBetter =
      resolution &&
      (resolution.isAmbiguous ||
        chooseOverload(context, [userOverload, resolution.signature], values)?.best === userOverload);
    if (!resolution || (isBetter && !isWrapper)) return checkFunctionCall(context, userOverload, call);
  }

  const reinterpreted = parseReinterpretType(name);
  if (reinterpreted) return checkReinterpretCall(context, call, reinterpreted);
  if (!resolution) {
    return (
      reportFloatingAbs(context, call) ??
      reportNoMatchingFunction(context, call, [...userOverloads, ...(getBuiltinSignatures(name) ?? [])])
    );
  }
  const closest = resolution.signature;
  const signature = resolution.isAmbiguous ? acceptMismatchedConstants(context, call, closest) : closest;
  if (!signature) return reportFloatingAbs(context, call) ?? reportAmbiguousCall(context, call, closest);
  if (!context.isLibrary) warnAboutTruncation(context, call, signature);
  if (name.startsWith("convert_")) checkSizeWidening(context, at(values, 0), signature.returnType);
  requireSupport(context, signature.returnType, call.name.span);
  if (name.startsWith("atom")) checkAtomicTarget(context, call, at(signature.parameterTypes, 0));
  if (name.startsWith("atomic_") || name.endsWith("_group_barrier")) checkMemoryModel(context, call);
  if (name.includes("sub_group") && !context.isLibrary && !context.target.extensions.includes("cl_khr_subgroups"))
    context.reportMissingExtension(call.name.span, `'${name}'`, "cl_khr_subgroups");
  const called = context.function?.builtins;
  if (called && !called.has(name)) called.set(name, call.name.span);

  const adapted = /^v(load|store)(?!a_)/.test(name) ? applyArgumentAlignment(signature, values) : signature;
  const convertedArguments = convertArguments(context, fixedValues, adapted);
  if (name === "printf") {
    convertedArguments.push(...checkPrintfArguments(context, at(convertedArguments, 0), values.slice(1)));
    context.function?.printCalls.push(convertedArguments);
  }
  const parameterTypes =
    convertedArguments.length > fixedValues.length
      ? convertedArguments.map(({ type }) => type)
      : adapted.parameterTypes;
  const type = getResultType(signature, values);
  return trackBuiltinCall({ kind: "builtin", name, parameterTypes, arguments: convertedArguments, type, span }, name);
}

/** Vector loads and stores are lowered inline, so they can access memory at their argument's alignment. */
function applyArgumentAlignment({ returnType, parameterTypes }: Signature, values: readonly Expression[]): Signature {
  const adaptType = (type: CType, index: number): CType => {
    const argumentType = at(values, index).type;
    return type.kind === "pointer" && argumentType.kind === "pointer" ? inheritAlignment(type, argumentType) : type;
  };
  return { returnType, parameterTypes: parameterTypes.map(adaptType) };
}

/** Only `to_global`, `to_local` and `to_private` return pointers, and they keep their argument's pointee type. */
function getResultType({ returnType }: Signature, values: readonly Expression[]): CType {
  const argumentType = values[0]?.type;
  return returnType.kind === "pointer" && argumentType?.kind === "pointer"
    ? { ...argumentType, space: returnType.space }
    : returnType;
}

function checkAtomicTarget(context: Context, { name, values }: CallSite, pointer: CType): void {
  if (pointer.kind !== "pointer" || context.isLibrary) return;
  if (pointer.space === "private") {
    context.reportError(at(values, 0).span, `'${name.text}' needs a pointer to global or local memory`);
  }
  const extension = "cl_khr_int64_base_atomics";
  if (getCTypeSize(pointer.pointee) === 8 && !context.target.extensions.includes(extension)) {
    context.reportMissingExtension(name.span, `'${name.text}' on ${quoteType(pointer.pointee)}`, extension);
  }
}

function checkReinterpretCall(context: Context, call: CallSite, type: NumericType): Expression {
  const { values, span } = call;
  const [value] = values;
  if (!value || values.length > 1)
    return reportNoMatchingFunction(context, call, [{ returnType: type, parameterTypes: [type] }]);
  requireSupport(context, type, call.name.span);
  const source = value.type.kind === "pointer" ? createConversion("pointerToInteger", value, scalars.uint) : value;
  if (!isNumeric(source.type) || source.type === scalars.bool || getCTypeSize(source.type) !== getCTypeSize(type)) {
    return context.reportError(
      span,
      `invalid reinterpretation: sizes of ${quoteType(type)} and ${quoteType(value.type)} must match`,
    );
  }
  return isSameType(source.type, type) ? source : createConversion("reinterpret", source, type);
}
