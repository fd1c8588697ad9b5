/**
 * The predefined names of OpenCL C. Names that follow a pattern are generated as candidates, then filtered by the
 * checker.
 */

import { isBuiltin } from "../checker/builtins/calls.ts";
import { getClangBuiltins } from "../checker/builtins/clang/signatures.ts";
import { listBuiltinNames } from "../checker/builtins/signatures.ts";
import { findBuiltinType, typeAliases } from "../checker/named-types.ts";
import { scalars, vectorWidths } from "../checker/types.ts";
import type { Language } from "../language.ts";

/** The Cartesian product of `parts`, with each tuple concatenated. */
function concatenateProduct(...parts: (readonly string[])[]): string[] {
  return parts.reduce<string[]>((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)), [""]);
}

const listWidthSuffixes = (): string[] => ["", ...vectorWidths.map(String)];

function listElementNames({ hasDouble }: Language): string[] {
  return Object.keys(scalars).filter((name) => hasDouble || name !== "double");
}

export function listStandardTypeNames(language: Language): string[] {
  const words = [...listElementNames(language), ...Object.keys(typeAliases)];
  return [
    ...concatenateProduct(words, listWidthSuffixes()),
    ...concatenateProduct(["atomic_"], [...words, "flag"]),
    ...concatenateProduct(["image"], ["1d", "2d", "3d"], ["", "_array", "_buffer"], ["_t"]),
    "sampler_t",
    "event_t",
  ].filter((name) => findBuiltinType(name, language.version));
}

export function listStandardFunctionNames(language: Language): string[] {
  const types = concatenateProduct(listElementNames(language), listWidthSuffixes());
  const roundings = ["", "_rte", "_rtz", "_rtp", "_rtn"];
  const candidates = [
    ...concatenateProduct(["as_"], types),
    ...concatenateProduct(["convert_"], types, ["", "_sat"], roundings),
    ...concatenateProduct(["vload", "vstore"], ["", "_half", "a_half"], listWidthSuffixes(), roundings),
  ];
  return [...listBuiltinNames(), ...getClangBuiltins().keys(), ...candidates.filter(isBuiltin)];
}
