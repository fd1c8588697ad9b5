import type { Case } from "../../case.ts";
import { type Snippet, snippetCase } from "../../support/cases.ts";
import { createRange } from "../../support/lists.ts";
import { createRandomSource } from "../../support/random.ts";
import { createGotoProgram } from "./random-gotos.ts";
import { generateStateMachine, generateStructuredProgram } from "./random-programs.ts";

const area = "basic";

export function createControlFlowCases(): Case[] {
  return [
    createGotoCase(),
    createBranchCase(),
    createRandomProgramCase("random structured programs", generateStructuredProgram, 8),
    createRandomProgramCase("random state machines", generateStateMachine, 4),
    createRandomProgramCase("random gotos to a few labels", (random) => createGotoProgram(random, 6), 3),
    createRandomProgramCase("random gotos to many labels", (random) => createGotoProgram(random, 24), 3),
  ];
}

function createRandomProgramCase(name: string, createProgram: typeof generateStateMachine, quickCount: number): Case {
  return {
    area,
    name,
    async run(environment): Promise<void> {
      for (const seed of createRange(environment.mode === "full" ? 200 : quickCount)) {
        await snippetCase({ area, name, snippets: { [`seed ${seed}`]: createProgram(createRandomSource(seed)) } }).run(
          environment,
        );
      }
    },
  };
}

function createGotoCase(): Case {
  const snippets: Record<string, Snippet> = {
    "Duff's device": [
      `int n = x / 3, sum = 0;
      switch (x % 3) { do { sum++; case 2: sum++; case 1: sum++; case 0:; } while (n--); }
      return sum;`,
      (x) => x,
    ],
    "out of two loops": [
      `int i, j;
      for (i = 0; i < 9; i++) for (j = 0; j < 5; j++) if (i * 5 + j == x) goto found;
      found: return i * 10 + j;`,
      (x) => Math.floor(x / 5) * 10 + (x % 5),
    ],
    "into a loop": [
      "int n = 0; if (x & 1) goto odd; while (x > 0) { x--; n += 10; odd: x--; n++; } return n;",
      (x) => (x >> 1) * 11 + (x & 1),
    ],
    "between the arms of an if": [
      `int n = 0;
      if (x < 16) { back: n += 1; if (x & 1) goto over; } else { n += 10; if (x & 2) goto back; over: n += 100; }
      return n;`,
      (x) => (x < 16 || x & 2 ? (x < 16 ? 1 : 11) + (x & 1) * 100 : 110),
    ],
    "back over an initialiser": [
      "int sum = 0; again:; int a[2] = { x }; a[1] += 1; sum += a[1]; if (x-- > 0) goto again; return sum;",
      (x) => x + 1,
    ],
  };
  return snippetCase({ area, name: "goto", snippets });
}

function createBranchCase(): Case {
  const computeSquare = (x: number): number => (x < 30 ? x * x : -1);
  const snippets: Record<string, Snippet> = {
    "a long else-if chain": [
      `${createRange(30, (i) => `if (x <= ${i}) x = ${i * i}; else `).join("")} x = -1; return x;`,
      computeSquare,
    ],
    "a large switch with gaps, shared arms and a long selector": [
      `switch (x * 0x100000001L >> 32) {
        ${createRange(12, (i) => `case ${i}: return ${i * i};`).join(" ")}
        case 12: case 13: return 7; case 15: return 8; default: return 9; case 16: return 10; case 17: return 11;
        ${createRange(8, (i) => `case ${28 - i}: return ${100 + i};`).join(" ")}
        case 0x100000000L: return 12;
      }`,
      (x) => (x < 12 ? x * x : x > 20 && x < 29 ? 128 - x : ([7, 7, 9, 8, 10, 11][x - 12] ?? 9)),
    ],
    "an else-if chain whose guards nest in groups": [
      `${createRange(60, (i) => `if (x * 2 <= ${i}) x = ${i * i}; else `).join("")} x = -1; return x;`,
      (x) => (x < 30 ? 4 * x * x : -1),
    ],
    "a long run of cases that fall through": [
      `int n = 0; switch (x) { ${createRange(40, (i) => `case ${i}: if (++n == 20) break;`).join(" ")} } return n;`,
      (x) => Math.min(20, 40 - x),
    ],
    "a large switch with negative cases": [
      `switch (x - 15) { ${createRange(30, (i) => `case ${i - 15}: return ${i * i};`).join(" ")} } return -1;`,
      computeSquare,
    ],
    "a default in the middle": [
      "int n = 0; switch (x & 3) { case 0: n += 1; default: n += 10; case 2: n += 100; break; case 3: n = 5; } " +
        "return n;",
      (x) => [111, 110, 100, 5][x & 3] ?? 0,
    ],
    "a switch on a long": [
      "switch ((long)x << 32) { case 1L << 32: return 1; case 1: return 2; case 0: return 3; } return 4;",
      (x) => [3, 1][x] ?? 4,
    ],
    "&& and || skip their right side": [
      "int n = 0; x & 1 && n++; x & 2 || (n += 2); return n;",
      (x) => (x & 1) + (~x & 2),
    ],
    "?: runs one side": ["int a = 0, b = 0; x & 1 ? a++ : b--; return a * 10 + b;", (x) => (x & 1 ? 10 : -1)],
    "a guarded division": ["return x ? 100 / x : -1;", (x) => (x ? 100 / x : -1)],
  };
  return snippetCase({ area, name: "switch and if", snippets });
}
