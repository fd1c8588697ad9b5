/** Generates loops that are long enough for loop vectorization, with and without dependences between iterations. */
import { type Block, code, type Part } from "../tree.ts";
import { generateExpression, generateIndexBelow } from "./expressions.ts";
import { createFreshName, type Scope } from "./scope.ts";
import { createType, uint } from "./types.ts";

/** Above two registers of words. */
const arrayLength = 72;

/** Fills a private array, updates it in a loop with run-time bounds, and adds it to `hash`. */
export function generateArrayLoops(scope: Scope): Part[] {
  const { random } = scope.unit;
  const array = createFreshName(scope.unit, "v");
  const total = createFreshName(scope.unit, "v");
  const i = createFreshName(scope.unit, "i");
  const element = createType(random.pick([8, 16, 32, 32, 64]), false).name;
  const totalType = random.pick(["uint", "ulong", element]);
  const ownElement = `${array}[${random.pick([i, i, `${arrayLength - 1} - ${i}`])}]`;

  const generateTerm = (): string =>
    random.pick([
      ownElement,
      ownElement,
      `${array}[${i} + ${random.pick([-1, 1])}]`,
      `in[${random.pick([i, `${i} + ID`, `2 * ${i} + 1`])}]`,
      `narrowIn[${i} + X]`,
      `(uint)${i}`,
      "salt",
    ]);
  const generateValue = (): string => `(${totalType})(${generateTerm()} ${random.pick(["^", "+"])} ${generateTerm()})`;
  const generateUpdate = (): string =>
    random.pick([
      `${ownElement} ${random.pick(["=", "+=", "^="])} ${generateValue()};`,
      `${total} ${random.pick(["+=", "+=", "^=", "|=", "&=", "-="])} ${generateValue()};`,
      `${total} = ${random.pick(["min", "max"])}(${total}, ${generateValue()});`,
    ]);
  const body: Block = {
    kind: "block",
    statements: Array.from({ length: 1 + random.drawBelow(3) }, () => ({
      parts: [random.drawBoolean(0.3) ? `if (${generateTerm()} & 2) ${generateUpdate()}` : generateUpdate()],
    })),
  };
  const end = code`${random.pick(["<", "<="])} ${arrayLength - 2} - ${random.pick([["0"], ["m"], generateIndexBelow(scope, 64)])}`;
  return code`{
${element} ${array}[${arrayLength}];
${totalType} ${total} = ${generateExpression(scope, uint)};
for (int ${i} = 0; ${i} < ${arrayLength}; ${i}++) ${array}[${i}] = in[${i} + X] ^ ${total};
for (int ${i} = ${random.pick(["1", "1 + m"])}; ${i} ${end}; ${i}++) {${body}\n}
for (int ${i} = 0; ${i} < ${arrayLength}; ${i}++) hash += (uint)${array}[${i}] * (2 * ${i} + 1);
hash ^= ${total} + ((ulong)${total} >> 32);
}`;
}
