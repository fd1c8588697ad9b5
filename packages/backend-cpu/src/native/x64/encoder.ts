/** Encodes machine instructions and moves, once registers are allocated. */
import type { InstructionEncoder } from "../machine/backend.ts";
import type { CodeBuffer, Label } from "../machine/code-buffer.ts";
import { getRegisterIndex, type Location, type Operand, type RegisterType } from "../machine/operands.ts";
import {
  type ByteSink,
  encodeJump,
  encodeNamed,
  encodePadding,
  encodePhysical,
  getBroadcastSize,
  type Modifiers,
  maximumShortDistance,
  type PhysicalAddress,
  type PhysicalArgument,
} from "./encoding/encode.ts";
import { type ConditionCode, negateCondition } from "./encoding/general-table.ts";
import type { Encoding } from "./encoding/notation.ts";
import { encodeEpilogue, encodePrologue } from "./frame.ts";
import { type Argument, isOperand, type X64Opcode } from "./opcode.ts";
import { generalRegisters, memoryRegister } from "./registers.ts";
import type { Processor } from "./tuning.ts";

const { rsp, rbp, r13 } = generalRegisters;

/** A `Step` whose operands are resolved. */
interface PhysicalStep extends Modifiers {
  readonly encoding: Encoding;
  readonly size: number;
  readonly args: readonly PhysicalArgument[];
}

export function createEncoder(processor: Processor): InstructionEncoder<X64Opcode> {
  /** `test` is the instruction before the jump, which the processor may fuse with it. */
  const encodeAlignedJump = (
    buffer: CodeBuffer,
    target: Label,
    test?: PhysicalStep,
    condition?: ConditionCode,
  ): void => {
    if (processor.hasJumpErratum) padJump(buffer, target, test);
    if (test) encodeStep(buffer, test);
    encodeJump(buffer, target, condition);
  };
  return {
    encodeInstruction(buffer, opcode, locations) {
      for (const step of resolveSteps(buffer, opcode, locations, processor)) encodeStep(buffer, step);
    },
    encodeBranch(buffer, opcode, locations, outcome, target) {
      const condition = opcode.condition as ConditionCode;
      const steps = resolveSteps(buffer, opcode, locations, processor);
      for (const step of steps.slice(0, -1)) encodeStep(buffer, step);
      encodeAlignedJump(buffer, target, steps.at(-1), outcome ? condition : negateCondition(condition));
    },
    encodeJump: encodeAlignedJump,
    encodeMove,
    encodePrologue,
    encodeEpilogue,
    encodeWordStore: (buffer, address, value) =>
      encodeNamed(buffer, "movStore", 4, { base: memoryRegister, index: address }, value),
    encodePadding,
  };
}

const hasPeriod = (bytes: Uint8Array, period: number): boolean =>
  bytes.length > period && bytes.every((byte, index) => byte === bytes[index % period]);

function resolveLocation(buffer: CodeBuffer, location: Location): number | PhysicalAddress {
  if (location.kind === "register") return location.index;
  if (location.kind === "stack") return { base: rsp, displacement: location.offset };
  return { label: buffer.getPoolLabel(location.bytes) };
}

function resolveSteps(
  buffer: CodeBuffer,
  opcode: X64Opcode,
  locations: readonly Location[],
  { hasAvx512 }: Processor,
): PhysicalStep[] {
  const getLocation = (operand: Operand): Location => locations[opcode.operands.indexOf(operand)] as Location;
  const getRegister = (operand: Operand | number | undefined): number | undefined =>
    typeof operand === "object" ? getRegisterIndex(getLocation(operand)) : operand;
  const steps = opcode.chooseSteps?.((argument) => (isOperand(argument) ? getLocation(argument) : undefined));
  return (steps ?? opcode.steps).map(({ encoding, size, args, mask, isZeroing, isLocked }) => {
    const resolve = (argument: Argument): PhysicalArgument => {
      if (typeof argument !== "object") return argument;
      if (argument.role === "address") {
        const { scale = 1, displacement, isBroadcast } = argument;
        const [base, index] = [getRegister(argument.base), getRegister(argument.index)];
        // As a base, these two need a displacement, and a `lea` of three terms is slow.
        if (encoding.name === "lea" && (base === rbp || base === r13) && index !== undefined && scale === 1)
          return { base: index, index: base, displacement };
        return { base, index, scale, displacement, isBroadcast };
      }
      const location = getLocation(argument);
      const period = getBroadcastSize(encoding);
      return location.kind === "constant" && hasAvx512 && encoding.canBroadcast && hasPeriod(location.bytes, period)
        ? { label: buffer.getPoolLabel(location.bytes.slice(0, period)), isBroadcast: true }
        : resolveLocation(buffer, location);
    };
    return { encoding, size, args: args.map(resolve), mask: getRegister(mask), isZeroing, isLocked };
  });
}

function encodeStep(buffer: CodeBuffer, step: PhysicalStep): void {
  const { encoding, size, args, mask } = step;
  // Sapphire Rapids waits for the previous value of this instruction's destination, whose latency is 15 cycles.
  if (encoding.name === "vpmullq" && !mask && args.lastIndexOf(args[0] as number) === 0)
    encodeNamed(buffer, "vxorps", 16, ...new Array<number>(3).fill(args[0] as number));
  encodePhysical(buffer, encoding, size, args, step);
}

function measureStep({ encoding, size, args }: PhysicalStep): number {
  let length = 0;
  const counter: ByteSink = {
    emitByte: () => length++,
    emitInt32: () => {
      length += 4;
    },
    addFixup() {},
  };
  encodePhysical(counter, encoding, size, args);
  return length;
}

/** Pads so that `test` and a jump to `target` neither cross a 32-byte boundary nor end at one. */
function padJump(buffer: CodeBuffer, target: Label, test: PhysicalStep | undefined): void {
  const distance = buffer.getDistanceBound(target);
  // The jump's own query of its distance comes up to 32 bytes later.
  const length = (test ? measureStep(test) : 0) + (distance + 32 <= maximumShortDistance ? 2 : 6);
  const remaining = buffer.getPaddingSize(32);
  // The first pass assumes the worst case.
  encodePadding(buffer, distance === Infinity ? length : remaining <= length ? remaining : 0);
}

/** The instruction that loads `type` from memory. Its name with `Store` appended is the opposite. */
function getLoadName({ registerClass, size }: RegisterType): string {
  if (registerClass !== "vector") return registerClass === "mask" ? "kmovq" : "mov";
  return size <= 4 ? "vmovd" : size === 8 ? "vmovq" : "vmovups";
}

function encodeMove(buffer: CodeBuffer, type: RegisterType, destination: Location, source: Location): void {
  const { registerClass, size } = type;
  if (source.kind === "constant") {
    encodeConstant(buffer, type, getRegisterIndex(destination), source.bytes);
    return;
  }
  const args = [resolveLocation(buffer, destination), resolveLocation(buffer, source)];
  if (destination.kind !== "register") encodeNamed(buffer, `${getLoadName(type)}Store`, size, ...args);
  else if (source.kind === "register" && registerClass === "vector")
    encodeNamed(buffer, "vmovups", Math.max(size, 16), ...args);
  else encodeNamed(buffer, getLoadName(type), size, ...args);
}

const broadcastNames = { 4: "vpbroadcastd", 8: "vpbroadcastq", 16: "vbroadcasti32x4" } as const;

function encodeConstant(buffer: CodeBuffer, type: RegisterType, register: number, bytes: Uint8Array): void {
  const { registerClass, size } = type;
  if (bytes.every((byte) => byte === 0)) {
    if (registerClass === "general") encodeNamed(buffer, "xor", 4, register, register);
    else encodeNamed(buffer, registerClass === "mask" ? "kxorq" : "vxorps", 16, register, register, register);
  } else if (registerClass === "general") {
    const value = new DataView(bytes.buffer, bytes.byteOffset).getBigInt64(0, true);
    if (value === BigInt.asUintN(32, value)) encodeNamed(buffer, "movUnsigned32", 4, register, value);
    else encodeNamed(buffer, value === BigInt.asIntN(32, value) ? "movImm32" : "movImm64", 8, register, value);
  } else {
    const period = registerClass === "vector" && size >= 16 && ([4, 8, 16] as const).find((n) => hasPeriod(bytes, n));
    const label = buffer.getPoolLabel(period ? bytes.slice(0, period) : bytes);
    encodeNamed(buffer, period ? broadcastNames[period] : getLoadName(type), size, register, { label });
  }
}
