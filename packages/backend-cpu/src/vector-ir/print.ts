import { at } from "@ndrange/compiler";
import { getSplatConstant } from "./constants.ts";
import type { Address, Instruction, LaneValue, Region, Value, VectorFunction } from "./nodes.ts";
import { formatType, isScalar } from "./types.ts";
import { getResults } from "./walk.ts";

export function printVectorFunction({ name, parameters, body }: VectorFunction): string {
  const printer = new Printer();
  printer.lines.push(`function ${name}(${printer.formatDeclarations(parameters)}) {`);
  printer.printRegion(body, "  ", "return");
  return `${printer.lines.join("\n")}\n}\n`;
}

const formatLane = (value: LaneValue): string => (Object.is(value, -0) ? "-0" : String(value));

class Printer {
  readonly lines: string[] = [];
  private readonly numbers = new Map<Value, number>();

  printRegion({ instructions, yields }: Region, indent: string, verb: string): void {
    for (const instruction of instructions) this.printInstruction(instruction, indent);
    if (yields.length > 0) this.lines.push(`${indent}${verb} ${this.formatValues(yields)}`);
  }

  formatDeclarations(values: readonly Value[]): string {
    return values.map((value) => `${this.formatValue(value)}: ${formatType(value.type)}`).join(", ");
  }

  private printInstruction(instruction: Instruction, indent: string): void {
    const results = getResults(instruction);
    const start = results.length > 0 ? `${indent}${this.formatDeclarations(results)} = ` : indent;
    const inner = `${indent}  `;
    const formatOpening = ({ isCold }: Region): string => (isCold ? "cold {" : "{");
    if (instruction.kind === "if") {
      const { condition, consequent, alternate } = instruction;
      this.lines.push(`${start}if ${this.formatValue(condition)} ${formatOpening(consequent)}`);
      this.printRegion(consequent, inner, "yield");
      if (alternate.instructions.length + alternate.yields.length > 0)
        this.lines.push(`${indent}} else ${formatOpening(alternate)}`);
      this.printRegion(alternate, inner, "yield");
      this.lines.push(`${indent}}`);
    } else if (instruction.kind === "loop") {
      const { carried, initial, head, condition, tail, pollCost } = instruction;
      const state = carried.map(
        (value, index) => `${this.formatDeclarations([value])} = ${this.formatValue(at(initial, index))}`,
      );
      this.lines.push(`${start}${pollCost === undefined ? "" : "polling "}loop (${state.join(", ")}) {`);
      this.printRegion(head, inner, "on exit yield");
      this.lines.push(`${indent}} while ${this.formatValue(condition)} {`);
      this.printRegion(tail, inner, "carry");
      this.lines.push(`${indent}}`);
    } else {
      const mask = "mask" in instruction && instruction.mask ? ` where ${this.formatValue(instruction.mask)}` : "";
      this.lines.push(start + this.formatInstruction(instruction) + mask);
    }
  }

  private formatInstruction(instruction: Exclude<Instruction, { kind: "if" | "loop" }>): string {
    const address = "address" in instruction ? this.formatAddress(instruction.address) : "";
    switch (instruction.kind) {
      case "operation": {
        const { opcode, operands, indices } = instruction;
        return `${opcode} ${this.formatValues(operands)}${indices ? ` [${indices.join(" ")}]` : ""}`;
      }
      case "load":
        return `${instruction.volatile ? "volatile " : ""}load ${address}:${instruction.bytes}`;
      case "store":
        return `store ${address}:${instruction.bytes}, ${this.formatValue(instruction.value)}`;
      case "interleavedLoad":
        return `interleavedLoad ${address} fields ${instruction.fields.join(" ")}`;
      case "interleavedStore":
        return `interleavedStore ${address}, ${this.formatValues(instruction.values)}`;
      case "atomic":
        return `atomic.${instruction.opcode} ${address} ${this.formatValues(instruction.operands)}`.trimEnd();
      case "trap":
        return `trap ${instruction.failure} if ${this.formatValue(instruction.condition)}`;
      case "fence":
        return "fence";
    }
  }

  private formatAddress({ base, displacement, stride, offsets, cluster }: Address): string {
    const terms = [
      this.formatValue(base),
      displacement,
      stride && `lane * ${stride}`,
      offsets && `<${offsets.join(" ")}>`,
    ];
    return `[${terms.filter(Boolean).join(" + ")}${cluster ? ` cluster ${cluster}` : ""}]`;
  }

  private formatValues(values: readonly Value[]): string {
    return values.map((value) => this.formatValue(value)).join(", ");
  }

  private formatValue(value: Value): string {
    if (value.kind === "undefined") return "undefined";
    if (value.kind !== "constant") return `%${this.numbers.getOrInsert(value, this.numbers.size)}`;
    const splat = getSplatConstant(value);
    const lanes = splat === undefined ? value.values.map(formatLane).join(" ") : formatLane(splat);
    return isScalar(value.type) ? lanes : `<${lanes}>`;
  }
}
