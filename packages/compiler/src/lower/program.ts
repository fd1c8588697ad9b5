import type { FunctionSymbol, VariableSymbol } from "../checker/typed-tree.ts";
import { getCTypeSize } from "../checker/types.ts";
import type { DebugInfo } from "../debug/info.ts";
import type { Location, MemoryObject } from "../ir/nodes.ts";
import type { Library } from "../library/library.ts";
import { getSpanLocation, type Span } from "../source/source-file.ts";
import { type LoweredFunction, lowerFunction } from "./calls.ts";
import { PrintSiteTable } from "./print-sites.ts";
import { getDefinition, getVariableAlignment, ProgramStorageLayout } from "./program-storage.ts";

const loweredLibraries = new WeakMap<Library, Program>();

/** The procedures and objects of a user's program, or of the library, each created once. */
export class Program {
  readonly library: Library;
  readonly isLibrary: boolean;
  readonly debugInfo: DebugInfo | undefined;
  readonly storageLayout: ProgramStorageLayout;
  readonly printSites: PrintSiteTable = new PrintSiteTable();
  private readonly functions = new Map<FunctionSymbol, LoweredFunction>();
  private readonly objects = new Map<VariableSymbol, MemoryObject>();

  constructor(
    library: Library,
    globalVariables: readonly VariableSymbol[] = [],
    isLibrary = false,
    debugInfo?: DebugInfo,
  ) {
    this.debugInfo = debugInfo;
    this.storageLayout = new ProgramStorageLayout(globalVariables);
    this.library = library;
    this.isLibrary = isLibrary;
  }

  /** The lowered library, which programs share. */
  get builtins(): Program {
    return loweredLibraries.getOrInsertComputed(this.library, () => new Program(this.library, [], true));
  }

  locate(span: Span): Location | undefined {
    return this.isLibrary ? undefined : getSpanLocation(span);
  }

  /** Lowers `symbol` on first use. Returns undefined for a function without a body. */
  getLoweredFunction(symbol: FunctionSymbol): LoweredFunction | undefined {
    let lowered = this.functions.get(symbol);
    if (!lowered) {
      const definition = this.isLibrary ? this.library.checkDefinition(symbol) : symbol.definition;
      if (!definition) return undefined;
      if (definition.symbol !== symbol) return this.getLoweredFunction(definition.symbol);
      // Lower the callees first. At their call sites, the recursion depth of their expressions would add to the
      // caller's.
      if (!this.isLibrary) for (const callee of definition.callees.keys()) this.getLoweredFunction(callee);
      lowered = lowerFunction(this, definition);
      this.functions.set(symbol, lowered);
    }
    return lowered;
  }

  getObject(declared: VariableSymbol): MemoryObject {
    const symbol = getDefinition(declared);
    return this.objects.getOrInsertComputed(symbol, () => this.createObject(symbol));
  }

  private createObject(symbol: VariableSymbol): MemoryObject {
    const stored = this.storageLayout.variables.get(symbol);
    if (stored) return stored.object;
    const { name, type, space, span, data } = symbol;
    const object = {
      name,
      size: getCTypeSize(type),
      align: getVariableAlignment(symbol),
      location: this.locate(span),
    };
    if (hasRelocations(symbol)) return { ...object, space: "private" };
    return data ? { ...object, space: "constant", contents: data.bytes } : { ...object, space };
  }
}

/**
 * Addresses are unknown until launch, so data with relocations becomes a private object that the entry procedure
 * initializes.
 */
export function hasRelocations({ data }: VariableSymbol): boolean {
  return data !== undefined && data.relocations.length > 0;
}
