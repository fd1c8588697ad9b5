/** Random gang-wide vector IR. Nested and shared operations reach the patterns of instruction selection. */
import { createBinding, VectorBuilder } from "../../../src/vector-ir/builder.ts";
import { encodeConstant } from "../../../src/vector-ir/constants.ts";
import { isShift } from "../../../src/vector-ir/opcodes.ts";
import { formatType, getElementSize, getType, i32Type, isFloat } from "../../../src/vector-ir/types.ts";

/** The first parameter points here. */
export const dataAddress = 0x4_0000;
/** Each element type has a table of input values, in this order. */
const elements = ["i8", "i16", "i32", "i64", "f32", "f64"];
const tableSize = 4096;
const outputOffset = elements.length * tableSize;

const logicOpcodes = ["and", "or", "xor", "and", "or", "xor", "not"];
const narrowOpcodes = [...logicOpcodes, "add", "sub", "smin", "smax", "umin", "umax"];
const shiftOpcodes = ["shl", "sshr", "ushr"];
const wideOpcodes = [...narrowOpcodes, ...shiftOpcodes, "mul", "mul", "add", "rotl", "clz", "ctz", "popcount"];
const divisionOpcodes = ["sdiv", "udiv", "srem", "urem"];
const unaryFloatOpcodes = ["fneg", "fneg", "fabs", "sqrt", "floor", "ceil", "ftrunc", "rint"];
const arithmeticOpcodes = {
  i8: narrowOpcodes,
  i16: [...narrowOpcodes, ...shiftOpcodes, "mul"],
  i32: [...wideOpcodes, "smulhi", "umulhi"],
  i64: wideOpcodes,
  float: [...unaryFloatOpcodes, "fadd", "fsub", "fmul", "fdiv", "fmin", "fmax", "fma", "fma", "fma", "fma"],
};
const unaryOpcodes = [...unaryFloatOpcodes, "not", "clz", "ctz", "popcount"];

export class RandomFunction {
  builder = new VectorBuilder();
  parameters = Array.from({ length: 5 }, () => createBinding(i32Type));
  /** The initial memory from `dataAddress`. */
  data = new Uint8Array(outputOffset);
  /** Where each stored value is, from `dataAddress`. */
  outputs = [];
  endOffset = outputOffset;
  #random;
  #shared = [];

  constructor(random, lanes, storeCount) {
    this.#random = random;
    for (const [position, element] of elements.entries()) {
      const type = getType(element, tableSize / getElementSize(getType(element)));
      this.data.set(encodeConstant({ type, values: random.getLanes(type) }), position * tableSize);
    }
    const body = this.builder.buildRegion(() => {
      for (let count = 0; count < storeCount; count++) this.#emitStore(this.#chooseType(lanes));
      return [];
    });
    this.function = { name: "test", parameters: this.parameters, body, failures: [] };
  }

  #chooseType(lanes, filter = () => true) {
    const types = [...elements, "i32", "i32"].map((element) => getType(element, lanes));
    return this.#random.choose(types.filter((type) => (lanes > 1 || getElementSize(type) >= 4) && filter(type)));
  }

  #chooseIntegerType(lanes, filter = () => true) {
    return this.#chooseType(lanes, (type) => !isFloat(type) && filter(type));
  }

  /** An address of `type` at `offset` from the data, with up to 64 elements of `bytes` between its lanes. */
  #createAddress(type, offset, bytes, depth) {
    const { builder } = this;
    const { choose, getIndex } = this.#random;
    const displacement = choose([0, 0, 4, 64, 1000]);
    const origin = choose([this.parameters[0], this.parameters[0], builder.getInt32(dataAddress)]);
    const base = builder.apply("add", origin, offset - displacement);
    if (depth <= 0 || getIndex(4) > 0) return { base, displacement, stride: choose([1, 1, 1, 1, 0, 3]) * bytes };
    const indices = builder.apply("and", this.#createValue(getType("i32", type.lanes), depth - 1), 63);
    const offsets = builder.shift("shl", indices, Math.log2(bytes));
    const sum = builder.apply("add", builder.splat(base, type.lanes), offsets);
    return { base: getIndex(2) ? sum : builder.apply("smax", sum, 0), displacement, stride: 0 };
  }

  #emitStore(type) {
    const { choose, getIndex } = this.#random;
    const size = getElementSize(type);
    const bytes = isFloat(type) || size === 8 ? size : Math.min(size, choose([1, 2, 4, 4, 4, 4]));
    const offset = this.endOffset;
    this.endOffset += 8 * Math.max(64, 3 * type.lanes);
    const mask = type.lanes > 1 && getIndex(5) === 0 ? this.#createValue(getType("bool", type.lanes), 1) : undefined;
    const address = this.#createAddress(type, offset, bytes, 1);
    const value = this.#createValue(type, 1 + getIndex(3));
    this.builder.append({ kind: "store", value, address, bytes, mask });
    this.outputs.push({ value, start: offset, end: this.endOffset });
    this.#shared = this.#shared.slice(-8);
  }

  #createValue(type, depth) {
    const { choose, getIndex } = this.#random;
    const shared = this.#shared.filter((value) => value.type === type);
    if (shared.length > 0 && getIndex(5) === 0) return choose(shared);
    const value = this.#createNewValue(type, depth);
    this.#shared.push(value);
    return value;
  }

  #createNewValue(type, depth) {
    const { choose, getIndex } = this.#random;
    if (type.element === "bool") return this.#createCondition(type, depth);
    if (depth <= 0 || getIndex(8) === 0) return this.#createLeaf(type, depth);
    const create = choose([
      ...new Array(6).fill(this.#createArithmetic),
      ...[this.#createSelect, this.#createSelect, this.#createConversion, this.#createLaneMove],
    ]);
    return create.call(this, type, depth - 1);
  }

  #createLeaf(type, depth) {
    const { builder } = this;
    const { choose, getIndex, getLane } = this.#random;
    const kind = choose(["load", "load", "load", "load", "constant", "constant", "zero", "lanes"]);
    if (kind === "lanes") return builder.getConstant(type, () => getLane(type));
    if (kind !== "load") return builder.getConstant(type, kind === "zero" ? 0 : getLane(type));
    const size = getElementSize(type);
    const bytes = isFloat(type) || size === 8 ? size : Math.min(size, choose([1, 2, 4, 4, 4, 4]));
    const offset = elements.indexOf(type.element) * tableSize + size * getIndex(256);
    return builder.append({ kind: "load", type, address: this.#createAddress(type, offset, bytes, depth), bytes });
  }

  #createArithmetic(type, depth) {
    const { builder } = this;
    const { choose, getIndex } = this.#random;
    const opcodes = arithmeticOpcodes[isFloat(type) ? "float" : type.element];
    const opcode = choose(type.lanes === 1 && !isFloat(type) ? [...opcodes, ...divisionOpcodes] : opcodes);
    const first = this.#createValue(type, depth);
    if (isShift(opcode)) {
      const [bitCount, count] = [8 * getElementSize(type), choose([1, 2, 3, 8, 16, 24, getIndex(70)])];
      const kind = getIndex(5);
      if (kind === 0) return builder.shift(opcode, first, count);
      const left = builder.shift("shl", first, count);
      if (kind === 1) return builder.shift("sshr", left, count);
      if (kind === 2) return builder.apply("or", left, builder.shift("ushr", first, bitCount - count));
      const isUniform = type.lanes > 1 && (kind === 3 || bitCount < 32);
      return builder.apply(opcode, first, this.#createValue(isUniform ? i32Type : type, depth));
    }
    const restCount = unaryOpcodes.includes(opcode) ? 0 : opcode === "fma" ? 2 : 1;
    return builder.apply(opcode, first, ...Array.from({ length: restCount }, () => this.#createValue(type, depth)));
  }

  #createSelect(type, depth) {
    const { builder } = this;
    const [a, b] = [this.#createValue(type, depth), this.#createValue(type, depth)];
    const fallback = a.operands?.findLast((operand) => operand.type === type && this.#random.getIndex(2)) ?? b;
    const isBranch = this.#random.getIndex(5) === 0;
    const condition = this.#createValue(getType("bool", isBranch ? 1 : type.lanes), depth);
    if (!isBranch) return builder.select(condition, a, fallback);
    const [result] = builder.buildIf(
      condition,
      () => [a],
      () => [fallback],
    );
    return result;
  }

  #createCondition(type, depth) {
    const { builder } = this;
    const { choose, getIndex } = this.#random;
    const { lanes } = type;
    const kind = depth > 0 ? choose(["compare", "logic", "logic", "select", "convert"]) : "compare";
    const createOperand = (operandType = type) => this.#createValue(operandType, depth - 1);
    if (kind === "select") return builder.select(createOperand(), createOperand(), createOperand());
    if (kind === "logic") {
      const opcode = choose([...logicOpcodes, "not"]);
      return builder.apply(opcode, createOperand(), ...(opcode === "not" ? [] : [createOperand()]));
    }
    if (kind === "convert" && lanes === 1)
      return builder.testMask(choose(["anyLane", "allLanes"]), createOperand(getType("bool", choose([4, 8, 16, 32]))));
    if (kind === "convert" && lanes <= 32 && getIndex(2))
      return builder.convert("bitsToMask", type, createOperand(i32Type));
    if (kind === "convert") return builder.splat(createOperand(getType("bool")), lanes);
    const source = this.#chooseType(lanes);
    const opcode = choose(isFloat(source) ? ["feq", "fne", "flt", "fle"] : ["eq", "ne", "slt", "sle", "ult", "ule"]);
    if (!isFloat(source) && getIndex(5) === 0)
      return builder.compare(opcode, builder.apply("and", createOperand(source), createOperand(source)), 0);
    return builder.compare(opcode, createOperand(source), createOperand(source));
  }

  #createConversion(type, depth) {
    const { builder } = this;
    const { choose, getIndex } = this.#random;
    const { lanes } = type;
    const size = getElementSize(type);
    if (!isFloat(type) && lanes > 1 && getIndex(5) === 0)
      return builder.convert("sext", type, this.#createValue(getType("bool", lanes), depth));
    const isConvertible = (source) =>
      source !== type && (!(isFloat(source) || isFloat(type)) || Math.min(size, getElementSize(source)) >= 4);
    const source = this.#chooseType(lanes, isConvertible);
    const sourceSize = getElementSize(source);
    // The bits of a computed NaN are unspecified.
    if (sourceSize === size && isFloat(source) && getIndex(3) === 0)
      return builder.convert("bitcast", type, this.#createLeaf(source, 0));
    let opcodes = sourceSize > size ? ["trunc"] : ["sext", "zext"];
    if (isFloat(type)) opcodes = isFloat(source) ? ["fconvert"] : ["stof", "utof"];
    else if (isFloat(source)) opcodes = ["ftos", "ftou", ...(size + sourceSize === 8 ? ["ftosRelaxed"] : [])];
    return builder.convert(choose(opcodes), type, this.#createValue(source, depth));
  }

  #createLaneMove(type, depth) {
    const { builder } = this;
    const { choose, getIndex } = this.#random;
    const { lanes, element } = type;
    if (lanes === 1) {
      const sourceLanes = choose([4, 8, 16, 32]);
      if (type === i32Type && getIndex(2))
        return builder.convert("maskToBits", type, this.#createValue(getType("bool", sourceLanes), depth));
      const source =
        type === i32Type
          ? this.#chooseIntegerType(sourceLanes, (candidate) => getElementSize(candidate) <= 4)
          : getType(element, sourceLanes);
      return builder.extractLane(this.#createValue(source, depth), getIndex(sourceLanes));
    }
    const isNarrow = getElementSize(type) < 4;
    const createScalar = () => this.#createValue(isNarrow ? i32Type : getType(element), depth);
    const kind = choose(isNarrow && lanes < 16 ? ["splat"] : ["splat", "insert", "shuffle", "shuffle"]);
    if (kind === "splat") {
      const scalar = createScalar();
      const isScaled = isFloat(type) && getIndex(2);
      return builder.convert(
        "splat",
        type,
        isScaled ? builder.apply("fmul", scalar, this.#createLeaf(scalar.type, 0)) : scalar,
      );
    }
    const first = this.#createValue(type, depth);
    if (kind === "insert") return builder.build("insertLane", type, [first, createScalar()], [getIndex(lanes)]);
    const [step, swap] = [getIndex(lanes), choose([0, lanes])];
    const chunk = choose(["0415", "2637", "0145", "2367", "3164", "2301", "0527", "1111"]);
    const getSource = choose([
      (lane) => lane + step,
      (lane) => 2 * lane + (step % 2),
      (lane) => lane ^ step,
      (lane) => (lane % 2) * lanes + (lane >> 1) + ((step % 2) * lanes) / 2,
      (lane) => (lane & ~3) + (chunk[lane % 4] % 4) + (chunk[lane % 4] < 4 ? 0 : lanes),
      (lane) => lane + lanes * getIndex(2),
      (lane) => (lane & 3) + 4 * step + (lane & 4) * 2,
      () => getIndex(lanes),
      () => getIndex(2 * lanes),
    ]);
    const indices = Array.from({ length: lanes }, (_, lane) => (getSource(lane) ^ swap) % (2 * lanes));
    return builder.shuffle(first, this.#createValue(type, depth), indices);
  }
}

export function formatValue(value) {
  const prefix = `${value.opcode ?? value.kind}.${formatType(value.type)}`;
  if (value.kind === "constant") return `${prefix}(${[...new Set(value.values)]})`;
  if (value.kind !== "operation") return prefix;
  return `${prefix}(${[...value.operands.map(formatValue), ...(value.indices ?? [])].join(", ")})`;
}
