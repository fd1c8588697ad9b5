/** Generates expressions that have no side effects and are defined for all operand values. */
import { code, type Expression, type Part } from "../tree.ts";
import { type Lvalue, pickType, type Scope } from "./scope.ts";
import { createType, getTypeSize, int, replaceLaneCount, replaceSignedness, type Type, uint } from "./types.ts";

const comparisons = ["<", "<=", ">", ">=", "==", "!="];
const binaryBuiltIns = ["min", "max", "hadd", "rhadd", "add_sat", "sub_sat", "mul_hi", "rotate"];

export function generateExpression(outer: Scope, type: Type): Expression {
  const scope = { ...outer, depth: outer.depth - 1 };
  const isLeaf = outer.depth <= 0 || outer.unit.random.drawBoolean(0.25);
  return {
    kind: "expression",
    type: type.name,
    parts: isLeaf ? generateLeaf(scope, type) : generateOperation(scope, type),
  };
}

/** Generates an `int` in [0, `limit`). */
export function generateIndexBelow(scope: Scope, limit: number | string): Part[] {
  if (scope.depth < 0) return code`(${scope.unit.random.drawBelow(16)} % ${limit})`;
  return code`(int)(${generateExpression(scope, uint)} % ${limit})`;
}

export function generateCondition(outer: Scope): Expression {
  const scope = { ...outer, depth: outer.depth - 1 };
  const { random } = scope.unit;
  const type = replaceLaneCount(pickType(scope), 1);
  const comparisonOperator = random.pick(comparisons);
  const limit = random.pick(["0", "1", "3", "m", "w - 1", "w / 2", "h - 1", "n - 3", "17"]);
  const parts = random.choose<Part[]>({
    comparison: [
      4,
      () => code`(${generateExpression(scope, type)} ${comparisonOperator} ${generateExpression(scope, type)})`,
    ],
    bit: [3, () => code`((${generateExpression(scope, uint)} & ${1 << random.drawBelow(5)}) != 0)`],
    idTest: [4, () => code`(${generateId(scope)} ${comparisonOperator} ${limit})`],
    idResidue: [1, () => code`(${generateId(scope)} % ${2 + random.drawBelow(4)} == ${random.drawBelow(2)})`],
    logical: [
      2,
      () =>
        scope.depth < 0
          ? undefined
          : code`(${generateCondition(scope)} ${random.pick(["&&", "||"])} ${generateCondition(scope)})`,
    ],
    anyLane: [
      1,
      () =>
        code`${random.pick(["any", "all"])}(${generateExpression(scope, replaceSignedness(pickType(scope), true))})`,
    ],
  });
  return { kind: "expression", type: int.name, parts };
}

/** Generates a small `int` that varies by work-item, group or iteration. */
function generateId({ unit, uniform, counters }: Scope): string {
  const axis = unit.random.pick([0, 0, 1, 2]);
  const names = ["m", ...counters.filter((counter) => counter.uniform || !uniform).map(({ name }) => name)];
  if (unit.usesGroupQueries)
    names.push(`(int)get_${unit.random.pick(["group_id", "group_id", "local_size", "num_groups"])}(${axis})`);
  if (!uniform) names.push("X", "Y", "ID", `(int)get_global_id(${axis})`);
  if (!uniform && unit.usesGroupQueries) names.push("LID", `(int)get_local_id(${axis})`);
  return unit.random.pick(names);
}

function generateConstant({ unit: { random } }: Scope, type: Type): string {
  const top = 1n << BigInt(type.bits - 1);
  const generateElement = (): string => {
    const randomBits = (BigInt(random.drawUint32()) << 32n) | BigInt(random.drawUint32());
    const power = 1n << BigInt(random.drawBelow(type.bits));
    const value = random.pick([
      0n,
      1n,
      -1n,
      randomBits & 15n,
      randomBits & 15n,
      power,
      power - 1n,
      top,
      top - 1n,
      randomBits,
    ]);
    return `(${replaceLaneCount(type, 1).name})0x${BigInt.asUintN(type.bits, value).toString(16)}`;
  };
  if (type.lanes === 1) return `(${generateElement()})`;
  return `((${type.name})(${Array.from({ length: random.pick([1, type.lanes]) }, generateElement).join(", ")}))`;
}

export function generateSwizzle({ unit: { random } }: Scope, from: number, count: number): string {
  return `.s${Array.from({ length: count }, () => random.drawBelow(from).toString(16)).join("")}`;
}

function emitConversion(scope: Scope, value: readonly Part[], from: Type, to: Type): Part[] {
  if (from.name === to.name) return [...value];
  if (from.lanes === 1) return code`((${to.name})((${replaceLaneCount(to, 1).name})${value}))`;
  const lanes = from.lanes === to.lanes ? "" : generateSwizzle(scope, from.lanes, to.lanes);
  return code`convert_${to.name}(${value}${lanes})`;
}

function generateLeaf(scope: Scope, type: Type): Part[] {
  const { random } = scope.unit;
  const generateRead = (lvalues: readonly Lvalue[]): Part[] => {
    // Uses the larger of two random indices, since recently declared variables give longer dependence chains.
    const lvalue = lvalues[Math.max(random.drawBelow(lvalues.length), random.drawBelow(lvalues.length))] as Lvalue;
    return emitConversion(scope, lvalue.emitAccess(scope), lvalue.type, type);
  };
  return random.choose<Part[]>({
    read: [8, () => generateRead(scope.lvalues.filter((lvalue) => lvalue.uniform || !scope.uniform))],
    constant: [2, () => [generateConstant(scope, type)]],
    id: [2, () => emitConversion(scope, [generateId(scope)], int, type)],
  });
}

function generateOperation(scope: Scope, type: Type): Part[] {
  const { random } = scope.unit;
  const { name, lanes, signed } = type;
  const generateOperand = (operandType: Type = type): Expression => generateExpression(scope, operandType);
  const generateOperandOrConstant = (): Part =>
    random.drawBoolean(0.4)
      ? { kind: "expression", type: name, parts: [generateConstant(scope, type)] }
      : generateOperand();
  /** Scalars are promoted, so their results need narrowing. */
  const narrowResult = (parts: Part[]): Part[] => (lanes === 1 ? code`((${name})(${parts}))` : code`(${parts})`);
  const splat = (value: number): string => `(${name})(${value})`;
  const other = replaceLaneCount(pickType(scope), lanes);

  /** Signed overflow is undefined, so arithmetic is unsigned. */
  const generateWrappingOperation = (operator: string): Part[] => {
    const [a, b] = [generateOperand(), generateOperandOrConstant()];
    const wide = type.bits === 64 ? "ulong" : "uint";
    if (lanes === 1) return narrowResult(code`(${wide})${a} ${operator} (${wide})${b}`);
    const unsigned = replaceSignedness(type, false).name;
    return code`as_${name}(as_${unsigned}(${a}) ${operator} as_${unsigned}(${b}))`;
  };
  /** Generates a value that is neither 0 nor -1. */
  const generateDivisor = (): Part[] =>
    signed
      ? code`((${generateOperandOrConstant()} | ${splat(2)}) & ~${splat(1)})`
      : code`(${generateOperandOrConstant()} | ${splat(1 << random.drawBelow(3))})`;
  const generateSmallFloat = (): Part[] =>
    code`convert_float${lanes > 1 ? lanes : ""}(${generateOperand()} & ${splat(127)})`;

  return random.choose<Part[]>({
    arithmetic: [8, () => generateWrappingOperation(random.pick(["+", "+", "-", "*"]))],
    bitwise: [
      3,
      () =>
        narrowResult(code`${generateOperand()} ${random.pick(["&", "|", "^", "^ ~"])} ${generateOperandOrConstant()}`),
    ],
    leftShift: [1, () => generateWrappingOperation("<<")],
    rightShift: [2, () => narrowResult(code`${generateOperand()} >> ${generateOperandOrConstant()}`)],
    division: [2, () => narrowResult(code`${generateOperand()} ${random.pick(["/", "%"])} ${generateDivisor()}`)],
    conditional: [
      3,
      () => narrowResult(code`${generateCondition(scope)} ? ${generateOperand()} : ${generateOperand()}`),
    ],
    mask: [
      2,
      () =>
        emitConversion(
          scope,
          code`(${generateOperand(other)} ${random.pick(comparisons)} ${generateOperand(other)})`,
          lanes > 1 ? replaceSignedness(other, true) : int,
          type,
        ),
    ],
    conversion: [3, () => code`convert_${name}${random.pick(["", "", "_sat"])}(${generateOperand(other)})`],
    binaryBuiltIn: [
      3,
      () => code`${random.pick(binaryBuiltIns)}(${generateOperand()}, ${generateOperandOrConstant()})`,
    ],
    unaryBuiltIn: [1, () => code`${random.pick(["clz", "popcount"])}(${generateOperand()})`],
    ternaryBuiltIn: [
      1,
      () =>
        code`${random.pick(["select", "bitselect"])}(${generateOperand()}, ${generateOperand()}, ${generateOperand()})`,
    ],
    clamp: [
      1,
      () =>
        code`clamp(${generateOperand()}, ${splat(random.drawBelow(9) - (signed ? 9 : 0))}, ${splat(9 + random.drawBelow(99))})`,
    ],
    // Arithmetic on small integers is exact in a float, whether or not it is fused.
    floats: [
      1,
      () =>
        emitConversion(
          scope,
          code`convert_${replaceLaneCount(int, lanes).name}(${generateSmallFloat()} * ${generateSmallFloat()} - ${generateSmallFloat()})`,
          replaceLaneCount(int, lanes),
          type,
        ),
    ],
    reinterpretation: [
      1,
      () => {
        const from = (getTypeSize(type) * 8) / other.bits;
        const fits = lanes !== 3 && [1, 2, 4, 8, 16].includes(from);
        return fits ? code`as_${name}(${generateOperand(createType(other.bits, other.signed, from))})` : undefined;
      },
    ],
    literal: [
      2,
      () => {
        if (lanes === 1) return undefined;
        const first = lanes === 3 ? 2 : lanes / 2;
        return code`((${name})(${generateOperand(replaceLaneCount(type, first))}, ${generateOperand(replaceLaneCount(type, lanes - first))}))`;
      },
    ],
  });
}
