/** Generates statements that terminate, have no data races, and reach each barrier with the whole group. */
import { type Block, code, type Expression, type Part, type Statement } from "../tree.ts";
import { generateRowLoop } from "./access-patterns.ts";
import { generateArrayLoops } from "./array-loops.ts";
import { generateAddressChoice, generateDeclaration } from "./declarations.ts";
import { generateCondition, generateExpression, generateIndexBelow } from "./expressions.ts";
import { createTileLvalue } from "./memory.ts";
import { createFreshName, type Lvalue, type Scope } from "./scope.ts";
import { generateSubGroupStatement } from "./sub-groups.ts";
import { uint } from "./types.ts";

const barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
/** The operations of each row commute with each other, and each row has its own counters. */
const commutingAtomics = [["add", "sub"], ["min"], ["max"], ["and"], ["or"], ["xor"]];
const countersPerRow = 8;
export const counterSize = 4 * countersPerRow * commutingAtomics.length;

/** Each variable that the block declares is added to `hash` at its end, so that it affects the output. */
export function generateBlock(outer: Scope, length: number = 1 + outer.unit.random.drawBelow(3)): Block {
  const { unit } = outer;
  const statements: Statement[] = [];
  const declared: Lvalue[] = [];
  let scope: Scope = { ...outer, nesting: outer.nesting - 1 };
  do {
    unit.statementBudget--;
    if (statements.length < length - 1 && unit.random.drawBoolean(0.4)) {
      const { parts, lvalues, pointers = [], structs = [] } = generateDeclaration(scope);
      statements.push({ parts });
      declared.push(...lvalues);
      scope = {
        ...scope,
        lvalues: [...scope.lvalues, ...lvalues],
        pointers: [...scope.pointers, ...pointers],
        structs: [...scope.structs, ...structs],
      };
    } else {
      statements.push(generateStatement(scope));
    }
  } while (statements.length < length && unit.statementBudget > 0);
  return { kind: "block", statements: [...statements, ...declared.map((lvalue) => generateHashUpdate(scope, lvalue))] };
}

function generateHashUpdate(scope: Scope, lvalue: Lvalue): Statement {
  const { bits, lanes } = lvalue.type;
  const terms = Array.from({ length: Math.min(lanes, 3) }, () => {
    const lane = lanes > 1 ? `.s${scope.unit.random.drawBelow(lanes).toString(16)}` : "";
    const value = code`${lvalue.emitAccess({ ...scope, depth: 0 })}${lane}`;
    return bits === 64 ? code` + (uint)${value} + (uint)(${value} >> 32)` : code` + (uint)${value}`;
  });
  return { parts: code`hash = hash * 31${terms.flat()};` };
}

function generateStatement(scope: Scope): Statement {
  const { random } = scope.unit;
  if (scope.unit.subGroupSize && random.drawBoolean(0.35))
    return { parts: generateSubGroupStatement(scope, generateBlock) };
  const wrapAsStatement = (create: (scope: Scope) => Part[] | undefined) => (): Statement | undefined => {
    const parts = create(scope);
    return parts && { parts };
  };
  const nestingWeight = scope.nesting > 0 && scope.unit.statementBudget > 0 ? 1 : 0;
  return random.choose<Statement>({
    assignment: [6, wrapAsStatement(generateAssignment)],
    accumulation: [
      3,
      wrapAsStatement(() => code`hash ${random.pick(["+=", "^="])} ${generateExpression(scope, uint)};`),
    ],
    product: [scope.unit.isDense && scope.counters.length < 2 ? 16 : 0, wrapAsStatement(generateDotProduct)],
    window: [2, wrapAsStatement(generateWindowLoop)],
    sparseRow: [scope.counters.length < 2 ? 1 : 0, wrapAsStatement(generateRowLoop)],
    arrayLoops: [scope.unit.isSerial && scope.counters.length === 0 ? 16 : 0, wrapAsStatement(generateArrayLoops)],
    wholeRecord: [1, wrapAsStatement(generateAdjacentStores)],
    branch: [4 * nestingWeight, () => ({ parts: generateBranch(scope), canUnwrap: true })],
    loop: [scope.counters.length < 2 ? 5 * nestingWeight : 0, wrapAsStatement(generateLoop)],
    switch: [nestingWeight, wrapAsStatement(generateSwitch)],
    jump: [2, wrapAsStatement(generateJump)],
    atomic: [1, wrapAsStatement(generateAtomic)],
    retarget: [1, wrapAsStatement(generateReassignment)],
    exchange: [scope.convergent ? 8 : 0, wrapAsStatement(generateLocalExchange)],
  });
}

function generateAssignment(scope: Scope): Part[] {
  const { random } = scope.unit;
  const lvalue = random.pick(scope.lvalues.filter(({ writable }) => writable));
  const operator = random.pick(["=", "=", "^=", lvalue.type.signed ? "|=" : "+=", lvalue.type.signed ? "=" : "-="]);
  return code`${lvalue.emitAccess(scope)} ${operator} ${generateExpression(scope, lvalue.type)};`;
}

/** The dot product of a row and a column, where each load is shared along one axis. */
function generateDotProduct(scope: Scope): Part[] {
  const { random } = scope.unit;
  const i = createFreshName(scope.unit, "i");
  const inner = { ...scope, counters: [...scope.counters, { name: i, uniform: true }] };
  const term = code`in[${i} * w + X] * ${random.pick(["in", "other"])}[Y * 16 + ${i}]`;
  const step = code`${random.pick(["hash", "hash", "out[OWN(0)]"])} += ${term} + ${generateExpression(inner, uint)};`;
  return code`for (int ${i} = 0; ${i} < ${random.pick(["m", "m + 7", "m + 7", "15"])}; ${i}++) ${step}`;
}

/** A loop over a window around an id. Its bounds may cross, and unsigned bounds may wrap. */
function generateWindowLoop({ unit }: Scope): Part[] {
  const { random } = unit;
  const [i, id] = [createFreshName(unit, "i"), random.pick(["X", "Y", "ID"])];
  const generateBound = (): string => `${id} ${random.pick(["- 2", "- m", "+ 0", "+ 1", "+ 3", "+ m"])}`;
  const [type, test] = random.pick([
    ["int", `< ${generateBound()}`],
    ["int", `<= ${generateBound()}`],
    ["uint", `< ${id} + m`],
  ]);
  const index = random.pick([`clamp((int)${i}, 0, n - 1)`, `${i} + 8`, `${i} & 63`]);
  return code`for (${type} ${i} = ${generateBound()}; ${i} ${test}; ${i}++) hash = hash * 3 + in[${index}];`;
}

/** Stores all of a work-item's elements consecutively, so that the stores can be coalesced. */
function generateAdjacentStores(scope: Scope): Part[] {
  const { random, ownedCount } = scope.unit;
  const [a, b] = [createFreshName(scope.unit, "v"), random.pick(["alias", "typed"])];
  const stores = Array.from({ length: ownedCount }, (_, k) => ` ${b}[OWN(${k})] = ${a} >> ${k};`);
  return code`{ uint ${a} = ${generateExpression(scope, uint)};${stores} }`;
}

function generateReassignment(scope: Scope): Part[] | undefined {
  const { random } = scope.unit;
  if (scope.structs.length > 1) return code`${random.pick(scope.structs)} = ${random.pick(scope.structs)};`;
  if (scope.pointers.length === 0) return undefined;
  const { name, targets } = random.pick(scope.pointers);
  return code`${name} = ${generateAddressChoice(scope, targets)};`;
}

function generateAtomic(scope: Scope): Part[] {
  const { random } = scope.unit;
  const row = random.drawBelow(commutingAtomics.length);
  const value = generateExpression(scope, uint);
  // No other work-item touches this word, so the old value is defined.
  if (random.drawBoolean(0.2))
    return code`hash += atomic_${random.pick(["xchg", "add", "max"])}(&out[OWN(0)], ${value});`;
  const column = random.drawBoolean(0.5) ? generateIndexBelow(scope, countersPerRow) : ["0"];
  return code`atomic_${random.pick(commutingAtomics[row] ?? [])}(&counters[${row * countersPerRow} + ${column}], ${value});`;
}

/** The scopes of a construct's condition and body. The body is convergent only if the condition is uniform. */
function createBranchScopes(scope: Scope): { readonly test: Scope; readonly body: Scope } {
  const uniform = scope.unit.random.drawBoolean(scope.convergent ? 0.65 : 0.3);
  return { test: { ...scope, uniform }, body: { ...scope, convergent: scope.convergent && uniform } };
}

function generateBranch(scope: Scope): Part[] {
  const { test, body } = createBranchScopes(scope);
  const taken = code`if (${generateCondition(test)}) {${generateBlock(body)}\n}`;
  return scope.unit.random.drawBoolean(0.4) ? code`${taken} else {${generateBlock(body)}\n}` : taken;
}

function generateJump(scope: Scope): Part[] | undefined {
  const jumps = Object.values(scope.jumps).filter(({ collective }) => scope.convergent || !collective);
  if (jumps.length === 0) return undefined;
  const { text, collective } = scope.unit.random.pick(jumps);
  return code`if (${generateCondition({ ...scope, uniform: collective })}) ${text}`;
}

function generateLoop(scope: Scope): Part[] {
  const { random } = scope.unit;
  const { test, body } = createBranchScopes(scope);
  const i = createFreshName(scope.unit, "i");
  const maxIterations = scope.counters.length > 0 ? 4 : random.pick([4, 8, 12]);
  const bound = random.pick([
    code`${1 + random.drawBelow(maxIterations)}`,
    code`m`,
    generateIndexBelow(test, maxIterations),
    generateIndexBelow(test, maxIterations),
  ]);
  const collective = body.convergent;
  const inner = generateBlock({
    ...body,
    // Under a varying bound, the active work-items agree on the counter, but it is not uniform across the group.
    counters: [...scope.counters, { name: i, uniform: test.uniform }],
    jumps: { ...scope.jumps, break: { text: "break;", collective }, continue: { text: "continue;", collective } },
  });
  return random.choose<Part[]>({
    upwards: [4, () => code`for (int ${i} = 0; ${i} < ${bound}; ${i}++) {${inner}\n}`],
    stepped: [
      1,
      () =>
        code`for (int ${i} = ${generateIndexBelow(test, 3)}; ${i} <= ${bound}; ${i} += ${2 + random.drawBelow(2)}) {${inner}\n}`,
    ],
    downwards: [
      1,
      () => code`for (int ${i} = ${bound}; ${i} ${random.pick([">", ">=", "!="])} 0; ${i}--) {${inner}\n}`,
    ],
    doubling: [1, () => code`for (int ${i} = 1; ${i} < ${bound}; ${i} <<= 1) {${inner}\n}`],
    whileLoop: [1, () => code`int ${i} = 0;\nwhile (${i}++ < ${bound}) {${inner}\n}`],
    doLoop: [1, () => code`int ${i} = 0;\ndo {${inner}\n} while (++${i} < ${bound});`],
  });
}

function generateSwitch(scope: Scope): Part[] {
  const { random } = scope.unit;
  const { test, body } = createBranchScopes(scope);
  const inner = { ...body, jumps: { ...scope.jumps, break: { text: "break;", collective: body.convergent } } };
  const labels = random.pick([
    ["case 0", "case 1", "default"],
    ["case 3", "default", "case 1"],
    ["case 1: case 2", "case 4"],
  ]);
  const arms = labels.flatMap(
    (label) => code`\n${label}: {${generateBlock(inner, 1)}\n}${random.drawBoolean(0.7) ? " break;" : ""}`,
  );
  return code`switch (${generateIndexBelow(test, 5)}) {${arms}\n}`;
}

/** The group fills a local array between barriers, and may then read any element. */
function generateLocalExchange(scope: Scope): Part[] {
  const { random, tiles } = scope.unit;
  const { name, type } = random.pick(tiles);
  const unfilled = { ...scope, lvalues: scope.lvalues.filter(({ tile }) => tile !== name) };
  const generateValue = (): Expression => generateExpression(unfilled, type);
  const fill = code`${barrier}\n${name}[${random.pick(["LID", "LID", "COUNT - 1 - LID"])}] = ${generateValue()};\n${barrier}`;
  const combine = random.choose<Part[]>({
    nothing: [4, () => []],
    reduction: [
      1,
      () =>
        code`\nfor (int s = ${random.pick(["4", "COUNT / 2"])}; s > 0; s >>= 1) {\nif (LID < s && LID + s < COUNT) ${name}[LID] ^= ${name}[LID + s];\n${barrier}\n}`,
    ],
    leader: [1, () => code`\nif (LID == 0) ${name}[COUNT / 2] = ${generateValue()};\n${barrier}`],
    histogram: [
      1,
      () =>
        type.name === "uint"
          ? code`\natomic_${random.pick(["add", "max", "xor"])}(&${name}[${generateIndexBelow(unfilled, "COUNT")}], ${generateValue()});\n${barrier}`
          : undefined,
    ],
  });
  const lvalue = createTileLvalue(name, type);
  const filled = { ...scope, lvalues: [...unfilled.lvalues, lvalue] };
  const after = scope.nesting > 0 ? generateBlock(filled).statements : [];
  const readers: Block = { kind: "block", statements: [generateHashUpdate(filled, lvalue), ...after] };
  return code`${fill}${combine}\n{${readers}\n}`;
}
