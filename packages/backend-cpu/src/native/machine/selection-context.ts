import { encodeConstant } from "../../vector-ir/constants.ts";
import type { Constant, Load, Value, VectorFunction } from "../../vector-ir/nodes.ts";
import { getByteSize, isFloat, isMask, isScalar, type VectorType } from "../../vector-ir/types.ts";
import { countUses } from "../../vector-ir/walk.ts";
import type { SelectionContext } from "./backend.ts";
import { MachineFunctionBuilder } from "./function-builder.ts";
import type { Block, MachineInstruction } from "./nodes.ts";
import {
  defineRegister,
  generalType,
  getVectorType,
  maskType,
  type Operand,
  type RegisterType,
  type VirtualRegister,
} from "./operands.ts";

interface Definition<Opcode> {
  readonly register: VirtualRegister;
  readonly block: Block<Opcode>;
  /** The value of `writeCount` at the definition. */
  readonly writeCount: number;
}

/** The state of instruction selection: the register and the position of each value selected so far. */
export class Selection<Opcode> implements SelectionContext<Opcode> {
  readonly builder: MachineFunctionBuilder<Opcode>;
  /** The effect of the vector IR instruction that is being selected. */
  effect: MachineInstruction["effect"] = "none";
  /** The latency of that instruction, until its first machine instruction has taken it. */
  latency = 1;
  /** The number of stores, atomics and fences so far. */
  writeCount = 0;
  private readonly useCounts: Map<Value, number>;
  private readonly definitions = new Map<Value, Definition<Opcode>>();
  private readonly leaves = new Map<Value, VirtualRegister>();
  private readonly constants = new Map<string, VirtualRegister>();
  private readonly sharedValues = new Map<string, VirtualRegister>();

  constructor({ parameters, body }: VectorFunction) {
    this.useCounts = countUses(body);
    this.builder = new MachineFunctionBuilder(parameters.map(() => generalType));
    for (const [index, parameter] of parameters.entries())
      this.define(parameter, this.builder.block.parameters[index] as VirtualRegister);
  }

  define(value: Value, register: VirtualRegister): void {
    this.definitions.set(value, { register, block: this.builder.block, writeCount: this.writeCount });
  }

  /** Counts a use of a value that selection itself creates. */
  addUse(value: Value): void {
    this.useCounts.set(value, this.getUseCount(value) + 1);
  }

  getRegister(value: Value): VirtualRegister {
    if (value.kind === "constant" || value.kind === "undefined") {
      return this.leaves.getOrInsertComputed(value, () => {
        const type = this.getRegisterType(value.type);
        if (value.kind === "constant") return this.getConstant(type, encodeRegisterConstant(value));
        // A general register needs zero upper bits, even if it is undefined.
        return this.builder.createRegister(type, new Uint8Array(type.size), type.registerClass !== "general");
      });
    }
    const definition = this.definitions.get(value);
    if (!definition) throw new Error(`Internal error: a vector IR value (${value.kind}) is used before it is selected`);
    return definition.register;
  }

  getConstant(type: RegisterType, bytes: Uint8Array): VirtualRegister {
    const extended = new Uint8Array(type.size);
    extended.set(bytes);
    const key = `${type.registerClass} ${extended.join()}`;
    return this.constants.getOrInsertComputed(key, () => this.builder.createRegister(type, extended));
  }

  getRegisterType(type: VectorType): RegisterType {
    if (isMask(type)) return maskType;
    return isScalar(type) && !isFloat(type) ? generalType : getVectorType(getByteSize(type));
  }

  createRegister(type: RegisterType): VirtualRegister {
    return this.builder.createRegister(type);
  }

  createTemporary(type: RegisterType, fixed?: number): Operand {
    return defineRegister(this.createRegister(type), { fixed, isEarlyClobber: true });
  }

  getUseCount(value: Value): number {
    return this.useCounts.get(value) ?? 0;
  }

  canAbsorb(value: Value): boolean {
    return value.kind === "operation" && this.getUseCount(value) === 1 && this.isInCurrentLoop(value);
  }

  isInCurrentLoop(value: Value): boolean {
    return this.definitions.get(value)?.block.scope.loop === this.builder.scope.loop;
  }

  getFoldableLoad(value: Value): Load | undefined {
    if (value.kind !== "load" || value.volatile || value.mask || this.getUseCount(value) !== 1) return undefined;
    const definition = this.definitions.get(value);
    if (definition?.block !== this.builder.block || definition.writeCount !== this.writeCount) return undefined;
    if (this.effect === "none") this.effect = "read";
    return value;
  }

  share(key: string, emitValue: () => VirtualRegister): VirtualRegister {
    return this.sharedValues.getOrInsertComputed(`${this.builder.block.index} ${key}`, emitValue);
  }

  emit(opcode: Opcode, operands: readonly Operand[]): void {
    this.builder.block.instructions.push({ opcode, operands, effect: this.effect, latency: this.latency });
    this.latency = 1;
  }
}

function encodeRegisterConstant(constant: Constant): Uint8Array {
  if (!isMask(constant.type)) return encodeConstant(constant);
  const bits = constant.values.reduce<bigint>((sum, value, lane) => sum | (BigInt(value) << BigInt(lane)), 0n);
  const bytes = new Uint8Array(maskType.size);
  new DataView(bytes.buffer).setBigUint64(0, bits, true);
  return bytes;
}
