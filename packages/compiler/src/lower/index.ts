/** From the typed tree to the IR. */

import { firstArgumentOffset, slotSize } from "../argument-buffer.ts";
import type { BuildOptions } from "../build-options.ts";
import type { FunctionDefinition, TypedUnit, VariableSymbol } from "../checker/typed-tree.ts";
import { formatTypeName, getCTypeSize, getNaturalAlignment, getPointeeAlignment, voidType } from "../checker/types.ts";
import type { DebugInfo } from "../debug/info.ts";
import { getFloatSemantics } from "../float-semantics.ts";
import { getImageModes, type ImageType, imageSlotSize } from "../images.ts";
import type { Procedure } from "../ir/nodes.ts";
import type { CompiledKernel, KernelParameter } from "../kernel.ts";
import { groupScratch, usesGroupScratch } from "../library/group-scratch.ts";
import { getLibrary } from "../library/library.ts";
import { alignUp } from "../sizes.ts";
import { getSpanLocation } from "../source/source-file.ts";
import { isSubGroupFunction } from "../sub-groups.ts";
import type { Target } from "../target.ts";
import { lowerEntry } from "./entry.ts";
import { getTypeLayout } from "./layout.ts";
import { Program } from "./program.ts";
import { findReachableFunctions } from "./reachability.ts";

/**
 * Describes each kernel eagerly and lowers it on demand. `getEntry` throws a `LoweringError` for source that it cannot
 * lower.
 */
export function lowerKernels(
  unit: TypedUnit,
  target: Target,
  options: BuildOptions,
  debugInfo?: DebugInfo,
): CompiledKernel[] {
  const program = new Program(getLibrary(target, options), unit.globalVariables, false, debugInfo);
  return unit.kernels.map((definition) => describeKernel(program, definition, options));
}

function describeKernel(program: Program, definition: FunctionDefinition, options: BuildOptions): CompiledKernel {
  const reachable = findReachableFunctions([definition]);
  const builtins = reachable.flatMap((each) => [...each.builtins.keys()]);
  const printCalls = reachable.flatMap((each) => each.printCalls);
  for (const call of printCalls) program.printSites.addCall(call);
  const callsPrintf = printCalls.length > 0;
  const variables = reachable.flatMap((each) => each.localVariables).map((symbol) => program.getObject(symbol));
  const programVariables = program.storageLayout.findAccessibleVariables(reachable);
  const lastImplicitSlot = programVariables.at(-1)?.offset ?? (callsPrintf ? firstArgumentOffset : undefined);
  let end = lastImplicitSlot === undefined ? firstArgumentOffset : lastImplicitSlot + slotSize;
  const parameters = definition.parameters.map((symbol) => {
    const { type } = symbol;
    const offset = alignUp(end, Math.max(getNaturalAlignment(type), 4));
    end = offset + (type.kind === "pointer" ? slotSize : type.kind === "image" ? imageSlotSize : getCTypeSize(type));
    return describeParameter(symbol, offset);
  });
  return {
    name: definition.symbol.name,
    location: getSpanLocation(definition.symbol.span),
    parameters,
    programVariables,
    programStorage: program.storageLayout.storage,
    argumentBufferSize: alignUp(end, 16),
    requiredGroupSize: definition.symbol.requiredGroupSize,
    requiredSubGroupSize: definition.symbol.requiredSubGroupSize,
    usesSubGroups: builtins.some(isSubGroupFunction),
    groupSizeHint: definition.symbol.groupSizeHint,
    vectorTypeHint: definition.symbol.vectorTypeHint,
    floatSemantics: getFloatSemantics(options, reachable),
    builtinNames: new Set(builtins),
    localVariables: builtins.some(usesGroupScratch) ? [...variables, groupScratch] : variables,
    printSites: callsPrintf ? program.printSites.sites : undefined,
    getEntry: (modes = getImageModes(parameters)) => lowerEntry(program, definition, parameters, modes),
    getLibraryProcedure: (name) => lowerLibraryProcedure(program, name),
  };
}

function describeParameter({ name, type, span, isRestrict = false }: VariableSymbol, offset: number): KernelParameter {
  const location = getSpanLocation(span);
  const common = { name, typeName: formatTypeName(type), offset, location };
  if (type.kind === "sampler")
    return { ...common, kind: "value", space: "private", layout: getTypeLayout(type), isSampler: true };
  if (type.kind === "image") {
    const { access } = type;
    return {
      ...common,
      kind: "pointer",
      space: "global",
      pointee: getTypeLayout(voidType),
      isConst: access === "read_only",
      isVolatile: false,
      isRestrict,
      object: { name, space: "global", align: 1, slot: offset, location },
      image: { type: type.name.slice("image".length, -"_t".length) as ImageType, access },
    };
  }
  if (type.kind !== "pointer") return { ...common, kind: "value", space: "private", layout: getTypeLayout(type) };
  const { space, pointee, isConst, isVolatile } = type;
  if (space === "private" || space === "generic")
    throw new Error(`Internal error: '${name}' points to ${space} memory`);
  const align = getPointeeAlignment(type);
  const object = { name, space, align, slot: offset, location };
  const layout = align < getNaturalAlignment(pointee) ? { ...getTypeLayout(pointee), align } : getTypeLayout(pointee);
  return { ...common, kind: "pointer", space, pointee: layout, isConst, isVolatile, isRestrict, object };
}

function lowerLibraryProcedure(program: Program, name: string): Procedure {
  const [symbol, ...others] = program.library.getOverloads(name);
  const lowered = symbol && others.length === 0 ? program.builtins.getLoweredFunction(symbol) : undefined;
  if (!lowered) throw new Error(`The built-in library does not define '${name}' exactly once`);
  return lowered.procedure;
}
