/** Structs whose fields may be misaligned. Their lvalues have no `space`, so no ordinary pointer is taken to one. */
import { code, type Part } from "../tree.ts";
import type { Declaration } from "./declarations.ts";
import { generateExpression, generateIndexBelow } from "./expressions.ts";
import type { RandomSource } from "./random-source.ts";
import { createNamedLvalue, type Lvalue, pickType, type Scope } from "./scope.ts";
import { createType, getTypeSize, type Type, uchar } from "./types.ts";

const arrayLength = 3;

/** A typedef of `{ uchar tag; A scalar; B array[3]; }` whose alignment is at most `alignment`. */
function declarePackedType(
  random: RandomSource,
  typeName: string,
  [a, b]: readonly [Type, Type],
  alignment: number,
): string {
  const formatFields = (first: string, second: string): string =>
    `{ uchar tag; ${first} scalar; ${second} array[${arrayLength}]; }`;
  const fields = formatFields(a.name, b.name);
  // A typedef must not raise the alignment of an array's narrow elements.
  const declareUnderaligned = (type: Type, suffix: string): string =>
    `typedef ${type.name} __attribute__((aligned(${Math.min(alignment, getTypeSize(type))}))) ${typeName}${suffix};`;
  return random.pick([
    `_Pragma("pack(push, ${alignment})") typedef struct ${fields} ${typeName}; _Pragma("pack(pop)")`,
    `typedef struct __attribute__((packed)) ${fields} ${typeName};`,
    `${declareUnderaligned(a, "a")} ${declareUnderaligned(b, "b")} ` +
      `typedef struct ${formatFields(`${typeName}a`, `${typeName}b`)} ${typeName};`,
  ]);
}

function listFields(prefix: string, [a, b]: readonly [Type, Type], writable: boolean): Lvalue[] {
  return [
    createNamedLvalue(`${prefix}tag`, uchar, { writable }),
    createNamedLvalue(`${prefix}scalar`, a, { writable }),
    { type: b, writable, emitAccess: (scope) => code`${prefix}array[${generateIndexBelow(scope, arrayLength)}]` },
  ];
}

/** Two bytes at an odd or even offset within the work-item's first output word. */
function declareOutputView(random: RandomSource, name: string): Declaration {
  const typedef = `typedef ushort __attribute__((aligned(1), may_alias)) ${name}_half;`;
  const address = `(global uchar *)&out[OWN(0)] + ${random.drawBelow(3)}`;
  return {
    parts: [`${typedef} global ${name}_half *${name}_out = (global ${name}_half *)(${address});`],
    lvalues: [createNamedLvalue(`(*${name}_out)`, createType(16, false), { writable: true })],
  };
}

/** Declares a packed type, a pointer to one in the input, a private one, and an unaligned view of the output. */
export function declarePackedStruct(scope: Scope, name: string): Declaration {
  const { random } = scope.unit;
  const typeName = `${name}_packed`;
  const fieldTypes = [pickType(scope), pickType(scope)] as const;
  const alignment = random.pick([1, 1, 2, 4]);
  // The input has at least 256 bytes for each work-item and 4,608 more, so the struct at this offset lies within it.
  const index = random.drawBoolean(0.7) ? code`ID + ${random.drawBelow(4)}` : generateIndexBelow(scope, 64);
  const address = code`(global const uchar *)in + (${index}) * ${alignment * random.pick([1, 3, 5, 9])}`;
  const createValue = (type: Type): Part[] => code`${generateExpression({ ...scope, depth: 0 }, type)}`;
  const initializer = random.drawBoolean(0.5)
    ? code`*${name}_in`
    : code`{ ${createValue(uchar)}, ${createValue(fieldTypes[0])}, { ${createValue(fieldTypes[1])} } }`;
  const output = declareOutputView(random, name);
  return {
    parts: [
      `${declarePackedType(random, typeName, fieldTypes, alignment)}\n`,
      ...code`global const ${typeName} *${name}_in = (global const ${typeName} *)(${address});\n`,
      ...code`${typeName} ${name} = ${initializer};\n`,
      ...output.parts,
    ],
    lvalues: [
      ...output.lvalues,
      ...listFields(`${name}_in->`, fieldTypes, false),
      ...listFields(`${name}.`, fieldTypes, true),
    ],
  };
}
