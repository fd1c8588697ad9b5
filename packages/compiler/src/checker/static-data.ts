/** The initial bytes of variables with static storage duration. */
import type { Span } from "../source/source-file.ts";
import { evaluateAddress, evaluateLanes, evaluateLvalueAddress, writeLanes } from "./constants.ts";
import { type Context, isInvalid } from "./context.ts";
import type { Expression, Initializer, Relocation, StaticData, VariableSymbol } from "./typed-tree.ts";
import { type CType, getCTypeSize, scalars } from "./types.ts";

export function evaluateStaticData(context: Context, type: CType, initializer: Initializer): StaticData {
  const bytes = new Uint8Array(getCTypeSize(type));
  const view = new DataView(bytes.buffer);
  const relocations = new Map<number, Relocation>();

  const writeInitializer = (source: Initializer, offset: number): boolean =>
    source.kind === "value"
      ? writeValue(source.value, offset)
      : source.entries.every((entry) => writeValue(entry.value, offset + entry.offset));

  const writeValue = (value: Expression, offset: number): boolean => {
    if (isInvalid(value)) return false;
    if (value.kind === "load" && value.lvalue.kind === "temporary")
      return writeInitializer(value.lvalue.initializer, offset);
    if (writeScalars(value, offset) || copyStaticData(value, offset)) return true;
    context.reportError(value.span, "initializer element is not a compile-time constant");
    return false;
  };

  const writeScalars = (value: Expression, offset: number): boolean => {
    // A JavaScript number may lose a NaN's sign and payload, so write the bytes that are reinterpreted.
    if (value.kind === "convert" && value.conversion === "reinterpret") return writeScalars(value.operand, offset);
    const address = value.type.kind === "pointer" ? evaluateAddress(value) : undefined;
    if (address?.target) {
      relocations.set(offset, { offset, target: address.target, addend: address.offset });
      return true;
    }
    relocations.delete(offset);
    const lanes = address ? [BigInt(address.offset)] : evaluateLanes(value);
    if (lanes) writeLanes(view, offset, lanes, value.type);
    return lanes !== undefined;
  };

  const copyStaticData = (value: Expression, offset: number): boolean => {
    const source = value.kind === "load" ? evaluateLvalueAddress(value.lvalue) : undefined;
    const data = source?.target?.data;
    if (!data) return false;
    const end = source.offset + getCTypeSize(value.type);
    bytes.set(data.bytes.subarray(source.offset, end).subarray(0, end - source.offset), offset);
    for (const relocation of data.relocations) {
      if (relocation.offset < source.offset || relocation.offset >= end) continue;
      const newOffset = relocation.offset - source.offset + offset;
      relocations.set(newOffset, { ...relocation, offset: newOffset });
    }
    return true;
  };

  writeInitializer(initializer, 0);
  return { bytes, relocations: [...relocations.values()] };
}

/** A compiler-generated variable. It is `constant` if it has `data`, and otherwise `private`. */
export function createUnnamedVariable(name: string, type: CType, span: Span, data?: StaticData): VariableSymbol {
  return {
    kind: "variable",
    name,
    span,
    type,
    space: data ? "constant" : "private",
    isConst: data !== undefined,
    isVolatile: false,
    minimumAlign: 1,
    storage: data ? "static" : "automatic",
    addressTaken: false,
    data,
    knownValue: undefined,
  };
}

export function createStringVariable(text: Uint8Array, span: Span): VariableSymbol {
  const bytes = new Uint8Array(text.length + 1);
  bytes.set(text);
  const type: CType = { kind: "array", element: scalars.char, length: bytes.length };
  return createUnnamedVariable("string", type, span, { bytes, relocations: [] });
}
