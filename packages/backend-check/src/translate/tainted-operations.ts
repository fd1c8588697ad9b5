/** The code for an operation's whole result: its bits, its taint and, for a pointer, its extent. */
import { at } from "@ndrange/compiler";
import type { Operation } from "@ndrange/compiler/ir";
import type { FunctionWriter } from "./function-writer.ts";
import { emitOperationExpression } from "./operations.ts";
import { untainted, type ValueParts } from "./values.ts";

export function translateOperation(writer: FunctionWriter, operation: Operation): ValueParts {
  const { opcode } = operation;
  const operands = writer.getAllParts(operation.operands);
  const [a, b = a, c = b] = [at(operands, 0), operands[1], operands[2]];
  const taints = operands.map(({ taint }) => taint).filter((taint) => taint !== untainted);
  const propagation = `propagateTaint("${opcode}", ${a.bits}, ${a.taint}, ${b.bits}, ${b.taint}, ${c.taint})`;
  const taint = taints.length > 0 ? `(${taints.join(" | ")}) && ${propagation}` : untainted;
  switch (opcode) {
    case "select": {
      const selectPart = (part: keyof ValueParts): string => `${a.bits} ? ${b[part]} : ${c[part]}`;
      const selectedTaint = taint === untainted ? untainted : `${a.taint} ? ${taint} : ${selectPart("taint")}`;
      return { bits: selectPart("bits"), taint: selectedTaint, extent: selectPart("extent") };
    }
    case "offset":
      return { bits: `${a.bits} + ${b.bits} | 0`, taint, extent: a.extent };
    case "ptrtoint":
      return convertPointerToInteger(a);
    case "inttoptr":
      return emitPointerFromInteger(writer, a);
    case "ptrspace":
      return { bits: `${a.extent}.spaceNumber`, taint };
    default: {
      const bits = operands.map((operand) => operand.bits);
      return { bits: emitOperationExpression(operation, bits), taint };
    }
  }
}

export function emitPointerFromInteger(writer: FunctionWriter, { bits, taint }: ValueParts): ValueParts {
  const extent = writer.emitTemporary("i32", { bits: `machine.findExtent(item, ${bits})`, taint: untainted }).bits;
  return { bits: `${bits} - ${extent}.address | 0`, taint, extent };
}

export function convertPointerToInteger({ bits, taint, extent }: ValueParts): ValueParts {
  return { bits: `${extent}.address + ${bits} | 0`, taint };
}
