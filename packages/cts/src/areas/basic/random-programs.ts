/** Generates random functions of `x`, each as C source and as a reference closure. `fuel` bounds every loop. */
import type { Snippet } from "../../support/cases.ts";
import { createRange, getElement } from "../../support/lists.ts";
import type { RandomSource } from "../../support/random.ts";

type Jump = "break" | "continue" | "return x";

interface State {
  x: number;
  fuel: number;
}

interface Code<T> {
  readonly text: string;
  run(state: State): T;
}

type Statement = Code<Jump | undefined>;

const fuel = 20;

function toSnippet({ text, run }: Statement): Snippet {
  const computeReference = (x: number): number => {
    const state = { x, fuel };
    run(state);
    return state.x;
  };
  return [`int fuel = ${fuel}; ${text} return x;`, computeReference];
}

function generateUpdate(random: RandomSource): Code<number> {
  const salt = random.drawBelow(100);
  const run = (state: State): number => {
    state.x = (state.x * 75 + salt) % 65537;
    return state.x;
  };
  return { text: `x = (x * 75 + ${salt}) % 65537`, run };
}

function generateCondition(random: RandomSource): Code<boolean> {
  const [value, bound] = [generateUpdate(random), 1 + random.drawBelow(3)];
  return { text: `(${value.text}) % 5 < ${bound}`, run: (state) => value.run(state) % 5 < bound };
}

function addFuelCheck(test: Code<boolean>): Code<boolean> {
  return { text: `fuel-- > 0 && ${test.text}`, run: (state) => state.fuel-- > 0 && test.run(state) };
}

function createSequence(statements: readonly Statement[]): Statement {
  const run = (state: State): Jump | undefined => {
    for (const current of statements) {
      const jump = current.run(state);
      if (jump) return jump;
    }
    return undefined;
  };
  return { text: `{ ${statements.map(({ text }) => text).join(" ")} }`, run };
}

function generateBlock(random: RandomSource, depth: number, jumps: readonly Jump[]): Statement {
  return createSequence(createRange(1 + random.drawBelow(3), () => generateStatement(random, depth + 1, jumps)));
}

function generateStatement(random: RandomSource, depth: number, jumps: readonly Jump[]): Statement {
  const test = generateCondition(random);
  const form = random.drawBelow(depth > 2 ? 2 : 5);
  if (form === 0) {
    const { text, run } = generateUpdate(random);
    return { text: `${text};`, run: (state) => void run(state) };
  }
  if (form === 1) {
    const jump = random.pick(jumps);
    return { text: `if (${test.text}) ${jump};`, run: (state) => (test.run(state) ? jump : undefined) };
  }
  if (form === 2) {
    const [consequent, alternate] = [generateBlock(random, depth, jumps), generateBlock(random, depth, jumps)];
    return {
      text: `if (${test.text}) ${consequent.text} else ${alternate.text}`,
      run: (state) => (test.run(state) ? consequent : alternate).run(state),
    };
  }
  return form === 3 ? generateLoop(random, depth, addFuelCheck(test)) : generateSwitch(random, depth, jumps);
}

function generateLoop(random: RandomSource, depth: number, test: Code<boolean>): Statement {
  const body = generateBlock(random, depth, ["break", "continue", "return x"]);
  const step = random.drawBelow(2) === 0 ? generateUpdate(random) : undefined;
  const run = (state: State): Jump | undefined => {
    for (let shouldContinue = !step || test.run(state); shouldContinue; shouldContinue = test.run(state)) {
      const jump = body.run(state);
      if (jump === "return x") return jump;
      if (jump === "break") break;
      step?.run(state);
    }
    return undefined;
  };
  return {
    text: step ? `for (; ${test.text}; ${step.text}) ${body.text}` : `do ${body.text} while (${test.text});`,
    run,
  };
}

function generateSwitch(random: RandomSource, depth: number, jumps: readonly Jump[]): Statement {
  const breakStatement: Statement = { text: "break;", run: () => "break" };
  const arms = createRange(1 + random.drawBelow(4), () =>
    createSequence([
      generateBlock(random, depth + 1, [...jumps, "break"]),
      ...(random.drawBelow(2) === 0 ? [breakStatement] : []),
    ]),
  );
  const defaultArm = 2;
  const run = (state: State): Jump | undefined => {
    const jump = createSequence(arms.slice(state.x % 5 < arms.length ? state.x % 5 : defaultArm)).run(state);
    return jump === "break" ? undefined : jump;
  };
  const labeledArms = arms.map(({ text }, i) => `${i === defaultArm ? "default" : `case ${i}`}: ${text}`);
  return { text: `switch (x % 5) { ${labeledArms.join(" ")} }`, run };
}

export function generateStructuredProgram(random: RandomSource): Snippet {
  return toSnippet(createSequence(createRange(3, () => generateStatement(random, 0, ["return x"]))));
}

/** The jumps often form irreducible loops. */
export function generateStateMachine(random: RandomSource): Snippet {
  const nodes = createRange(6, () => ({ test: addFuelCheck(generateCondition(random)), target: random.drawBelow(6) }));
  const run = (state: State): undefined => {
    for (let i = 0; i < nodes.length;) i = getElement(nodes, i).test.run(state) ? getElement(nodes, i).target : i + 1;
  };
  return toSnippet({
    text: nodes.map(({ test, target }, i) => `s${i}: if (${test.text}) goto s${target};`).join(" "),
    run,
  });
}
