import type { Constant, Type, Value } from "@ndrange/compiler/ir";
import { VariablePool } from "./variable-pool.ts";

/**
 * A word of the dispatch header that is always 0. A driver's optimizer can't know that, so it serves as an optimization
 * barrier.
 */
export const opaqueZero = "launch[0].w";

const smallestNormal = 2 ** -126;

/** Integers are `u32`; signed operations bitcast their operands and results. */
export function getWgslType(type: Type): "bool" | "u32" | "f32" {
  if (type === "i32") return "u32";
  if (type === "bool" || type === "f32") return type;
  throw new Error(`Internal error: WGSL has no ${type}`);
}

export const formatUnsigned = (value: number): string => `${value >>> 0}u`;

/**
 * The statements of one function, and the names of its values. All names are generated, never taken from the source.
 */
export class FunctionWriter {
  readonly variablePool: VariablePool = new VariablePool();
  private readonly lines: string[] = [];
  private readonly names = new Map<Value, string>();
  private indent = "  ";
  private nameCount = 0;

  toString(): string {
    return [...this.variablePool.declarations, ...this.lines].join("\n");
  }

  emitLine(text: string): void {
    this.lines.push(this.indent + text);
  }

  emitBlock(header: string, emitBody: () => void): void {
    const outer = this.indent;
    this.emitLine(`${header} {`);
    this.indent += "  ";
    emitBody();
    this.indent = outer;
    this.emitLine("}");
  }

  allocateName(): string {
    return `v${this.nameCount++}`;
  }

  /**
   * Emits a `let`. WGSL never treats one as a constant expression, whose overflow or division by zero it would reject.
   */
  define(expression: string): string {
    const name = this.allocateName();
    this.emitLine(`let ${name} = ${expression};`);
    return name;
  }

  /** Emits a `var`, which is valid until the end of the IR instruction that is being emitted. */
  declareVariable(type: Type, initial?: string): string {
    const pooled = this.variablePool.acquire(getWgslType(type));
    if (pooled) {
      this.emitLine(`${pooled} = ${initial ?? `${getWgslType(type)}()`};`);
      return pooled;
    }
    const name = this.allocateName();
    this.emitLine(`var ${name}: ${getWgslType(type)}${initial ? ` = ${initial}` : ""};`);
    return name;
  }

  bind(value: Value, name: string): void {
    this.names.set(value, name);
  }

  /** An expression that needs no parentheses. */
  formatValue(value: Value): string {
    if (value.kind === "constant") return formatLiteral(value);
    if (value.kind === "undefined") return `${getWgslType(value.type)}()`;
    if (value.kind === "id") return `${value.scope}_id.${"xyz"[value.axis]}`;
    const name = this.names.get(value);
    if (name === undefined) throw new Error(`Internal error: a ${value.kind} is used before it is defined`);
    return name;
  }
}

export function isLiteral(value: Value): boolean {
  return value.kind === "constant" || value.kind === "undefined";
}

function formatLiteral({ type, value }: Constant): string {
  if (type === "bool") return String(value);
  return getWgslType(type) === "u32" ? formatUnsigned(Number(value)) : formatFloatLiteral(Number(value));
}

function formatFloatLiteral(value: number): string {
  if (Object.is(value, 0)) return "0f";
  if (Number.isFinite(value) && Math.abs(value) >= smallestNormal) return value < 0 ? `(${value}f)` : `${value}f`;
  // WGSL rejects NaN and infinities in constants, and may drop denormals and the sign of zero.
  const bits = new DataView(Float32Array.of(value).buffer).getUint32(0, true);
  return `bitcast<f32>(${formatUnsigned(bits)} | ${opaqueZero})`;
}
