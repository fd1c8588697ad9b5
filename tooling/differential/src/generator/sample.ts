import { type Block, code, type Part } from "../tree.ts";
import { generateTransposition } from "./access-patterns.ts";
import { generateFloatCode } from "./floats.ts";
import { generateLaunch, type Launch, maxGroupSize } from "./launch.ts";
import { createInputLvalues, createOutputLvalues, generateOwnershipMacro } from "./memory.ts";
import { RandomSource } from "./random-source.ts";
import { createFreshName, createNamedLvalue, type Lvalue, pickType, type Scope, type Unit } from "./scope.ts";
import { generateBlock } from "./statements.ts";
import { generateSubBuffers } from "./sub-buffers.ts";
import { drawSubGroupSize } from "./sub-groups.ts";
import { createType, getTypeSize, int, replaceLaneCount, type Type, uchar, uint } from "./types.ts";

/**
 * A program whose kernel `k` has exactly one defined result under `launch`. `seed` also determines the buffers'
 * contents.
 */
export interface Sample {
  readonly seed: number;
  readonly program: Block;
  readonly launch: Launch;
}

/** The size of the `local` argument in bytes. */
export const scratchSize = 16 * maxGroupSize;

const idMacros = [
  ...["X", "Y", "Z"].map((id, axis) => `#define ${id} ((int)(get_global_id(${axis}) - get_global_offset(${axis})))`),
  "#define ID ((Z * h + Y) * w + X)",
  "#define LID ((int)((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0)))",
  "#define COUNT ((int)(get_local_size(0) * get_local_size(1) * get_local_size(2)))",
  "#define ARGUMENTS out, alias, typed, counters, narrowOut, narrowIn, in, other, scratch, w, h, n, m, salt, tile",
];

export interface SampleOptions {
  /** A native driver may lack non-uniform groups, and has its own sub-groups, so this also permits those. */
  readonly allowNonUniform?: boolean;
  /** Limits the kernel to a few statements. No other code then inhibits an optimization or masks a wrong value. */
  readonly isSmall?: boolean;
}

export function generateSample(seed: number, { allowNonUniform = true, isSmall = false }: SampleOptions = {}): Sample {
  const random = new RandomSource(seed);
  const hasBarriers = random.drawBoolean(0.4);
  const isDense = random.drawBoolean(0.3);
  const preferredTypes = isDense ? [uint, int, uint, random.pick([int, uchar])] : drawPreferredTypes(random);
  const scratch = random.pick(preferredTypes.filter((type) => getTypeSize(type) <= 16));
  const subGroupSize = allowNonUniform ? drawSubGroupSize(seed) : undefined;
  const unit: Unit = {
    random,
    preferredTypes,
    tiles: [
      { name: "tile", type: uint },
      { name: "scratch", type: scratch },
    ],
    helpers: [],
    members: [random.pick(preferredTypes), random.pick(preferredTypes), random.pick(preferredTypes)],
    usesGroupQueries: hasBarriers || random.drawBoolean(0.2) || subGroupSize !== undefined,
    subGroupSize,
    isDense,
    isSerial: !isDense && random.drawBoolean(0.08),
    ownedCount: random.pick([1, 2, 3, 4, 4]),
    nameCount: 0,
    statementBudget: 0,
  };
  const element = replaceLaneCount(random.pick(preferredTypes), 1);
  const subBuffers = generateSubBuffers(seed, unit, element);
  const depth = isDense ? 1 : random.pick(isSmall ? [1, 1, 1, 2] : [1, 2, 2, 3]);
  const scope = createTopScope(unit, { depth, nesting: isSmall ? 3 : 4 }, [
    ...createOutputLvalues(unit, element),
    ...createInputLvalues(unit),
    ...subBuffers.lvalues,
  ]);

  const [a, b, c] = unit.members.map(({ name }) => name);
  const outputs = `global uint *out, global uint *alias, global ${element.name} *typed, global uint *counters`;
  const narrow = `global ${subBuffers.narrowType.name} *narrowOut, global const ${subBuffers.narrowType.name} *narrowIn`;
  const inputs = `global const uint *in, constant uint *other, local ${scratch.name} *scratch`;
  const lines = [
    ...idMacros,
    generateOwnershipMacro(unit),
    `#define PARAMETERS ${outputs}, ${narrow}, ${inputs}, int w, int h, int n, int m, uint salt`,
    `constant uint table[5] = { ${Array.from({ length: 5 }, () => `${random.drawUint32()}u`).join(", ")} };`,
    `typedef struct { ${a} a; ${b} b; ${c} c[3]; } record;`,
  ];
  const helpers = Array.from({ length: isSmall ? 0 : random.pick([0, 0, 1, 2]) }, () =>
    generateHelper(scope, hasBarriers && random.drawBoolean(0.5)),
  );
  const floats = generateFloatCode(seed, isSmall);
  const vectorCopy = isSmall && random.drawBoolean(0.8) ? [] : subBuffers.vectorCopy.statements;
  const prologue: Block = { kind: "block", statements: [...floats.calls, ...vectorCopy] };
  const smallBudgets = floats.calls.length > 0 ? [1] : [1, 2, 2, 3];
  unit.statementBudget = random.pick(isSmall ? smallBudgets : isDense ? [3, 6, 9] : [4, 8, 12, 18]);
  const definitions = [
    ...lines.map((line) => [line]),
    ...floats.definitions,
    ...helpers,
    generateKernel(scope, hasBarriers, prologue),
  ];
  return {
    seed,
    program: { kind: "block", statements: definitions.map((parts) => ({ parts })) },
    launch: {
      ...generateLaunch(unit, allowNonUniform, unit.isSerial ? 4 : isSmall ? 160 : 400),
      bufferOffsets: subBuffers.offsets,
    },
  };
}

function drawPreferredTypes(random: RandomSource): Type[] {
  const lanes = random.pick([[1], [1], [1, 1, 2, 4], [1, 2, 3, 4, 4, 8], [1, 1, 3, 16]]);
  const bits = random.pick([[32], [8, 32], [8, 16, 32], [32, 64], [8, 16, 32, 64]]);
  const drawType = (): Type => {
    const type = createType(random.pick(bits), random.drawBoolean(0.5), random.pick(lanes));
    return getTypeSize(type) > 32 ? drawType() : type;
  };
  return [random.pick([int, uint]), drawType(), drawType(), drawType()];
}

function createTopScope(unit: Unit, limits: Pick<Scope, "depth" | "nesting">, buffers: readonly Lvalue[]): Scope {
  return {
    unit,
    lvalues: [
      createNamedLvalue("salt", uint, { uniform: true }),
      createNamedLvalue("hash", uint, { writable: true, space: "private" }),
      ...buffers,
    ],
    counters: [],
    pointers: [],
    structs: [],
    jumps: {},
    convergent: false,
    uniform: false,
    ...limits,
  };
}

function generateHelper(scope: Scope, hasBarriers: boolean): Part[] {
  const { unit } = scope;
  const name = createFreshName(unit, "f");
  const parameter = pickType(scope);
  unit.statementBudget = 4;
  const body = generateBlock({
    ...scope,
    lvalues: [
      ...scope.lvalues,
      createNamedLvalue("(*p)", uint, { writable: true }),
      createNamedLvalue("a", parameter, { writable: true }),
    ],
    jumps: { return: { text: "return hash + 1;", collective: hasBarriers } },
    convergent: hasBarriers,
    nesting: 2,
  });
  unit.helpers.push({ name, parameter, hasBarriers });
  return code`uint ${name}(PARAMETERS, local uint *tile, ${parameter.name} a, private uint *p) {\nuint hash = *p;${body}\nreturn hash;\n}`;
}

function generateKernel(scope: Scope, hasBarriers: boolean, prologue: Block): Part[] {
  const { unit } = scope;
  const finish = `out[OWN(0)] ${unit.random.pick(["^=", "+="])} hash;`;
  const jumps = { return: { text: `{ ${finish} return; }`, collective: hasBarriers } };
  const body = generateBlock({ ...scope, jumps, convergent: hasBarriers }, 2 + unit.random.drawBelow(7));
  const transposition = hasBarriers && unit.random.drawBoolean(0.4) ? code`\n${generateTransposition(scope)}` : [];
  const attribute = unit.subGroupSize ? `__attribute__((intel_reqd_sub_group_size(${unit.subGroupSize})))\n` : "";
  return code`${attribute}kernel void k(PARAMETERS) {\nlocal uint tile[${maxGroupSize}];\nuint hash = 1;${prologue}${transposition}${body}\n${finish}\n}`;
}
