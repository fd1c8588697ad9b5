import { argumentBufferObject } from "../argument-buffer.ts";
import { at } from "../arrays.ts";
import type { Access, Barrier, Instruction, MemoryObject, Procedure, Region, Value, Variable } from "./nodes.ts";

/**
 * The text form of a procedure: the memory objects that it uses, itself, and the procedures that it calls.
 * `parseProcedure` reads it back. It omits source locations and the origins of undefined values.
 */
export function printProcedure(procedure: Procedure): string {
  return new Printer().print(procedure);
}

/** Gives each entity a unique name: its own, with a numeric suffix if that is taken. */
const formatFences = ({ local, global }: Barrier["fences"]): string =>
  `${local ? " local" : ""}${global ? " global" : ""}`;

class NameTable<Entity extends { readonly name: string }> {
  /** In the order of first use. */
  readonly names = new Map<Entity, string>();
  private readonly counts = new Map<string, number>();

  getName(entity: Entity): string {
    let name = this.names.get(entity);
    if (name === undefined) {
      const base = entity.name.replace(/\W/g, "_") || "_";
      const count = this.counts.get(base) ?? 0;
      this.counts.set(base, count + 1);
      name = count === 0 ? base : `${base}.${count}`;
      this.names.set(entity, name);
    }
    return name;
  }
}

function formatObject({ space, align, size, slot, contents }: MemoryObject, name: string): string {
  const hex = contents && Array.from(contents, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const attributes = Object.entries({ align, size, slot, contents: hex === undefined ? undefined : `"${hex}"` })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key} ${value}`);
  return `object @${name}: ${[space, ...attributes].join(", ")}`;
}

class Printer {
  private readonly objects = new NameTable<MemoryObject>();
  private readonly variables = new NameTable<Variable>();
  private readonly procedures = new NameTable<Procedure>();
  private readonly numbers = new Map<Value, number>();
  private readonly lines: string[] = [];

  print(root: Procedure): string {
    // The argument buffer is predeclared, so it must get its own name.
    this.objects.getName(argumentBufferObject);
    this.procedures.getName(root);
    // Printing a call appends its callee to the table.
    for (const [procedure, name] of this.procedures.names) this.printProcedure(procedure, name);
    const declarations = [...this.objects.names].slice(1).map(([object, name]) => formatObject(object, name));
    return [...declarations, ...this.lines].join("\n");
  }

  private printProcedure({ parameters, body, isLibrary, isOutlined, specializedOn }: Procedure, name: string): void {
    this.numbers.clear();
    const signature = `${name}(${parameters.map((value) => this.formatDeclaration(value)).join(", ")})`;
    const specialization = specializedOn?.length ? ` specialized (${specializedOn.join(", ")})` : "";
    this.lines.push(
      `procedure ${signature}${isLibrary ? " library" : ""}${isOutlined ? " outlined" : ""}${specialization} {`,
    );
    this.printRegion(body, "  ", "return");
    this.lines.push("}", "");
  }

  private printRegion({ instructions, yields }: Region, indent: string, verb: string): void {
    for (const instruction of instructions) this.printInstruction(instruction, indent);
    if (yields.length > 0) this.lines.push(`${indent}${verb} ${this.formatValues(yields)}`);
  }

  private printInstruction(instruction: Instruction, indent: string): void {
    const inner = `${indent}  `;
    if (instruction.kind === "if") {
      const { results, condition, consequent, alternate } = instruction;
      this.lines.push(`${indent}${this.formatResults(results)}if ${this.formatValue(condition)} {`);
      this.printRegion(consequent, inner, "yield");
      if (alternate.instructions.length + alternate.yields.length > 0) this.lines.push(`${indent}} else {`);
      this.printRegion(alternate, inner, "yield");
      this.lines.push(`${indent}}`);
    } else if (instruction.kind === "loop") {
      const { results, carried, initial, head, condition, tail } = instruction;
      const defines = this.formatResults(results);
      const state = carried.map(
        (value, index) => `${this.formatDeclaration(value)} = ${this.formatValue(at(initial, index))}`,
      );
      const { unrollHint } = instruction;
      const hint = unrollHint === undefined ? "" : `unroll ${unrollHint === Infinity ? "full" : unrollHint} `;
      this.lines.push(`${indent}${defines}loop ${hint}(${state.join(", ")}) {`);
      this.printRegion(head, inner, "on exit yield");
      this.lines.push(`${indent}} while ${this.formatValue(condition)} {`);
      this.printRegion(tail, inner, "carry");
      this.lines.push(`${indent}}`);
    } else {
      this.lines.push(indent + this.formatInstruction(instruction));
    }
  }

  private formatInstruction(instruction: Exclude<Instruction, { kind: "if" | "loop" }>): string {
    switch (instruction.kind) {
      case "operation":
        return `${this.formatResults([instruction])}${instruction.opcode} ${this.formatValues(instruction.operands)}`;
      case "load": {
        const mnemonic = instruction.broadcast ? "broadcast" : "load";
        return `${this.formatResults([instruction])}${mnemonic} ${this.formatAccess(instruction.access)}`;
      }
      case "store":
        return `store ${this.formatAccess(instruction.access)}, ${this.formatValue(instruction.value)}`;
      case "atomic": {
        const { opcode, access, operands } = instruction;
        const results = this.formatResults([instruction]);
        const fields = [this.formatAccess(access), ...operands.map((value) => this.formatValue(value))];
        return `${results}atomic.${opcode} ${fields.join(", ")}`;
      }
      case "barrier":
        return `barrier${formatFences(instruction.fences)}`;
      case "subGroup": {
        const { opcode, operands, fences } = instruction;
        if (fences) return `subGroup.${opcode}${formatFences(fences)}`;
        return `${this.formatResults([instruction])}subGroup.${opcode} ${this.formatValues(operands)}`.trimEnd();
      }
      case "fence":
        return "memory fence";
      case "declare":
        return `declare @${this.objects.getName(instruction.object)}`;
      case "check": {
        const { value, limit, failure } = instruction;
        return `check ${this.formatValue(value)} < ${this.formatValue(limit)}, ${JSON.stringify(failure.message)}`;
      }
      case "get":
        return `${this.formatResults([instruction])}get $${this.variables.getName(instruction.variable)}`;
      case "set":
        return `set $${this.variables.getName(instruction.variable)}, ${this.formatValue(instruction.value)}`;
      case "call": {
        const { results, callee, operands } = instruction;
        return `${this.formatResults(results)}call ${this.procedures.getName(callee)}(${this.formatValues(operands)})`;
      }
    }
  }

  private formatAccess({
    object,
    address,
    space,
    bytes,
    align,
    vector,
    volatile,
    isScalar,
    mayBePadding,
  }: Access): string {
    const base = object ? `@${this.objects.getName(object)}` : space;
    return [
      volatile && "volatile",
      isScalar && "scalar",
      `${base}[${this.formatValue(address)}]:${bytes}`,
      object && object.space !== space && `in ${space}`,
      align !== bytes && `align ${align}`,
      vector && `vector(${vector.offset}, ${vector.align})`,
      mayBePadding && "padding",
    ]
      .filter(Boolean)
      .join(" ");
  }

  private formatResults(values: readonly Value[]): string {
    return values.length === 0 ? "" : `${values.map((value) => this.formatDeclaration(value)).join(", ")} = `;
  }

  private formatDeclaration(value: Value): string {
    return `${this.formatValue(value)}: ${value.type}`;
  }

  private formatValues(values: readonly Value[]): string {
    return values.map((value) => this.formatValue(value)).join(", ");
  }

  private formatValue(value: Value): string {
    switch (value.kind) {
      case "constant": {
        const text = Object.is(value.value, -0) ? "-0" : String(value.value);
        return value.type === "i32" || value.type === "bool" ? text : `${text}_${value.type}`;
      }
      case "undefined":
        return `undefined_${value.type}`;
      case "address":
        return `@${this.objects.getName(value.object)}`;
      case "id":
        return `${value.scope}.${"xyz"[value.axis]}`;
      default:
        return `%${this.numbers.getOrInsert(value, this.numbers.size)}`;
    }
  }
}
