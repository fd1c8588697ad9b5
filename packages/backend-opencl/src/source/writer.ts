import type { Constant, Type, Value } from "@ndrange/compiler/ir";

const cTypes: Readonly<Record<Type, string | undefined>> = {
  bool: "bool",
  i32: "uint",
  i64: "ulong",
  f32: "float",
  f64: "double",
  ptr: undefined,
};

/** Integers are unsigned, so that they wrap. Signed operations cast their operands and results. */
export function getCType(type: Type): string {
  const name = cTypes[type];
  if (!name) throw new Error(`Internal error: a value of type ${type} reached the OpenCL C emitter`);
  return name;
}

export const getSignedCType = (type: Type): string => getCType(type).slice(1);

/** The statements of one function, and the names of its values. No name is taken from the user's source. */
export class SourceWriter {
  /** The number of open blocks. */
  depth = 1;
  /** Whether the variables of new values are `volatile`. */
  definesVolatile = false;
  private readonly lines: string[] = [];
  private readonly names = new Map<Value, string>();
  private nameCount = 0;

  toString(): string {
    return this.lines.join("\n");
  }

  writeLine(text: string): void {
    this.lines.push("  ".repeat(this.depth) + text);
  }

  writeBlock(header: string, writeBody: () => void): void {
    this.writeLine(`${header} {`);
    this.depth++;
    writeBody();
    this.depth--;
    this.writeLine("}");
  }

  createName(): string {
    return `v${this.nameCount++}`;
  }

  /** Declares a new variable, and returns its name. */
  declare(cType: string, initializer: string): string {
    const name = this.createName();
    this.writeLine(`${cType} ${name} = ${initializer};`);
    return name;
  }

  /** Declares the variable that holds `value`. */
  define(value: Value, initializer: string): void {
    const qualifier = this.definesVolatile ? "volatile " : "";
    this.names.set(value, this.declare(qualifier + getCType(value.type), initializer));
  }

  /** Returns an expression that needs no parentheses. */
  format(value: Value): string {
    if (value.kind === "constant") return formatConstant(value);
    if (value.kind === "undefined") return `((${getCType(value.type)})0)`;
    if (value.kind === "id") return `${value.scope}_id${value.axis}`;
    const name = this.names.get(value);
    if (name === undefined) throw new Error(`Internal error: a ${value.kind} is used before its definition`);
    return name;
  }
}

/** A float is written as its bits, which is exact for NaN, infinities and subnormals too. */
function formatConstant({ type, value }: Constant): string {
  switch (type) {
    case "i32":
      return `${Number(value) >>> 0}u`;
    case "i64":
      return `${BigInt.asUintN(64, BigInt(value))}ul`;
    case "f32":
      return `as_float(0x${new Uint32Array(Float32Array.of(Number(value)).buffer)[0]?.toString(16)}u)`;
    case "f64":
      return `as_double(0x${new BigUint64Array(Float64Array.of(Number(value)).buffer)[0]?.toString(16)}ul)`;
    default:
      return String(value);
  }
}
