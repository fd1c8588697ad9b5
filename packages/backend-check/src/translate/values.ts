/** The representation of IR values in generated code. */
import type { Constant, Type, Value, Variable } from "@ndrange/compiler/ir";
import { createTaint } from "../checks/taint.ts";
import { encodeFloat32, encodeFloat64 } from "./arithmetic.ts";
import { isWide } from "./operations.ts";
import type { ProgramTables } from "./program.ts";

/** Each part is a name or a literal. A pointer's `bits` are an offset into its `extent`. */
export interface ValueParts {
  readonly bits: string;
  readonly taint: string;
  readonly extent?: string;
  /** Absent if the value cannot derive from an atomic word, or if the kernel tracks no dependencies. */
  readonly dependency?: string;
}

export const untainted = "0";

export function createZeroParts(type: Type, taint: string = untainted): ValueParts {
  const bits = type === "bool" ? "false" : isWide(type) ? "0n" : "0";
  return { bits, taint, extent: type === "ptr" ? "nullExtent" : undefined };
}

/** The JavaScript identifiers of one procedure's values and variables. */
export class ValueTable {
  readonly #tables: ProgramTables;
  readonly #parts = new Map<Value | Variable, ValueParts>();
  #count = 0;

  constructor(tables: ProgramTables) {
    this.#tables = tables;
  }

  createNames(type: Type): ValueParts {
    const number = this.#count++;
    const dependency = this.#tables.synchronization.tracksDependencies ? `d${number}` : undefined;
    return { bits: `v${number}`, taint: `t${number}`, extent: type === "ptr" ? `e${number}` : undefined, dependency };
  }

  /** The parts of `values` in the order in which calls and assignments pass them. */
  listParts(values: readonly ValueParts[]): string[] {
    const { tracksDependencies } = this.#tables.synchronization;
    return values.flatMap(({ bits, taint, extent, dependency }) => [
      bits,
      taint,
      ...(extent ? [extent] : []),
      ...(tracksDependencies ? [`${dependency}`] : []),
    ]);
  }

  emitAssignments(targets: readonly ValueParts[], sources: readonly ValueParts[]): string {
    const values = this.listParts(sources);
    return this.listParts(targets)
      .map((name, index) => `${name} = ${values[index]}`)
      .join(", ");
  }

  bind(value: Value | Variable, parts: ValueParts = this.createNames(value.type)): ValueParts {
    this.#parts.set(value, parts);
    return parts;
  }

  find(variable: Variable): ValueParts | undefined {
    return this.#parts.get(variable);
  }

  getParts(value: Value): ValueParts {
    switch (value.kind) {
      case "constant":
        return { bits: formatLiteral(value), taint: untainted };
      case "undefined":
        // An undefined value without an origin is padding.
        return createZeroParts(value.type, value.origin && `${createTaint(this.#tables.addOrigin(value.origin))}`);
      case "address":
        return { bits: "0", taint: untainted, extent: this.#tables.getExtentExpression(value.object) };
      case "id":
        return { bits: `item.${value.scope}[${value.axis}]`, taint: untainted };
      default: {
        const parts = this.#parts.get(value);
        if (!parts) throw new Error(`Internal error: a ${value.kind} is used where it is not visible`);
        return parts;
      }
    }
  }
}

function formatLiteral({ type, value }: Constant): string {
  const bits = type === "f32" ? encodeFloat32(Number(value)) : type === "f64" ? encodeFloat64(Number(value)) : value;
  return `(${bits}${isWide(type) ? "n" : ""})`;
}
