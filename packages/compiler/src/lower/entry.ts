import { argumentBufferObject, loadArgumentWord } from "../argument-buffer.ts";
import { at } from "../arrays.ts";
import type { FunctionDefinition, VariableSymbol } from "../checker/typed-tree.ts";
import { type CType, getNaturalAlignment } from "../checker/types.ts";
import { imageOffsets } from "../images.ts";
import { Builder } from "../ir/builder.ts";
import type { Procedure, Value } from "../ir/nodes.ts";
import { createAddress, i32 } from "../ir/values.ts";
import type { KernelParameter } from "../kernel.ts";
import { copyAggregate } from "./aggregates.ts";
import {
  allocatePrivateObject,
  emitFieldReference,
  getObjectMemory,
  loadLanes,
  type MemoryReference,
} from "./memory.ts";
import { hasRelocations, type Program } from "./program.ts";
import { getDefinition } from "./program-storage.ts";
import { isAggregate } from "./scalars.ts";

/** Builds the entry procedure of a launch, which loads the arguments and calls `kernel`. */
export function lowerEntry(
  program: Program,
  kernel: FunctionDefinition,
  parameters: readonly KernelParameter[],
  modes: ReadonlyMap<number, number>,
): Procedure {
  const lowered = program.getLoweredFunction(kernel.symbol);
  if (!lowered) throw new Error(`Internal error: kernel '${kernel.symbol.name}' has no body`);
  const builder = new Builder();
  const body = builder.buildRegion(() => {
    // A worklist: iteration also visits the relocation targets that it adds.
    const statics = new Set([...lowered.statics].map(getDefinition));
    for (const symbol of statics) {
      if (program.storageLayout.variables.has(symbol)) continue;
      for (const { target } of symbol.data?.relocations ?? []) statics.add(getDefinition(target));
      if (hasRelocations(symbol)) initializeStatic(builder, program, symbol);
    }
    const operands = parameters.flatMap((parameter, index) =>
      loadArgument(builder, parameter, at(kernel.parameters, index).type, modes),
    );
    builder.call(lowered.procedure, operands);
  });
  return { name: kernel.symbol.name, parameters: [], body, softwareFloats: program.library.target.softwareFloats };
}

function loadArgument(
  builder: Builder,
  parameter: KernelParameter,
  type: CType,
  modes: ReadonlyMap<number, number>,
): readonly Value[] {
  const loadWord = (offset: number): Value => loadArgumentWord(builder, parameter.offset + offset);
  const getMode = (offset: number): Value => i32(modes.get(parameter.offset + offset) ?? 0);
  if (parameter.kind === "pointer") {
    const { width, height, depth, format } = imageOffsets;
    const descriptor = parameter.image
      ? [loadWord(width), loadWord(height), loadWord(depth), getMode(format), loadWord(format)]
      : [];
    return [createAddress(parameter.object), ...descriptor];
  }
  if (parameter.isSampler) return [getMode(0)];
  const align = Math.min(Math.max(getNaturalAlignment(type), 4), argumentBufferObject.align);
  const memory: MemoryReference = {
    object: argumentBufferObject,
    address: i32(parameter.offset),
    space: "constant",
    align,
  };
  if (!isAggregate(type)) return loadLanes(builder, memory, type);
  const copy = allocatePrivateObject(builder, parameter.name, type, parameter.location);
  copyAggregate(builder, copy, memory, type);
  return [copy.address];
}

function initializeStatic(builder: Builder, program: Program, symbol: VariableSymbol): void {
  const object = program.getObject(symbol);
  const { bytes = new Uint8Array(), relocations = [] } = symbol.data ?? {};
  const template = { ...object, space: "constant", contents: bytes } as const;
  builder.append({ kind: "declare", object });
  copyAggregate(builder, getObjectMemory(object), getObjectMemory(template), symbol.type);
  for (const { offset, target, addend } of relocations) {
    const pointer = builder.op("offset", createAddress(program.getObject(target)), i32(addend));
    builder.store({ ...emitFieldReference(builder, getObjectMemory(object), offset), bytes: 4 }, pointer);
  }
}
