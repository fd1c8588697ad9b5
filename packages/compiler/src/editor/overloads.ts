import { at } from "../arrays.ts";
import { isBuiltin } from "../checker/builtins/calls.ts";
import { parseReinterpretType } from "../checker/builtins/families.ts";
import type { Signature } from "../checker/builtins/patterns.ts";
import { applyArgumentSpaces, avoidsDouble } from "../checker/builtins/resolution.ts";
import { getBuiltinSignatures } from "../checker/builtins/signatures.ts";
import type { CallSite } from "../checker/calls.ts";
import { type Context, isInvalid } from "../checker/context.ts";
import { chooseOverload } from "../checker/overloads.ts";
import type { FunctionSymbol } from "../checker/typed-tree.ts";
import { formatTypeName, getCTypeSize, getNumericType, scalars, vectorWidths } from "../checker/types.ts";
import type { Language } from "../language.ts";
import type { Overloads } from "./occurrences.ts";

/** The distinct overloads of the built-in `name` that the language supports. Empty for any other name. */
export function getBuiltinOverloads(name: string, { hasDouble }: Language): readonly Signature[] {
  const all = getBuiltinSignatures(name) ?? listReinterpretSignatures(name);
  const distinct = new Map(all.map((signature) => [signature.parameterTypes.map(formatTypeName).join(), signature]));
  return [...distinct.values()].filter((signature) => hasDouble || avoidsDouble(signature));
}

function listReinterpretSignatures(name: string): Signature[] {
  const returnType = parseReinterpretType(name);
  if (!returnType) return [];
  return Object.values(scalars)
    .filter((element) => element !== scalars.bool)
    .flatMap((element) => [1, ...vectorWidths].map((width) => getNumericType(element, width)))
    .filter((type) => getCTypeSize(type) === getCTypeSize(returnType))
    .map((type) => ({ returnType, parameterTypes: [type] }));
}

/** Overload resolution for an incomplete call. `userOverloads` are the program's functions of that name. */
export function resolvePartialCall(
  context: Context,
  { name, values }: CallSite,
  userOverloads: readonly FunctionSymbol[],
  activeArgument: number,
): Overloads {
  const builtins = getBuiltinOverloads(name.text, context.language);
  // A prototype with no definition redeclares the built-in.
  const isUserDefined = !isBuiltin(name.text) || context.definedNames.has(name.text);
  const all = [
    ...(isUserDefined ? userOverloads : []),
    ...builtins.map((signature) => applyArgumentSpaces(signature, values)),
  ];
  const validIndices = [...values.keys()].filter((index) => !isInvalid(at(values, index)));
  const completedIndices = validIndices.filter((index) => index !== activeArgument);

  const chooseSignature = (candidates: readonly Signature[], indices: readonly number[]): Signature | undefined => {
    const narrowed = candidates.map((signature) => ({
      ...signature,
      parameterTypes: indices.map((index) => at(signature.parameterTypes, index)),
      signature,
    }));
    const argumentValues = indices.map((index) => at(values, index));
    return chooseOverload(context, narrowed, argumentValues)?.best.signature;
  };

  const count = Math.max(values.length, activeArgument > 0 ? activeArgument + 1 : 0);
  const viable = all.filter(
    (signature) => signature.parameterTypes.length >= count && chooseSignature([signature], completedIndices),
  );
  const best = chooseSignature(viable, validIndices) ?? chooseSignature(viable, completedIndices);
  return best ? { signatures: viable, best: viable.indexOf(best) } : { signatures: all, best: 0 };
}
