/**
 * Inexact float arithmetic, which every device must evaluate to the same bits under `FP_CONTRACT OFF`.
 *
 * A GPU may flush subnormals, so none may arise. A value of degree `d` is a multiple of 2^(-27 d), and no degree exceeds
 * 4. Overflow, NaN and signed zeros do arise, and so do subnormal halves and doubles, which no device flushes.
 */
import { type Block, code, type Expression, type Part, type Statement } from "../tree.ts";
import { RandomSource } from "./random-source.ts";

/** Makes `/` and `sqrt` exact. */
export const floatBuildOption = "-cl-fp32-correctly-rounded-divide-sqrt";

const maximumDegree = 4;
const variableDegree = 2;
const inputs = ["a", "b", "c", "d"];
const variables = ["u", "v", "t[0]", "t[1]", "t[id & 1]"];
/** Each is below 2^24, so that division by it adds at most 2 to the degree. */
const floatDivisors = ["0.0f", "-0.0f", "1.0f", "-1.0f", "2.0f", "0.5f", "0.1f", "3.0f", "4097.0f", "12582912.0f"];
const halfDivisors = ["0.0h", "-0.0h", "1.0h", "-1.0h", "2.0h", "0.1h", "3.0h", "1025.0h", "HALF_MAX"];

interface Format {
  readonly type: string;
  /** Where its macro is undefined, `hashFunction` is 0. */
  readonly extension?: string;
  readonly hashFunction: string;
  /** Mixed into the seed, so that each format has its own random source. */
  readonly seedMask: number;
  /** The fraction of seeds that use it. */
  readonly probability: number;
  /** Above the minimum of 3. */
  readonly extraStatementLimit: number;
  readonly divisorLiterals: readonly string[];
  readonly otherLiterals: readonly string[];
  /** Defines `decode_TYPE`, from any 32 bits, and `encode_TYPE`. */
  readonly conversionFunctions: readonly string[];
  /** Further expressions of two operands. */
  readonly createBinaryForms?: (a: Expression, b: Expression, random: RandomSource) => Part[][];
}

const floatConversionFunctions = [
  // Mostly 2^-2 <= |x| < 2^14. One word in 16 gives a zero, an infinity or NaN.
  `float decode_float(uint bits) {
uint special = (uint4)(0, 0, 0x7f800000, 0x7fc00000)[bits >> 4 & 3];
return as_float((bits & 0x80000000) | ((bits & 15) == 7 ? special : (bits & 0x7ffffff) + 0x3e800000));
}`,
  "uint encode_float(float x) { return isnan(x) ? 1 : as_uint(x); }",
];

const halfConversionFunctions = [
  "half decode_half(uint bits) { return as_half((ushort)(bits & 3 ? (bits >> 8 & 0x8fff) + 0x3400 : bits >> 8)); }",
  "uint encode_half(half x) { return isnan(x) ? 1 : as_ushort(x); }",
];

const doubleConversionFunctions = [
  // Mostly 2^-15 <= |x| < 2^17. One word in 8 gives any exponent, and one in 16 a subnormal.
  `double decode_double(uint bits) {
uint high = (bits & 7) == 3 ? bits : (bits & 15) == 7 ? bits & 0x800fffff : (bits & 0x81ffffff) + 0x3f000000;
return as_double((uint2)(bits & 16 ? bits * 0x9e3779b1 : 0, high));
}`,
  "uint encode_double(double x) { return isnan(x) ? 1 : as_uint2(x).x + 3 * as_uint2(x).y; }",
];

const formats: readonly Format[] = [
  {
    type: "float",
    hashFunction: "hash_floats",
    seedMask: 0x40000000,
    probability: 0.3,
    extraStatementLimit: 8,
    divisorLiterals: floatDivisors,
    otherLiterals: ["1e30f", "INFINITY"],
    conversionFunctions: floatConversionFunctions,
  },
  {
    type: "half",
    extension: "cl_khr_fp16",
    hashFunction: "hash_halves",
    seedMask: 0x16000000,
    probability: 0.3,
    extraStatementLimit: 8,
    divisorLiterals: halfDivisors,
    otherLiterals: ["0x1p-20h", "(half)INFINITY"],
    conversionFunctions: halfConversionFunctions,
    createBinaryForms: (a, b, random) => [
      code`convert_half_${random.pick(["rte", "rtz", "rtp", "rtn"])}((float)${a} * (float)${b})`,
      code`nextafter(${a}, ${b})`,
      code`((half2)(${a}, ${b}) * (half2)(a, b)).${random.pick(["x", "y"])}`,
    ],
  },
  // Rarer and shorter, because a software GPU takes seconds to compile software `double`.
  {
    type: "double",
    hashFunction: "hash_doubles",
    seedMask: 0x26000000,
    probability: 0.1,
    extraStatementLimit: 1,
    divisorLiterals: ["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.1", "3.0", "4503599627370497.0", "DBL_MAX"],
    otherLiterals: ["0x1p-1060", "DBL_MIN", "HUGE_VAL"],
    conversionFunctions: doubleConversionFunctions,
    createBinaryForms: (a, b) => [
      code`((double)convert_long_sat(${a}) - ${b})`,
      code`(ceil(${a}) + trunc(${b}))`,
      code`((double2)(${a}, ${b}) * (double2)(a, b)).y`,
    ],
  },
];

export interface FloatCode {
  readonly definitions: readonly Part[][];
  /** The kernel's statements that add the results to its `hash`. */
  readonly calls: readonly Statement[];
}

class FloatGenerator {
  private readonly random: RandomSource;
  private readonly format: Format;
  /** Repeating an expression gives a driver terms to cancel or to factor. */
  private readonly history: { readonly expression: Expression; readonly degree: number }[] = [];

  constructor(random: RandomSource, format: Format) {
    this.format = format;
    this.random = random;
  }

  generateBlock(statementCount: number, nesting: number): Block {
    return { kind: "block", statements: Array.from({ length: statementCount }, () => this.generateStatement(nesting)) };
  }

  private generateStatement(nesting: number): Statement {
    const { random } = this;
    const generateBody = (): Block => this.generateBlock(1 + random.drawBelow(3), nesting - 1);
    const counter = `i${nesting}`;
    const requireNesting = (generate: () => Part[]) => () => (nesting > 0 ? generate() : undefined);
    const parts = random.choose<Part[]>({
      floatResult: [
        4,
        () => code`hash = hash * 31 + encode_${this.format.type}(${this.generateExpression(maximumDegree, 3)});`,
      ],
      floatAssignment: [
        5,
        () =>
          code`${random.pick(variables)} ${random.pick(["=", "+=", "-="])} ${this.generateExpression(variableDegree, 2)};`,
      ],
      floatBranch: [1, requireNesting(() => code`if (${this.generateCondition(2)}) {${generateBody()}\n}`)],
      floatLoop: [
        2,
        requireNesting(
          () =>
            code`for (int ${counter} = 0; ${counter} < ${random.pick(["m", "3"])}; ${counter}++) {${generateBody()}\n}`,
        ),
      ],
    });
    return { parts, canUnwrap: true };
  }

  private generateCondition(depth: number): Part[] {
    const operator = this.random.pick(["<", "<=", ">", ">=", "==", "!="]);
    const [left, right] = [this.generateExpression(maximumDegree, depth), this.generateExpression(maximumDegree, 1)];
    return code`${this.random.pick(["", "!"])}(${left} ${operator} ${right})`;
  }

  private generateExpression(degree: number, depth: number): Expression {
    const parts = depth === 0 ? [this.generateLeaf(degree)] : this.generateOperation(degree, depth - 1);
    const expression: Expression = { kind: "expression", type: this.format.type, parts };
    if (depth < 3) this.history.push({ expression, degree });
    return expression;
  }

  private generateLeaf(degree: number): string {
    const { random, format } = this;
    if (random.drawBoolean(0.2)) return `(${random.pick([...format.divisorLiterals, ...format.otherLiterals])})`;
    return random.pick(degree >= variableDegree && random.drawBoolean(0.4) ? variables : inputs);
  }

  private generateOperation(degree: number, depth: number): Part[] {
    const { random } = this;
    const { type, divisorLiterals, createBinaryForms } = this.format;
    const generate = (operandDegree = degree): Expression =>
      this.generateExpression(operandDegree, random.drawBelow(depth + 1));
    const generateFactors = (separator: string): Part[] => {
      const leftDegree = 1 + random.drawBelow(degree - 1);
      return [generate(leftDegree), separator, generate(degree - leftDegree)];
    };
    const repeatable = this.history.filter((each) => each.degree <= degree).slice(-8);
    const requireDegree = (minimum: number, create: () => Part[]) => () => (degree >= minimum ? create() : undefined);
    return random.choose<Part[]>({
      floatSum: [8, () => code`(${generate()} ${random.pick(["+", "-"])} ${generate()})`],
      floatProduct: [6, requireDegree(2, () => code`(${generateFactors(" * ")})`)],
      floatRepetition: [3, () => (repeatable.length > 0 ? [random.pick(repeatable).expression] : undefined)],
      floatUnary: [2, () => code`(${random.pick(["-", "-", "fabs", "floor", "rint"])}(${generate()}))`],
      floatSelect: [1, () => code`(${this.generateCondition(0)} ? ${generate()} : ${generate()})`],
      floatConversion: [1, () => code`((${type})convert_${random.pick(["int", "uint"])}_sat(${generate()}))`],
      ...(createBinaryForms && {
        formatFunction: [3, () => random.pick(createBinaryForms(generate(), generate(), random))],
      }),
      floatFma: [1, requireDegree(2, () => code`fma(${generateFactors(", ")}, ${generate()})`)],
      floatRoot: [1, requireDegree(2, () => code`sqrt(${generate(2)})`)],
      floatQuotient: [
        1,
        requireDegree(3, () => code`(${generate(degree - 2)} / ${random.pick([...inputs, ...divisorLiterals])})`),
      ],
    });
  }
}

export function generateFloatCode(seed: number, isSmall: boolean): FloatCode {
  const parts = formats.map((format) => generateFormatCode(seed, format, isSmall));
  return { definitions: parts.flatMap(({ definitions }) => definitions), calls: parts.flatMap(({ calls }) => calls) };
}

/** Arithmetic in `format` for some seeds. It has its own random source, so it does not affect the rest of a sample. */
function generateFormatCode(seed: number, format: Format, isSmall: boolean): FloatCode {
  const { type, extension, hashFunction, conversionFunctions } = format;
  const random = new RandomSource(seed ^ format.seedMask);
  if (!random.drawBoolean(format.probability / (isSmall ? 4 : 1))) return { definitions: [], calls: [] };
  const declarations = inputs.map(
    (name, index) => `${name} = decode_${type}(in[id] * ${2 * index + 1} ^ salt << ${index * 7})`,
  );
  const statementCount = isSmall ? 1 : 3 + random.drawBelow(format.extraStatementLimit);
  const body = new FloatGenerator(random, format).generateBlock(statementCount, isSmall ? 1 : 2);
  const definition = code`uint ${hashFunction}(global const uint *in, int id, int m, uint salt) {
#pragma OPENCL FP_CONTRACT OFF
${type} ${declarations.join(", ")};
${type} u = 0, v = a, t[2] = { b, c };
uint hash = 0;${body}
return hash + encode_${type}(u) + 3 * encode_${type}(v) + 5 * encode_${type}(t[0]) + 7 * encode_${type}(t[1]);
}`;
  const functions = [...conversionFunctions.map((text) => [text]), definition];
  const guardBy = (macro: string): Part[] => code`#ifdef ${macro}
#pragma OPENCL EXTENSION ${macro} : enable
${functions.flatMap((parts) => [...parts, "\n"])}#else
#define ${hashFunction}(in, id, m, salt) 0
#endif`;
  return {
    definitions: extension ? [guardBy(extension)] : functions,
    calls: [{ parts: [`hash += ${hashFunction}(in, ID, m, salt);`] }],
  };
}
