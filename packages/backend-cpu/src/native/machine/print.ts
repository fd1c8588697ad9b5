import { at } from "@ndrange/compiler";
import type { NativeBackend } from "./backend.ts";
import type { AllocatedFunction } from "./encode.ts";
import { type Block, getInstructions, type MachineFunction, type MachineInstruction } from "./nodes.ts";
import type { Location, Operand, RegisterType, VirtualRegister } from "./operands.ts";

export type Formatter<Opcode> = Pick<NativeBackend<Opcode>, "formatOpcode" | "formatRegister">;

export function printMachineFunction<Opcode>(
  { blocks }: MachineFunction<Opcode>,
  formatter: Formatter<Opcode>,
): string {
  const formatOperand = ({ register, fixed, allowsMemory, tiedTo, isEarlyClobber }: Operand): string => {
    const constraints = [
      fixed !== undefined && formatter.formatRegister(register.registerClass, fixed),
      allowsMemory && "memory",
      tiedTo && `tied ${tiedTo.join("|")}`,
      isEarlyClobber && "early",
    ].filter(Boolean);
    return formatVirtualRegister(register) + (constraints.length > 0 ? `{${constraints.join(" ")}}` : "");
  };
  const lines = blocks.flatMap((block) => [
    formatHeading(block, formatList(block.parameters)),
    ...getInstructions(block).map((instruction) =>
      formatInstruction(instruction, instruction.operands.map(formatOperand), formatter),
    ),
    formatTerminator(block, (target) => target, block.terminator.kind === "jump" ? block.terminator.arguments : []),
  ]);
  return `${lines.join("\n")}\n`;
}

export function printAllocatedFunction<Opcode>(
  { code, layout, frame }: AllocatedFunction<Opcode>,
  formatter: Formatter<Opcode>,
): string {
  const formatLocation = (location: Location, { registerClass }: RegisterType): string => {
    if (location.kind === "register") return formatter.formatRegister(registerClass, location.index);
    return location.kind === "stack" ? `stack[${location.offset}]` : formatConstant(location.bytes);
  };
  const lines = layout.blocks.flatMap((block) => [
    formatHeading(block, ""),
    ...at(code, block.index).map((item) => {
      if (item.kind === "move")
        return `  ${formatLocation(item.destination, item.type)} = move ${formatLocation(item.source, item.type)}`;
      const { instruction, locations } = item;
      const operands = instruction.operands.map(({ register }, index) =>
        formatLocation(at(locations, index), register),
      );
      return formatInstruction(instruction, operands, formatter);
    }),
    formatTerminator(block, ({ index }) => at(layout.destinations, index), []),
  ]);
  return `frame ${frame.size}\n${lines.join("\n")}\n`;
}

function formatHeading({ index, scope }: Block, parameters: string): string {
  let loopDepth = 0;
  for (let { loop } = scope; loop; loop = loop.parent?.loop) loopDepth++;
  return `b${index}${parameters}:${loopDepth > 0 ? ` loop ${loopDepth}` : ""}${scope.coldDepth > 0 ? " cold" : ""}`;
}

function formatInstruction<Opcode>(
  { opcode, operands, trap }: MachineInstruction<Opcode>,
  texts: readonly string[],
  formatter: Formatter<Opcode>,
): string {
  const joinRole = (role: Operand["role"]): string =>
    texts.filter((_, index) => operands[index]?.role === role).join(", ");
  const results = joinRole("definition");
  const prefix = trap ? `trap ${trap.failure ?? "stop"} ${trap.outcome ? "if" : "unless"} ` : "";
  return `  ${prefix}${results && `${results} = `}${formatter.formatOpcode(opcode)} ${joinRole("use")}`.trimEnd();
}

function formatTerminator<Opcode>(
  { terminator }: Block<Opcode>,
  resolve: (target: Block<Opcode>) => Block<Opcode>,
  values: readonly VirtualRegister[],
): string {
  if (terminator.kind === "return") return "  return";
  if (terminator.kind === "jump") return `  jump b${resolve(terminator.target).index}${formatList(values)}`;
  return `  branch b${resolve(terminator.whenTrue).index}, b${resolve(terminator.whenFalse).index}`;
}

const formatList = (values: readonly VirtualRegister[]): string =>
  values.length > 0 ? `(${values.map(formatVirtualRegister).join(", ")})` : "";

function formatVirtualRegister({ id, registerClass, constant, isUndefined }: VirtualRegister): string {
  if (isUndefined) return "undefined";
  return constant ? formatConstant(constant) : `%${registerClass[0]}${id}`;
}

/** Hexadecimal 32-bit words from the lowest up, or one word and a count if all are equal. */
function formatConstant(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const words = Array.from({ length: bytes.length / 4 }, (_, index) => view.getUint32(4 * index, true).toString(16));
  if (words.slice(1).every((word) => word === "0")) return `#${words[0]}`;
  return words.every((word) => word === words[0]) ? `#${words[0]}*${words.length}` : `#${words.join(":")}`;
}
