import { code, type Part } from "../tree.ts";
import { generateCondition, generateExpression, generateIndexBelow } from "./expressions.ts";
import { declarePackedStruct } from "./packed-structs.ts";
import { createFreshName, createNamedLvalue, type Lvalue, pickType, type Scope } from "./scope.ts";
import { getTypeSize, replaceLaneCount, type Type, uchar, uint } from "./types.ts";

/** A declaration, and the names that it adds to the scope. */
export interface Declaration extends Partial<Pick<Scope, "pointers" | "structs">> {
  readonly parts: Part[];
  readonly lvalues: readonly Lvalue[];
}

const variableProperties = { writable: true, space: "private" };

export function generateDeclaration(scope: Scope): Declaration {
  const { random } = scope.unit;
  const name = createFreshName(scope.unit, "v");
  const type = pickType(scope);
  return random.choose<Declaration>({
    variable: [
      6,
      () => ({
        parts: code`${type.name} ${name} = ${generateExpression(scope, type)};`,
        lvalues: createVariableLvalues(scope, name, type),
      }),
    ],
    uniformValue: [
      1,
      () => ({
        parts: code`const ${type.name} ${name} = ${generateExpression({ ...scope, uniform: true }, type)};`,
        lvalues: [createNamedLvalue(name, type, { uniform: true })],
      }),
    ],
    array: [2, () => generateArray(scope, name, type)],
    record: [2, () => generateStruct(scope, name)],
    packedStruct: [2, () => declarePackedStruct(scope, name)],
    pointer: [2, () => generatePointer(scope, name)],
    call: [4, () => generateCall(scope, name)],
  });
}

/** The lvalues for a variable and, if it is a vector, for a swizzle of distinct lanes. */
function createVariableLvalues({ unit: { random } }: Scope, name: string, type: Type): Lvalue[] {
  const whole = createNamedLvalue(name, type, variableProperties);
  if (type.lanes === 1) return [whole];
  const first = random.drawBelow(type.lanes);
  const lanes = [first, (first + type.lanes - 1) % type.lanes].slice(random.drawBelow(2));
  const selection = `${name}.s${lanes.map((lane) => lane.toString(16)).join("")}`;
  return [createNamedLvalue(selection, replaceLaneCount(type, lanes.length), { writable: true }), whole];
}

function createElementLvalue(name: string, type: Type, length: number): Lvalue {
  const generateIndex = (scope: Scope): Part[] => {
    const { random } = scope.unit;
    if (random.drawBoolean(0.4)) return generateIndexBelow(scope, length);
    return code`${random.pick([`${random.drawBelow(16)}`, ...scope.counters.map((counter) => counter.name)])} % ${length}`;
  };
  return { ...variableProperties, type, emitAccess: (scope) => code`${name}[${generateIndex(scope)}]` };
}

function generateInitializers(scope: Scope, type: Type, count: number): Part[] {
  return Array.from({ length: count }, () => code`${generateExpression({ ...scope, depth: 0 }, type)}, `).flat();
}

function generateArray(scope: Scope, name: string, type: Type): Declaration {
  const { random } = scope.unit;
  const length = random.pick([2, 3, 4, 5, 8]);
  const lvalues = [createElementLvalue(name, type, length)];
  // A three-component vector has padding bytes with undefined values.
  if (type.lanes !== 3 && random.drawBoolean(0.3))
    lvalues.push(createElementLvalue(`((private uchar *)${name})`, uchar, length * getTypeSize(type)));
  return {
    parts: code`${type.name} ${name}[${length}] = { ${generateInitializers(scope, type, 1 + random.drawBelow(Math.min(length, 3)))}};`,
    lvalues,
  };
}

function generateStruct(scope: Scope, name: string): Declaration {
  const { random, members } = scope.unit;
  const [a, b, c] = members;
  const initial =
    scope.structs.length > 0 && random.drawBoolean(0.5)
      ? code`${generateCondition(scope)} ? ${random.pick(scope.structs)} : ${random.pick(scope.structs)}`
      : code`{ ${generateInitializers(scope, a, 1)}${generateInitializers(scope, b, 1)}{ ${generateInitializers(scope, c, 2)}} }`;
  return {
    parts: code`record ${name} = ${initial};`,
    lvalues: [
      createNamedLvalue(`${name}.a`, a, variableProperties),
      createNamedLvalue(`${name}.b`, b, variableProperties),
      createElementLvalue(`${name}.c`, c, 3),
    ],
    structs: [name],
  };
}

export function generateAddressChoice(scope: Scope, targets: readonly Lvalue[]): Part[] {
  const generateAddress = (): Part[] => code`&${scope.unit.random.pick(targets).emitAccess(scope)}`;
  return code`${generateCondition(scope)} ? ${generateAddress()} : ${generateAddress()}`;
}

function generatePointer(scope: Scope, name: string): Declaration {
  const { type, space, writable } = scope.unit.random.pick(scope.lvalues.filter((lvalue) => lvalue.space));
  const targets = scope.lvalues.filter((lvalue) => lvalue.space === space && lvalue.type.name === type.name);
  if (scope.unit.random.drawBoolean(0.3)) {
    const table = code`{ ${generateAddressChoice(scope, targets)}, ${generateAddressChoice(scope, targets)} }`;
    return {
      parts: code`${space ?? ""} ${type.name} *${name}[2] = ${table};`,
      lvalues: [
        { type, space, writable, emitAccess: (useScope) => code`(*${name}[${generateIndexBelow(useScope, 2)}])` },
      ],
    };
  }
  return {
    parts: code`${space ?? ""} ${type.name} *${name} = ${generateAddressChoice(scope, targets)};`,
    lvalues: [createNamedLvalue(`(*${name})`, type, { space, writable })],
    pointers: [{ name, targets }],
  };
}

function generateCall(scope: Scope, name: string): Declaration | undefined {
  const { random, helpers } = scope.unit;
  const callable = helpers.filter(({ hasBarriers }) => scope.convergent || !hasBarriers);
  if (callable.length === 0 || scope.counters.length > 1) return undefined;
  const helper = random.pick(callable);
  const target = random.pick(scope.lvalues.filter(({ space, type }) => space === "private" && type.name === "uint"));
  scope.unit.statementBudget -= 2;
  return {
    parts: code`uint ${name} = ${helper.name}(ARGUMENTS, ${generateExpression(scope, helper.parameter)}, &${target.emitAccess(scope)});`,
    lvalues: [createNamedLvalue(name, uint, variableProperties)],
  };
}
