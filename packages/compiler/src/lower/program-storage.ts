/** Lays out a program's `global` variables in one buffer, and gives each a slot in the argument buffer. */
import { firstArgumentOffset, slotSize } from "../argument-buffer.ts";
import type { FunctionDefinition, StaticData, VariableSymbol } from "../checker/typed-tree.ts";
import { createPointerType, formatTypeName, getCTypeSize, getNaturalAlignment } from "../checker/types.ts";
import type { ProgramStorage, ProgramVariable } from "../kernel.ts";
import { alignUp } from "../sizes.ts";
import { getSpanLocation } from "../source/source-file.ts";
import { getTypeLayout } from "./layout.ts";

/** Variables share no vector, so backends may access them as they do separate buffers. */
const minimumAlignment = 16;

export function getDefinition(symbol: VariableSymbol): VariableSymbol {
  return symbol.definition ?? symbol;
}

export function getVariableAlignment({ type, minimumAlign, typedefAlignment = 1 }: VariableSymbol): number {
  return Math.max(getNaturalAlignment(type), minimumAlign, typedefAlignment);
}

function getInitialData({ data, initialData }: VariableSymbol): StaticData | undefined {
  return data ?? (initialData === "zeros" ? undefined : initialData);
}

export class ProgramStorageLayout {
  readonly variables: Map<VariableSymbol, ProgramVariable> = new Map();
  readonly storage: ProgramStorage;

  constructor(globalVariables: readonly VariableSymbol[]) {
    // A read-only variable to which no `global` pointer can point stays a constant table in the code.
    const symbols = new Set(
      globalVariables.filter(
        ({ definition, data, initialData, addressTaken }) => !definition && (data ? addressTaken : initialData),
      ),
    );
    let end = 0;
    // A worklist. The constants that initializers point to are added, so that they too have one address in all kernels.
    for (const symbol of symbols) {
      for (const { target } of getInitialData(symbol)?.relocations ?? []) symbols.add(getDefinition(target));
      const storageOffset = alignUp(end, Math.max(getVariableAlignment(symbol), minimumAlignment));
      // The first slot is that of the `printf` buffer.
      const variable = describeVariable(
        symbol,
        firstArgumentOffset + slotSize * (1 + this.variables.size),
        storageOffset,
      );
      this.variables.set(symbol, variable);
      // A one-past-the-end pointer must not point into the next variable.
      end = storageOffset + variable.size + 1;
    }
    const getOffset = (symbol: VariableSymbol): number => this.variables.get(getDefinition(symbol))?.storageOffset ?? 0;
    const initialized = [...symbols].flatMap((symbol) => {
      const data = getInitialData(symbol);
      return data ? [{ ...data, offset: getOffset(symbol) }] : [];
    });
    this.storage = {
      size: alignUp(end, minimumAlignment),
      initializers: initialized.map(({ offset, bytes }) => ({ offset, bytes })),
      relocations: initialized.flatMap(({ offset: start, relocations }) =>
        relocations.map(({ offset, target, addend }) => ({
          offset: start + offset,
          addend: getOffset(target) + addend,
        })),
      ),
    };
  }

  /** Those that `functions` name, and those that they may reach through a pointer that another launch stored. */
  findAccessibleVariables(functions: readonly FunctionDefinition[]): ProgramVariable[] {
    const named = new Set(functions.flatMap(({ globalVariables }) => [...globalVariables].map(getDefinition)));
    return [...this.variables].filter(([symbol]) => symbol.addressTaken || named.has(symbol)).map(([, each]) => each);
  }
}

function describeVariable(symbol: VariableSymbol, slot: number, storageOffset: number): ProgramVariable {
  const { name, type, isConst, isVolatile } = symbol;
  const space = symbol.space === "constant" ? "constant" : "global";
  const location = getSpanLocation(symbol.span);
  return {
    kind: "pointer",
    name,
    typeName: formatTypeName(createPointerType(type, symbol)),
    offset: slot,
    location,
    space,
    pointee: getTypeLayout(type),
    isConst: isConst || space === "constant",
    isVolatile,
    isRestrict: false,
    object: { name, space, align: getVariableAlignment(symbol), slot, location },
    storageOffset,
    size: getCTypeSize(type),
  };
}
