import type { Case } from "../case.ts";
import { casesByType, type Snippet, snippetCase } from "../support/cases.ts";
import { createRange, getElement } from "../support/lists.ts";
import type { Operation, OperationTable } from "../support/operations/index.ts";
import { char, float, formatTypeName, long, type ScalarType, scalarTypes, vectorWidths } from "../support/types.ts";

const area = "vectors";

export function createVectorCases(): Case[] {
  return [
    createExpressionCase(),
    createSizeCase(),
    ...casesByType({ area, name: "swizzles" }, [char, long, float], [3, 8], createSwizzleTable),
  ];
}

function createSwizzleTable(type: ScalarType, width: number): OperationTable | undefined {
  if (width === 1) return undefined;
  // A three-component vector is split like a four-component one whose last lane is undefined.
  const half = Math.ceil(width / 2);
  const createSwizzle = (name: string, lanes: number[]): Operation => ({
    code: `a.${name}`,
    result: type,
    resultWidth: lanes.length,
    expected: (a) => lanes.map((lane) => a[lane]),
  });
  const reversed = createRange(width).reverse();
  const reverseSwizzle = `s${reversed.map((lane) => lane.toString(16).toUpperCase()).join("")}`;
  const operations: Operation[] = [
    createSwizzle("lo", createRange(half)),
    createSwizzle(
      "hi",
      createRange(half, (i) => half + i),
    ),
    createSwizzle(
      "even",
      createRange(half, (i) => 2 * i),
    ),
    createSwizzle(
      "odd",
      createRange(half, (i) => 2 * i + 1),
    ),
    createSwizzle("s1001.wzx", [1, 0, 1]),
    createSwizzle(reverseSwizzle, reversed),
    { code: `(c = a, c.${reverseSwizzle} = c, c)`, result: type, expected: (a) => a.toReversed() },
    {
      code: "(c = a, c.even = b.lo, c)",
      result: type,
      expected: (a, b) => a.map((value, lane) => (lane % 2 ? value : getElement(b, lane / 2))),
    },
  ];
  return { operands: [type, type, type], operations };
}

function createExpressionCase(): Case {
  const snippets: Record<string, Snippet> = {
    "narrow shifts wrap their count": ["return ((char2)x << (char2)(9)).y;", (x) => x << 1],
    "swizzles assign": ["int4 v = (int4)(1, 2, 3, x); v.wx = v.xw; return v.x * 2 + v.w;", (x) => x * 2 + 1],
    "nested swizzles assign": ["int8 v = 0; v.hi.odd.y += x; v.lo.xy++; return v.s7 * 10 + v.s1;", (x) => x * 10 + 1],
    "a lane is chosen at run time": [
      "int4 v = 0; v[x & 3] = 5; return v[1] + v[x & 3];",
      (x) => (x % 4 === 1 ? 10 : 5),
    ],
    "comparisons give -1": ["return ((int2)(x, 0) > 9).x;", (x) => (x > 9 ? -1 : 0)],
    "literals take smaller vectors": [
      "int8 v = (int8)(1, (int3)(2, x, 4), (int2)(5).yx, (int2)(6, 7)); return v.s2 * 100 + v.s5 * 10 + v.s7;",
      (x) => x * 100 + 57,
    ],
    "scalars are widened": [
      "return (2 * (float3)(1, 2, x) + 1).z + (10 - (uchar2)x).y;",
      (x) => 2 * x + 1 + ((10 - x) & 255),
    ],
    "a cast of true sets every bit": ["return ((int2)(bool)x).y;", (x) => (x ? -1 : 0)],
    "built-ins take scalar bounds": [
      "return clamp((int2)x, 5, 20).y + max((int3)x, 9).z;",
      (x) => Math.min(Math.max(x, 5), 20) + Math.max(x, 9),
    ],
    "three lanes take the room of four": ["int3 a[2] = { 0, (int3)(1, 2, x) }; return ((int *)a)[6];", (x) => x],
  };
  return snippetCase({ area, name: "expressions", snippets });
}

function createSizeCase(): Case {
  const entries = scalarTypes
    .filter(({ requires }) => !requires)
    .flatMap((type) =>
      vectorWidths.map((width): [string, Snippet] => {
        const [name, step] = [formatTypeName(type, width), width === 3 ? 4 : width];
        const size = (step * type.bits) / 8;
        const code = `return sizeof(${name}) << 20 | sizeof(struct { char c; ${name} v; }) << 8 | vec_step(${name});`;
        return [name, [code, () => (size << 20) | ((2 * size) << 8) | step]];
      }),
    );
  return snippetCase({ area, name: "size, alignment and vec_step", snippets: Object.fromEntries(entries) });
}
