/** The x64 machine instruction: a short sequence of processor instructions over the machine IR's operands. */
import type { Location, Operand } from "../machine/operands.ts";
import type { ConditionCode } from "./encoding/general-table.ts";
import type { Encoding } from "./encoding/notation.ts";
import { getEncoding } from "./encoding/table.ts";
import { formatRegister } from "./registers.ts";

/** `base + index * scale + displacement`. A number as `base` is a physical register. */
export interface AddressArgument {
  readonly role: "address";
  readonly base?: Operand | number;
  readonly index?: Operand;
  readonly scale?: number;
  readonly displacement: number;
  readonly isBroadcast?: boolean;
}

/** A number is an immediate, or a physical register where the encoding expects a register. */
export type Argument = Operand | AddressArgument | number | bigint;

/** One processor instruction. */
export interface Step {
  readonly encoding: Encoding;
  readonly size: number;
  readonly args: readonly Argument[];
  readonly mask?: Operand;
  readonly isZeroing?: boolean;
  readonly isLocked?: boolean;
}

/** Where the allocator put an operand. An address or an immediate has no location. */
export type Locator = (argument: Argument) => Location | undefined;

export interface X64Opcode {
  readonly operands: readonly Operand[];
  readonly steps: readonly Step[];
  /** Replaces `steps` once the locations are known, for example to commute operands. */
  readonly chooseSteps?: (locate: Locator) => readonly Step[];
  /** For a branch: the flags that `steps` leave when its condition is true. */
  readonly condition?: ConditionCode;
}

export const isOperand = (argument: Argument): argument is Operand =>
  typeof argument === "object" && argument.role !== "address";

export const createStep = (name: string, size: number, ...args: Argument[]): Step => ({
  encoding: getEncoding(name),
  size,
  args,
});

export function isSameRegister(a: Location | undefined, b: Location | undefined): boolean {
  return a?.kind === "register" && b?.kind === "register" && a.index === b.index;
}

/** The operands of `steps`, after `leading`, whose indices are thus known. */
export function collectOperands(steps: readonly Step[], leading: readonly Argument[] = []): Operand[] {
  const operands: Operand[] = [];
  const add = (argument: Argument | undefined): void => {
    if (typeof argument !== "object") return;
    if (argument.role === "address") {
      add(argument.base);
      add(argument.index);
    } else if (!operands.includes(argument)) operands.push(argument);
  };
  leading.forEach(add);
  for (const { args, mask } of steps) {
    args.forEach(add);
    add(mask);
  }
  return operands;
}

/** For example `vaddps.64 $0{$3}, $1, [rdi + $2 + 16]`, where `$0` is the first operand. */
export function formatOpcode({ operands, steps, condition }: X64Opcode): string {
  const formatArgument = (argument: Argument): string => {
    if (typeof argument !== "object") return `${argument}`;
    if (argument.role !== "address") return `$${operands.indexOf(argument)}`;
    const { base, index, scale = 1, displacement, isBroadcast } = argument;
    const terms = [
      typeof base === "number" ? formatRegister("general", base) : base && formatArgument(base),
      index && `${formatArgument(index)}${scale === 1 ? "" : `*${scale}`}`,
      displacement,
    ];
    return `[${terms.filter(Boolean).join(" + ")}]${isBroadcast ? "{broadcast}" : ""}`;
  };
  const formatStep = ({ encoding, size, args, mask, isZeroing, isLocked }: Step): string => {
    const name = `${isLocked ? "lock " : ""}${encoding.name}${encoding.sizes.length > 1 ? `.${size}` : ""}`;
    const suffix = `${mask ? `{${formatArgument(mask)}}` : ""}${isZeroing ? "{z}" : ""}`;
    const texts = args.map((argument, position) => `${formatArgument(argument)}${position === 0 ? suffix : ""}`);
    return `${name} ${texts.join(", ")}`.trim();
  };
  return [...steps.map(formatStep), ...(condition ? [`j${condition}`] : [])].join("; ");
}
