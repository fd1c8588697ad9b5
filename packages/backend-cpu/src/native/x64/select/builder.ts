/** Emits x64 machine instructions, and folds loads into their memory operands. */
import { at } from "@ndrange/compiler";
import { encodeConstant, normalizeLane } from "../../../vector-ir/constants.ts";
import type { Address, LaneValue, Load, Operation, Value } from "../../../vector-ir/nodes.ts";
import type { VectorOpcode } from "../../../vector-ir/opcodes.ts";
import { getByteSize, getElementSize, isScalar, type VectorType } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import type { SelectionContext } from "../../machine/backend.ts";
import {
  defineRegister,
  type Operand,
  type RegisterType,
  useRegister,
  useRegisterOrMemory,
  type VirtualRegister,
} from "../../machine/operands.ts";
import { getBroadcastSize } from "../encoding/encode.ts";
import { type Encoding, getOperandSize, type RegisterOperandSpec } from "../encoding/notation.ts";
import { getEncoding } from "../encoding/table.ts";
import {
  type AddressArgument,
  type Argument,
  collectOperands,
  isOperand,
  isSameRegister,
  type Locator,
  type Step,
  type X64Opcode,
} from "../opcode.ts";
import { memoryRegister } from "../registers.ts";
import type { Processor } from "../tuning.ts";

/** A `Value` may become a memory operand, so one that several instructions read is passed as its register. */
export type Input = Value | VirtualRegister;
export type Source = Input | Argument;

/** AVX-512 masking. The lanes outside `mask` come from `fallback`, or else are zero. */
export interface Masking {
  readonly mask: VirtualRegister;
  readonly fallback?: VirtualRegister;
}

/** One processor instruction that writes its first operand and does not read it. */
export interface SimpleInstruction {
  readonly name: string;
  readonly size: number;
  readonly type: RegisterType;
  readonly sources: readonly Source[];
  /** Whether the first two sources can be exchanged. */
  readonly isCommutative?: boolean;
  /** Set if it takes no mask, or masks other lanes than those of its result. */
  readonly isUnmaskable?: boolean;
}

/** The order in which an instruction takes its inputs: the one that it overwrites first, and any in memory last. */
export type InputOrder = readonly number[];

/** One processor instruction that overwrites any of its inputs, and can read any other from memory. */
export interface DestructiveInstruction {
  readonly type: RegisterType;
  readonly size: number;
  /** In order of preference for being overwritten. */
  readonly inputs: readonly Input[];
  getForm(order: InputOrder): { readonly name: string; readonly immediate?: number };
}

/** The vector length of an instruction on `type`. */
export const getVectorLength = (type: VectorType): number => Math.max(16, getByteSize(type));

/** The last letter of an integer vector instruction's mnemonic. */
export const getIntegerSuffix = (type: VectorType): string =>
  ({ 1: "b", 2: "w", 4: "d", 8: "q" })[getElementSize(type)];

/** The last two letters of a float instruction's mnemonic. */
export const getFloatSuffix = (type: VectorType, isPacked: boolean = !isScalar(type)): string =>
  `${isPacked ? "p" : "s"}${type.element === "f64" ? "d" : "s"}`;

const isValue = (source: Source): source is Value => typeof source === "object" && "kind" in source;

export class X64Builder {
  readonly context: SelectionContext<X64Opcode>;
  readonly processor: Processor;
  readonly hasAvx512: boolean;
  private readonly foldsLoads: boolean;

  constructor(context: SelectionContext<X64Opcode>, processor: Processor, foldsLoads = true) {
    this.context = context;
    this.processor = processor;
    this.hasAvx512 = processor.hasAvx512;
    this.foldsLoads = foldsLoads;
  }

  /** The builder for absorbing `value`. If it has other uses, folding would repeat its loads, which a race can tell. */
  enter(value: Value): X64Builder {
    return this.context.getUseCount(value) > 1 ? new X64Builder(this.context, this.processor, false) : this;
  }

  getRegister(input: Input): VirtualRegister {
    return isValue(input) ? this.context.getRegister(input) : input;
  }

  use(input: Input): Operand {
    return useRegister(this.getRegister(input));
  }

  createRegister(type: VectorType): VirtualRegister {
    return this.context.createRegister(this.context.getRegisterType(type));
  }

  /** `values` is the value of every lane, or a function of the lane's index. */
  getConstant(type: VectorType, values: LaneValue | ((lane: number) => LaneValue)): VirtualRegister {
    const lanes = Array.from({ length: type.lanes }, (_, lane) =>
      normalizeLane(type, typeof values === "function" ? values(lane) : values),
    );
    const bytes = encodeConstant({ kind: "constant", type, values: lanes });
    return this.context.getConstant(this.context.getRegisterType(type), bytes);
  }

  /** `value`, if it has `opcode` and absorbing it saves work. */
  match(value: Value | undefined, opcode: VectorOpcode): Operation | undefined {
    return isOperation(value, opcode) && this.context.canAbsorb(value) ? value : undefined;
  }

  /** The load that yields the bits of `value`, if the current instruction may perform it. */
  findFoldableLoad(value: Value): Load | undefined {
    if (!this.foldsLoads) return undefined;
    const load = this.context.getFoldableLoad(this.match(value, "bitcast")?.operands[0] ?? value);
    return load && isScalar(load.address.base.type) ? load : undefined;
  }

  /** The memory operand of an address with a scalar base. */
  getAddress({ base, displacement }: Address): AddressArgument {
    const absolute = base.kind === "constant" ? (Number(base.values[0]) >>> 0) + displacement : Infinity;
    if (absolute < 2 ** 31) return { role: "address", base: memoryRegister, displacement: absolute };
    return { role: "address", base: memoryRegister, index: this.use(base), displacement };
  }

  /** The memory operand that can replace `source` in the `rm` field of `encoding`. */
  foldLoad(source: Source, encoding: Encoding, size: number): AddressArgument | undefined {
    if (!isValue(source)) return undefined;
    const splat = this.match(source, "splat");
    const load = this.findFoldableLoad(splat ? at(splat.operands, 0) : source);
    const spec = encoding.operands.find(({ field }) => field === "rm") as RegisterOperandSpec | undefined;
    if (!load || !spec) return undefined;
    const { type, address, bytes } = load;
    if (splat || (!isScalar(type) && address.stride === 0)) {
      const isEmbedded = this.hasAvx512 && encoding.canBroadcast && bytes === getBroadcastSize(encoding);
      const isWholeElement = bytes === getElementSize(splat ? splat.type : type);
      return isEmbedded && isWholeElement ? { ...this.getAddress(address), isBroadcast: true } : undefined;
    }
    const memorySize = spec.memorySize ?? getOperandSize(spec.operandClass, size);
    return memorySize === bytes * type.lanes ? this.getAddress(address) : undefined;
  }

  /** A step whose inputs become uses. The one in the `rm` field may be in memory. */
  createStep(name: string, size: number, ...sources: Source[]): Step {
    const encoding = getEncoding(name);
    const args = sources.map((source, position): Argument => {
      if (typeof source !== "object" || "role" in source) return source;
      if (encoding.operands[position]?.field !== "rm") return this.use(source);
      return this.foldLoad(source, encoding, size) ?? useRegisterOrMemory(this.getRegister(source));
    });
    return { encoding, size, args };
  }

  /** Emits `steps` as one machine instruction, whose first operands are `leading`. */
  emitSteps(steps: readonly Step[], leading?: readonly Argument[], chooseSteps?: X64Opcode["chooseSteps"]): void {
    const operands = collectOperands(steps, leading);
    this.context.emit({ operands, steps, chooseSteps }, operands);
  }

  /** Emits an instruction whose vector length is that of its result, a `type`. */
  apply(name: string, type: VectorType, ...sources: Source[]): VirtualRegister {
    return this.emit(name, getVectorLength(type), type, ...sources);
  }

  emit(name: string, size: number, type: VectorType, ...sources: Source[]): VirtualRegister {
    return this.emitSimple({ name, size, type: this.context.getRegisterType(type), sources });
  }

  emitSimple({ name, size, type, sources, isCommutative }: SimpleInstruction, masking?: Masking): VirtualRegister {
    const result = this.context.createRegister(type);
    const fallback = masking?.fallback && useRegister(masking.fallback);
    const definition = defineRegister(result, fallback && { tiedTo: [1] });
    const [first = 0, second = 0, ...rest] = sources;
    const isSwapped = isCommutative && this.foldLoad(first, getEncoding(name), size);
    const step: Step = {
      ...this.createStep(name, size, definition, ...(isSwapped ? [second, first, ...rest] : sources)),
      mask: masking && useRegister(masking.mask),
      isZeroing: masking && !fallback && type.registerClass === "vector",
    };
    const leading = fallback ? [definition, fallback] : [definition];
    const [, left = 0, right = 0, ...others] = step.args;
    if (isCommutative && isOperand(left) && isOperand(right)) {
      const either = useRegisterOrMemory(left.register);
      const steps = [{ ...step, args: [definition, either, right, ...others] }];
      this.emitSteps(steps, leading, (locate) =>
        locate(either)?.kind === "register" ? steps : [{ ...step, args: [definition, right, either, ...others] }],
      );
    } else this.emitSteps([step], leading);
    return result;
  }

  /** With `masking`, its fallback must be the register of one of the inputs. */
  emitDestructive({ type, size, inputs, getForm }: DestructiveInstruction, masking?: Masking): VirtualRegister {
    const positions = [...inputs.keys()];
    const encoding = getEncoding(getForm(positions).name);
    const addresses = inputs.map((input) => this.foldLoad(input, encoding, size));
    const folded = addresses.findLastIndex(Boolean);
    const args = inputs.map((input, position): Argument => {
      if (position === folded) return addresses[position] as AddressArgument;
      return folded < 0 ? useRegisterOrMemory(this.getRegister(input)) : this.use(input);
    });
    const uses = args.filter(isOperand);
    const candidates = uses.filter(({ register }) => !masking?.fallback || register === masking.fallback);
    const result = this.context.createRegister(type);
    const definition = defineRegister(result, { tiedTo: candidates.map((use) => 1 + uses.indexOf(use)) });
    const mask = masking && useRegister(masking.mask);
    const createSteps = (tied: Argument | undefined, isInMemory: (argument: Argument) => boolean): Step[] => {
      const rank = (position: number): number =>
        args[position] === tied ? 0 : position === folded || isInMemory(at(args, position)) ? 2 : 1;
      const order = positions.toSorted((a, b) => rank(a) - rank(b));
      const { name, immediate } = getForm(order);
      const stepArgs = [definition, ...order.slice(1).map((position) => at(args, position))];
      if (immediate !== undefined) stepArgs.push(immediate);
      return [{ encoding: getEncoding(name), size, args: stepArgs, mask, isZeroing: masking && !masking.fallback }];
    };
    const chooseSteps = (locate: Locator): Step[] =>
      createSteps(
        candidates.find((use) => isSameRegister(locate(use), locate(definition))),
        (argument) => locate(argument)?.kind !== "register",
      );
    this.emitSteps(
      createSteps(candidates[0], () => false),
      [definition, ...uses],
      chooseSteps,
    );
    return result;
  }

  /** Emits an instruction that reads and writes its first operand, which starts as a copy of `input`. */
  emitTied(name: string, size: number, type: VectorType, input: Input, ...sources: Source[]): VirtualRegister {
    const result = this.createRegister(type);
    const definition = defineRegister(result, { tiedTo: [1] });
    this.emitSteps([this.createStep(name, size, definition, ...sources)], [definition, this.use(input)]);
    return result;
  }
}
