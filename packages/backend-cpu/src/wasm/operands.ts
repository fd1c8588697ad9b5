import { at } from "@ndrange/compiler";
import type { LaneValue, Value, VectorFunction } from "../vector-ir/nodes.ts";
import { isScalar } from "../vector-ir/types.ts";
import { allocateVariables, createLiveRange, type LiveRange, VariablePool } from "./allocate-variables.ts";
import {
  type Code,
  encodeFloat32,
  encodeFloat64,
  encodeInt32,
  encodeInt64,
  encodeVectorConstant,
  getLocal,
  type ValueType,
} from "./code.ts";
import { ConstantPool, type VectorConstant } from "./constant-pool.ts";
import { analyzeDefinitions, type Definition } from "./definitions.ts";
import { getValueType, type SelectionContext, vectorSize } from "./select/context.ts";
import { resolveAlias } from "./select/shuffles.ts";

/**
 * Gives the code that reads and writes each value, and records its live range. Code must be requested from last to
 * first, so that a value's reads are known before its definition is reached.
 */
export class Operands implements SelectionContext {
  readonly relaxedSimd: boolean;
  readonly constantPool: ConstantPool = new ConstantPool();
  readonly globals: VariablePool = new VariablePool();
  readonly entryLocals: VariablePool = new VariablePool();
  /** The locals of the function being emitted. */
  locals: VariablePool = this.entryLocals;
  /** Loads each vector constant that the entry function uses. */
  readonly prologue: Code[] = [];
  private readonly parameters: readonly Value[];
  private readonly definitions: ReadonlyMap<Value, Definition>;
  private readonly ranges: LiveRange[] = [];
  private readonly valueRanges = new Map<Value, LiveRange>();
  private readonly constantRanges = new Map<VectorConstant, LiveRange>();
  /** The end position of each open loop, outermost first. */
  private readonly loopEnds: number[] = [];
  private position = 0;

  constructor({ parameters, body }: VectorFunction, relaxedSimd: boolean) {
    this.relaxedSimd = relaxedSimd;
    this.parameters = parameters;
    this.definitions = analyzeDefinitions(body);
  }

  canFold(value: Value): boolean {
    return this.definitions.get(value)?.isFoldable ?? false;
  }

  isRead(value: Value): boolean {
    return this.valueRanges.has(value);
  }

  read(operand: Value): Code {
    const value = resolveAlias(operand);
    if (value.kind === "undefined") return encodeLiteral(getValueType(value.type), 0);
    if (value.kind === "constant") {
      if (isScalar(value.type)) return encodeLiteral(getValueType(value.type), at(value.values, 0));
      return this.readVectorConstant(this.constantPool.getEntry(value));
    }
    const definition = this.definitions.get(value);
    return definition ? this.access(value, definition).getCode : getLocal(this.parameters.indexOf(value));
  }

  /** Code that pops `value`. */
  write(value: Value): Code {
    return this.access(value, this.definitions.get(value) as Definition).setCode;
  }

  enterLoop(): void {
    this.loopEnds.push(--this.position);
  }

  leaveLoop(): void {
    this.loopEnds.pop();
  }

  /** A variable that nothing else uses, and that is zero at first. */
  reserveVariable(type: ValueType, pool: VariablePool): LiveRange {
    const range = createLiveRange(type, pool, -Number.MAX_SAFE_INTEGER, 0);
    this.ranges.push(range);
    return range;
  }

  /** Completes the code that `read` and `write` have returned. */
  allocate(): void {
    allocateVariables(this.ranges, this.globals, this.parameters.length);
  }

  private access(value: Value, { loopDepth }: Definition): LiveRange {
    const position = --this.position;
    let range = this.valueRanges.get(value);
    if (!range) {
      // A value from outside a loop must survive all of its iterations.
      range = createLiveRange(getValueType(value.type), this.locals, position, this.loopEnds[loopDepth] ?? position);
      this.valueRanges.set(value, range);
      this.ranges.push(range);
    }
    range.start = position;
    if (range.pool !== this.locals) range.pool = this.globals;
    return range;
  }

  private readVectorConstant(constant: VectorConstant): Code {
    // A call may run one case of hundreds, so an outlined function loads a constant where it is used.
    if (!constant.isPooled || this.locals !== this.entryLocals) return constant.code;
    return this.constantRanges.getOrInsertComputed(constant, () => {
      const range = this.reserveVariable("v128", this.entryLocals);
      this.prologue.push(constant.code, range.setCode);
      return range;
    }).getCode;
  }
}

function encodeLiteral(type: ValueType, value: LaneValue): Code {
  if (type === "i32") return encodeInt32(Number(value));
  if (type === "i64") return encodeInt64(BigInt(value));
  if (type === "v128") return encodeVectorConstant(new Uint8Array(vectorSize));
  return (type === "f32" ? encodeFloat32 : encodeFloat64)(Number(value));
}
