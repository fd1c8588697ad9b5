/** Overload resolution for built-ins: a call is rejected only if clang rejects it on every kind of device. */
import { getLaneScalarType } from "../constants.ts";
import type { Context } from "../context.ts";
import { createConversion, isNullPointer } from "../conversions.ts";
import { chooseOverload } from "../overloads.ts";
import type { Expression } from "../typed-tree.ts";
import { type CType, formatTypeName, getIntegerTypeOfSize, type ScalarType, scalars } from "../types.ts";
import type { Signature } from "./patterns.ts";
import { getBuiltinSignatures } from "./signatures.ts";

export interface Resolution {
  readonly signature: Signature;
  /** If true, `signature` is only the closest candidate, and clang rejects the call. */
  readonly isAmbiguous: boolean;
}

const resolutions = new Map<string, Resolution>();

/** Undefined if no overload is viable. Programs repeat the same few calls, so results are cached by argument types. */
export function resolveBuiltin(context: Context, name: string, values: readonly Expression[]): Resolution | undefined {
  let key = `${name} ${context.language.hasDouble} ${context.isLibrary}`;
  for (const value of values) {
    key += `,${formatTypeName(value.type)}${isNullPointer(value) ? "=0" : value.kind === "constant" ? "=" : ""}`;
  }
  const resolution = resolutions.get(key) ?? computeResolution(context, name, values);
  if (resolution) resolutions.set(key, resolution);
  return resolution;
}

function computeResolution(context: Context, name: string, values: readonly Expression[]): Resolution | undefined {
  let candidates = omitUnrequestedHalf(getBuiltinSignatures(name) ?? [], values);
  if (!context.language.hasDouble && !name.includes("double")) candidates = candidates.filter(avoidsDouble);
  if (values.some(({ type }) => type.kind === "pointer")) {
    candidates = candidates.map((candidate) => applyArgumentSpaces(candidate, values));
  }
  const choice = chooseOverload(context, candidates, values);
  if (!choice || (choice.isAmbiguous && choice.hasWrongPointee)) return undefined;
  if (!choice.isAmbiguous || context.isLibrary) return { signature: choice.best, isAmbiguous: false };

  // `min(get_global_id(0), 8UL)` is valid where `size_t` has 64 bits.
  for (const widened of listWidenedArguments(values)) {
    const alternative = chooseOverload(context, candidates, widened);
    if (alternative && !alternative.isAmbiguous) return { signature: alternative.best, isAmbiguous: false };
  }
  // `sqrt(2)` and `pow(x, 2.0)` are valid on a device without `double`.
  const singlePrecision = chooseOverload(context, candidates.filter(avoidsDouble), values);
  const isPrecisionOnly =
    singlePrecision?.isAmbiguous === false && [singlePrecision.best, choice.best].every(hasFloatParameter);
  return { signature: choice.best, isAmbiguous: !isPrecisionOnly };
}

function hasFloatParameter({ parameterTypes }: Signature): boolean {
  return parameterTypes.some((type) => getLaneScalarType(type).isFloat);
}

/**
 * Each combination of widening `uint` arguments to a 64-bit `size_t`, and `int` variables to `ptrdiff_t`. The widest is
 * first.
 */
function listWidenedArguments(values: readonly Expression[]): Expression[][] {
  let lists: Expression[][] = [[]];
  for (const value of values) {
    const isSigned = value.type === scalars.int;
    const mayBeWide = value.type === scalars.uint || (isSigned && value.kind !== "constant");
    const interpretations = mayBeWide
      ? [createConversion("arithmetic", value, getIntegerTypeOfSize(8, isSigned)), value]
      : [value];
    lists = lists.flatMap((list) => interpretations.map((interpretation) => [...list, interpretation]));
  }
  return lists;
}

const getValueScalar = (type: CType): ScalarType => getLaneScalarType(type.kind === "pointer" ? type.pointee : type);

function avoidsScalar({ returnType, parameterTypes }: Signature, scalar: ScalarType): boolean {
  return [returnType, ...parameterTypes].every((type) => getValueScalar(type) !== scalar);
}

export const avoidsDouble = (signature: Signature): boolean => avoidsScalar(signature, scalars.double);

/**
 * Without a `half` argument, a call resolves as on a device without cl_khr_fp16, where `sqrt(2)` is not ambiguous.
 * An overload for `half` remains if it matches exactly, as `nan(ushort)` may, or if the function has no others.
 */
export function omitUnrequestedHalf(
  candidates: readonly Signature[],
  values: readonly Expression[],
): readonly Signature[] {
  if (values.some(({ type }) => getValueScalar(type) === scalars.half)) return candidates;
  const others = candidates.filter((candidate) => avoidsScalar(candidate, scalars.half));
  if (others.length === 0) return candidates;
  const exact = candidates.find(
    ({ parameterTypes }) =>
      parameterTypes.length === values.length && values.every(({ type }, index) => type === parameterTypes[index]),
  );
  return exact && !others.includes(exact) ? [exact] : others;
}

export function applyArgumentSpaces(
  { returnType, parameterTypes }: Signature,
  values: readonly Expression[],
): Signature {
  const adaptType = (type: CType, index: number): CType => {
    const argumentType = values[index]?.type;
    if (type.kind !== "pointer" || type.space !== "generic" || argumentType?.kind !== "pointer") return type;
    return argumentType.space !== "constant" || type.isConst ? { ...type, space: argumentType.space } : type;
  };
  return { returnType, parameterTypes: parameterTypes.map(adaptType) };
}
