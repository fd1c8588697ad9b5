/** The built-in type names of OpenCL C. */
import type { ScalarName } from "../kernel.ts";
import { getKeywords } from "../parser/keywords.ts";
import { type CType, eventType, getVectorType, type ImageName, samplerType, scalars } from "./types.ts";

export const typeAliases: Readonly<Record<string, ScalarName>> = {
  size_t: "uint",
  ptrdiff_t: "int",
  intptr_t: "int",
  uintptr_t: "uint",
  cl_mem_fence_flags: "uint",
  memory_order: "uint",
  memory_scope: "uint",
};

const cache = new Map<string, CType>();

/** Before OpenCL C 2.0, the atomic type names are not reserved. */
export function findBuiltinType(name: string, version = 300): CType | undefined {
  if (version < 200 && (name.startsWith("atomic_") || name.startsWith("memory_"))) return undefined;
  let type = cache.get(name);
  if (!type) {
    type = parseName(name);
    if (type) cache.set(name, type);
  }
  return type;
}

/** True if `name` is a keyword, a built-in type or a `bool` literal in OpenCL C of `version`. */
export function isReservedName(name: string, version?: number): boolean {
  return getKeywords().has(name) || findBuiltinType(name, version) !== undefined || name === "true" || name === "false";
}

function parseName(name: string): CType | undefined {
  if (Object.hasOwn(scalars, name)) return scalars[name as ScalarName];
  if (Object.hasOwn(typeAliases, name)) return scalars[typeAliases[name] as ScalarName];
  if (name === "sampler_t") return samplerType;
  if (name === "event_t") return eventType;
  const vector = /^(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)$/.exec(name);
  if (vector) return getVectorType(scalars[vector[1] as ScalarName], Number(vector[2]));
  const atomic = /^atomic_(u?int|u?long|float|double|flag|size_t|ptrdiff_t|u?intptr_t)$/.exec(name)?.[1];
  if (atomic === "flag") return { kind: "atomic", value: scalars.int };
  if (atomic) return { kind: "atomic", value: scalars[typeAliases[atomic] ?? (atomic as ScalarName)] };
  if (/^image(1d(_array|_buffer)?|2d(_array)?(_depth)?|3d)_t$/.test(name)) {
    return { kind: "image", name: name as ImageName, access: "read_only" };
  }
  return undefined;
}
