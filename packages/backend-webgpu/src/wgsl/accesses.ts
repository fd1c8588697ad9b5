import { at } from "@ndrange/compiler";
import type { Atomic, AtomicOpcode, Load, Store, Value } from "@ndrange/compiler/ir";
import type { Vec4Access, Vec4Accesses } from "@ndrange/compiler/passes";
import { getAccessedObject } from "@ndrange/gpu-common";
import { type FunctionWriter, formatUnsigned, getWgslType, isLiteral } from "./code.ts";
import { getLiteralInteger } from "./operations.ts";
import { spilledBase } from "./private-memory.ts";
import type { Storage, StorageLayout, StorageLocation } from "./storage.ts";

/** The word that contains an access. */
interface WordReference {
  readonly storage: Storage;
  readonly reference: string;
  /** The access's first bit in the word. */
  readonly shift: string;
}

const atomicFunctions: Record<Exclude<AtomicOpcode, "compareExchange">, string> = {
  load: "atomicLoad",
  exchange: "atomicExchange",
  add: "atomicAdd",
  sub: "atomicSub",
  and: "atomicAnd",
  or: "atomicOr",
  xor: "atomicXor",
  smin: "atomicMin",
  smax: "atomicMax",
  umin: "atomicMin",
  umax: "atomicMax",
};

/** Emits byte-addressed accesses to arrays of words. Reads through a null pointer return 0. */
export class AccessEmitter {
  private readonly code: FunctionWriter;
  private readonly layout: StorageLayout;
  private readonly vec4Accesses: Vec4Accesses;
  private readonly loadedVectors = new Map<Vec4Access, string>();

  constructor(code: FunctionWriter, layout: StorageLayout, vec4Accesses: Vec4Accesses) {
    this.code = code;
    this.layout = layout;
    this.vec4Accesses = vec4Accesses;
  }

  emitLoad(load: Load): string {
    const type = getWgslType(load.type);
    const match = this.findVec4Access(load);
    if (match) {
      const { vec4Access, location } = match;
      if (at(vec4Access.members, 0).instruction === load) {
        this.loadedVectors.set(vec4Access, this.code.define(this.formatVec4Reference(vec4Access, location)));
      }
      const lane = vec4Access.members.find(({ instruction }) => instruction === load)?.lane;
      return formatBitcast(`${this.loadedVectors.get(vec4Access)}[${lane}]`, location.storage.element, type);
    }

    const word = this.locateWord(load);
    if (!word) return `${type}()`;
    const { storage, reference, shift } = word;
    let whole = storage.form === "atomic" ? `atomicLoad(&${reference})` : reference;
    if (load.broadcast) whole = `workgroupUniformLoad(&${reference})`;
    if (load.access.bytes === 4) return formatBitcast(whole, storage.element, type);
    return `(${formatBitcast(whole, storage.element, "u32")} >> ${shift}) & ${formatLowMask(load.access.bytes)}`;
  }

  emitStore(store: Store): void {
    if (!this.layout.locations.get(getAccessedObject(store))?.storage.writable) return;
    const match = this.findVec4Access(store);
    if (match) {
      if (match.vec4Access.members.at(-1)?.instruction === store) this.emitVec4Store(match.vec4Access, match.location);
      return;
    }

    const word = this.locateWord(store);
    if (!word) return;
    if (store.access.bytes < 4) {
      this.emitNarrowStore(store, word);
      return;
    }
    const { storage, reference } = word;
    const value = this.formatElement(store.value, storage);
    this.code.emitLine(
      storage.form === "atomic" ? `atomicStore(&${reference}, ${value});` : `${reference} = ${value};`,
    );
  }

  emitAtomic(atomic: Atomic): string {
    const word = this.locateWord(atomic);
    if (word?.storage.form !== "atomic") return "0u";
    const { storage, reference } = word;
    const { opcode } = atomic;
    const operands = atomic.operands.map((operand) => this.formatElement(operand, storage));
    let old: string;
    if (opcode === "compareExchange") {
      old = this.emitExchangeLoop(
        word,
        at(operands, 0),
        at(operands, 1),
        (observed) => `${observed} == ${operands[0]}`,
      );
    } else if ((opcode === "smin" || opcode === "smax") && storage.element === "u32") {
      const signedOperand = `bitcast<i32>(${operands[0]})`;
      const formatImprovementTest = (observed: string): string =>
        `(${signedOperand} ${opcode === "smin" ? "<" : ">"} bitcast<i32>(${observed}))`;
      old = this.emitExchangeLoop(word, `atomicLoad(&${reference})`, at(operands, 0), formatImprovementTest);
    } else {
      old = `${atomicFunctions[opcode]}(${[`&${reference}`, ...operands].join(", ")})`;
    }
    return formatBitcast(old, storage.element, "u32");
  }

  /**
   * Emits a compare-and-swap loop that stores `value` while the word passes `test`, and returns the old word. WGSL's
   * swap may fail spuriously.
   */
  private emitExchangeLoop(
    { reference, storage }: WordReference,
    initial: string,
    value: string,
    test: (observed: string) => string,
  ): string {
    const { code } = this;
    const variable = code.declareVariable("i32", formatBitcast(initial, storage.element, "u32"));
    const observed = formatBitcast(variable, "u32", storage.element);
    code.emitBlock(`while (${test(observed)})`, () => {
      const result = code.define(`atomicCompareExchangeWeak(&${reference}, ${observed}, ${value})`);
      code.emitLine(`if (${result}.exchanged) { break; }`);
      code.emitLine(`${variable} = ${formatBitcast(`${result}.old_value`, storage.element, "u32")};`);
    });
    return observed;
  }

  private emitNarrowStore({ access, value }: Store, { storage, reference, shift }: WordReference): void {
    const { code } = this;
    const low = formatLowMask(access.bytes);
    const mask = code.define(`${low} << ${shift}`);
    const bits = code.define(`(${code.formatValue(value)} & ${low}) << ${shift}`);
    if (storage.form !== "atomic") {
      code.emitLine(`${reference} = (${reference} & ~${mask}) | ${bits};`);
      return;
    }
    // Only the bits that must end as 0 are cleared, so threads that write the same value never expose an intermediate
    // one.
    code.emitLine(`atomicAnd(&${reference}, ${formatBitcast(`~${mask} | ${bits}`, "u32", storage.element)});`);
    code.emitLine(`atomicOr(&${reference}, ${formatBitcast(bits, "u32", storage.element)});`);
  }

  private emitVec4Store(vec4Access: Vec4Access, location: StorageLocation): void {
    const lanes: string[] = [];
    for (const { instruction, lane } of vec4Access.members) {
      if (instruction.kind === "store") lanes[lane] = this.formatElement(instruction.value, location.storage);
    }
    this.code.emitLine(`${this.formatVec4Reference(vec4Access, location)} = vec4(${lanes.join(", ")});`);
  }

  private formatElement(value: Value, { element }: Storage): string {
    const type = getWgslType(value.type);
    const expression = this.code.formatValue(value);
    return formatBitcast(
      type !== element && isLiteral(value) ? this.code.define(expression) : expression,
      type,
      element,
    );
  }

  private findVec4Access(instruction: Load | Store): { vec4Access: Vec4Access; location: StorageLocation } | undefined {
    const vec4Access = this.vec4Accesses.get(instruction);
    const location = vec4Access && this.layout.locations.get(getAccessedObject(instruction));
    if (!vec4Access || location?.storage.form !== "vec4" || location.misaligned) return undefined;
    // A constant index past the end of a uniform is left to `locateWord`.
    const base = getLiteralInteger(vec4Access.base);
    if (base !== undefined && (base + vec4Access.offset) >>> 0 >= (location.storage.size ?? Infinity)) return undefined;
    return vec4Access.members.length > 1 ? { vec4Access, location } : undefined;
  }

  private formatVec4Reference({ base, offset }: Vec4Access, { storage, start }: StorageLocation): string {
    const address = formatSum([getLiteralInteger(base) ?? this.code.formatValue(base), offset, start]);
    return `${storage.name}[${address} >> 4u]`;
  }

  private locateWord(instruction: Load | Store | Atomic): WordReference | undefined {
    const location = this.layout.locations.get(getAccessedObject(instruction));
    if (!location) return undefined;
    const { storage, start } = location;
    const { name, form, size = Number.POSITIVE_INFINITY, wordStride } = storage;
    const { address } = instruction.access;
    const constantAddress = getLiteralInteger(address);

    if (constantAddress !== undefined && typeof start === "number" && wordStride === undefined) {
      const byte = (constantAddress + start) >>> 0;
      // WGSL rejects a constant index past the end of an array, even in code that never runs.
      if (byte >= size) return undefined;
      const index = form === "vec4" ? `[${byte >>> 4}u][${(byte >>> 2) & 3}]` : `[${byte >>> 2}u]`;
      return { storage, reference: name + index, shift: formatUnsigned((byte & 3) * 8) };
    }
    const byte = formatSum([constantAddress ?? this.code.formatValue(address), start]);
    // A `let` keeps the product from being a constant expression, whose overflow WGSL would reject.
    const word = wordStride
      ? `${spilledBase} + ${this.code.define(`${byte} >> 2u`)} * ${wordStride}u`
      : `${byte} >> 2u`;
    const index = form === "vec4" ? `[${byte} >> 4u][(${byte} >> 2u) & 3u]` : `[${word}]`;
    return { storage, reference: name + index, shift: `((${byte} & 3u) << 3u)` };
  }
}

function formatSum(terms: readonly (number | string)[]): string {
  const constant = terms.reduce<number>((total, term) => (typeof term === "number" ? total + term : total), 0);
  const parts = terms.filter((term) => typeof term === "string");
  if (constant !== 0 || parts.length === 0) parts.push(formatUnsigned(constant));
  return parts.length > 1 ? `(${parts.join(" + ")})` : at(parts, 0);
}

function formatBitcast(expression: string, from: string, to: string): string {
  return from === to ? expression : `bitcast<${to}>(${expression})`;
}

function formatLowMask(bytes: number): string {
  return formatUnsigned(2 ** (8 * bytes) - 1);
}
