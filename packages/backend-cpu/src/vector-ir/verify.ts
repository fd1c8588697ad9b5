import { at } from "@ndrange/compiler";
import type { SimdTarget } from "../simd-target.ts";
import type { Address, Instruction, Load, Operation, Region, Store, Value, VectorFunction } from "./nodes.ts";
import { isComparison, isConversion, isCrossLane, isDivision, isShift } from "./opcodes.ts";
import { boolType, formatType, getByteSize, getElementSize, i32Type, isMask, isScalar } from "./types.ts";
import { getOperands, getResults } from "./walk.ts";

/** Throws unless `input` is well typed and uses values only in their scope. With `target`, it must also be legal. */
export function verifyVectorFunction(input: VectorFunction, target: SimdTarget | undefined = input.target): void {
  new Verifier(input, target).verifyRegion(input.body, []);
}

const haveSameTypes = (a: readonly Value[], b: readonly Value[]): boolean =>
  a.length === b.length && a.every(({ type }, index) => type === b[index]?.type);

class Verifier {
  private readonly name: string;
  private readonly target: SimdTarget | undefined;
  private readonly visible: Set<Value>;

  constructor({ name, parameters }: VectorFunction, target: SimdTarget | undefined) {
    this.name = name;
    this.target = target;
    this.visible = new Set(parameters);
  }

  verifyRegion({ instructions, yields }: Region, receivers: readonly Value[], whileVisible?: () => void): void {
    for (const instruction of instructions) {
      this.verifyInstruction(instruction);
      this.define(getResults(instruction));
    }
    this.use(yields);
    this.require(haveSameTypes(yields, receivers), "a region's yields do not match their receivers");
    whileVisible?.();
    for (const value of instructions.flatMap(getResults)) this.visible.delete(value);
  }

  private require(holds: boolean, rule: string): void {
    if (!holds) throw new Error(`Invalid vector IR in ${this.name}: ${rule}`);
  }

  private define(values: readonly Value[]): void {
    for (const value of values) {
      const { type } = value;
      this.require(!this.visible.has(value), `a ${value.kind} is defined twice`);
      this.visible.add(value);
      if (!this.target || isScalar(type)) continue;
      const isLegal = isMask(type) ? this.target.hasMaskRegisters : getByteSize(type) <= this.target.registerSize;
      this.require(isLegal, `${formatType(type)} is not legal on ${this.target.name}`);
    }
  }

  private use(values: readonly Value[]): void {
    for (const { kind } of values.filter((value) => !this.visible.has(value)))
      this.require(kind === "constant" || kind === "undefined", `a ${kind} is used outside its scope`);
  }

  private useCondition(condition: Value): void {
    this.use([condition]);
    this.require(condition.type === boolType, "a condition is not a scalar bool");
  }

  private verifyInstruction(instruction: Instruction): void {
    if (instruction.kind === "if") {
      this.useCondition(instruction.condition);
      this.verifyRegion(instruction.consequent, instruction.results);
      this.verifyRegion(instruction.alternate, instruction.results);
    } else if (instruction.kind === "loop") {
      const { initial, carried, head, condition, tail, results } = instruction;
      this.use(initial);
      this.require(haveSameTypes(initial, carried), "a loop's initial values do not match its carried values");
      this.define(carried);
      this.verifyRegion(head, results, () => {
        this.useCondition(condition);
        this.verifyRegion(tail, carried);
      });
      for (const value of carried) this.visible.delete(value);
    } else {
      this.use(getOperands(instruction));
      if ("address" in instruction) this.verifyAddress(instruction.address);
      if (instruction.kind === "trap") this.useCondition(instruction.condition);
      else if (instruction.kind === "operation") this.verifyOperation(instruction);
      else if (instruction.kind === "load" || instruction.kind === "store") this.verifyAccess(instruction);
      else if (instruction.kind.startsWith("interleaved"))
        this.require(!this.target, `${instruction.kind} is not legal`);
    }
  }

  private verifyAddress({ base, displacement, offsets, cluster }: Address): void {
    if (this.target) this.require(!offsets && !cluster, "an address with offsets or a cluster is not legal");
    this.require(base.type.element === "i32" && displacement >= 0, "an address is not an i32 and a displacement");
  }

  private verifyAccess(access: Load | Store): void {
    const { address, bytes, mask } = access;
    const { type } = access.kind === "load" ? access : access.value;
    const description = `a ${access.kind} of ${formatType(type)}`;
    this.require(bytes <= getElementSize(type) && type.element !== "bool", `${description} moves ${bytes} bytes`);
    this.require([1, type.lanes].includes(address.base.type.lanes), `${description} has another number of addresses`);
    this.require(!mask || mask.type.lanes === type.lanes, `${description} has a mask of another width`);
    if (!this.target || isScalar(type)) return;
    const hasPlainStride = address.stride === bytes || (address.stride === 0 && access.kind === "load");
    const isPlain = isScalar(address.base.type) && hasPlainStride && !mask;
    const isLegal = bytes === getElementSize(type) && (isPlain || this.target.supportsAccess(access));
    this.require(isLegal, `${description} is not legal on ${this.target.name}`);
  }

  private verifyOperation(operation: Operation): void {
    const { opcode, type, operands } = operation;
    const signature = `${opcode} ${operands.map((operand) => formatType(operand.type))} -> ${formatType(type)}`;
    this.require(isWellTyped(operation), `${signature} is not well typed`);
    if (this.target) this.require(isScalar(type) || !isDivision(opcode), `${signature} is not legal`);
  }
}

function isWellTyped(operation: Operation): boolean {
  const { opcode, type, operands } = operation;
  const first = at(operands, 0).type;
  const second = operands[1]?.type ?? first;
  if (isCrossLane(opcode)) return isWellTypedCrossLane(operation);
  if (opcode === "bitcast") return getByteSize(first) === getByteSize(type);
  if (isConversion(opcode)) return first === second && type.lanes === first.lanes * operands.length;
  if (isComparison(opcode)) return first === second && type.lanes === first.lanes;
  if (opcode === "select") return first.lanes === type.lanes && second === type && operands[2]?.type === type;
  if (isShift(opcode) && !isScalar(type) && second === i32Type) return first === type;
  return operands.every((operand) => operand.type === type);
}

function isWellTypedCrossLane({ opcode, type, operands, indices = [] }: Operation): boolean {
  const first = at(operands, 0).type;
  const [index = 0] = indices;
  switch (opcode) {
    case "splat":
    case "bitsToMask":
      return isScalar(first) && !isScalar(type);
    case "extractLane":
      return isScalar(type) && index < first.lanes;
    case "insertLane":
      return type === first && isScalar(at(operands, 1).type) && index < first.lanes;
    case "slice":
      return type.element === first.element && index % type.lanes === 0 && index + type.lanes <= first.lanes;
    case "concat":
      return first === operands[1]?.type && type.element === first.element && type.lanes === 2 * first.lanes;
    case "permute":
      return type === first && first === operands[1]?.type && operands[2]?.type.lanes === type.lanes;
    case "shuffle":
      return first === operands[1]?.type && type.lanes === indices.length && Math.max(...indices) < 2 * first.lanes;
    default:
      return isScalar(type) && !isScalar(first);
  }
}
