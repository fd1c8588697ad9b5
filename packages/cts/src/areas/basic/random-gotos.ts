/**
 * Generates random functions of `x` that jump into and out of branches, loops and switches, both as C and as a list of
 * interpreter steps.
 */
import type { Snippet } from "../../support/cases.ts";
import { createRange, getElement } from "../../support/lists.ts";
import type { RandomSource } from "../../support/random.ts";

interface State {
  x: number;
  fuel: number;
}

/** Returns the label to jump to, or undefined to fall through. */
type Step = (state: State) => string | undefined;

interface Condition {
  readonly text: string;
  evaluate(state: State): boolean;
}

const initialFuel = 60;
const maximumDepth = 3;

class ProgramBuilder {
  readonly steps: Step[] = [];
  /** The index in `steps` of each label. */
  readonly labelIndices = new Map<string, number>();
  private readonly random: RandomSource;
  private readonly labelCount: number;
  private boundLabelCount = 0;
  private constructCount = 0;

  constructor(random: RandomSource, labelCount: number) {
    this.random = random;
    this.labelCount = labelCount;
  }

  buildBody(): string {
    let text = "";
    while (this.boundLabelCount < this.labelCount) text += this.buildBlock(0, undefined);
    return text;
  }

  private buildBlock(depth: number, breakLabel: string | undefined): string {
    const statements = createRange(1 + this.random.drawBelow(3), () => this.buildStatement(depth + 1, breakLabel));
    return `{ ${statements.join(" ")} }`;
  }

  private buildStatement(depth: number, breakLabel: string | undefined): string {
    const { random } = this;
    let prefix = "";
    if (this.boundLabelCount < this.labelCount && random.drawBelow(2) === 0) {
      const label = `s${this.boundLabelCount++}`;
      this.bindLabel(label);
      prefix = `${label}: `;
    }
    const form = random.drawBelow(depth >= maximumDepth ? 4 : 7);
    if (form === 4) return prefix + this.buildBranch(depth, breakLabel);
    if (form === 5) return prefix + this.buildLoop(depth);
    if (form === 6) return prefix + this.buildSwitch(depth);
    const breaks = form === 3 && breakLabel !== undefined;
    const target = breaks ? breakLabel : `s${random.drawBelow(this.labelCount)}`;
    const { text, evaluate } = this.createCondition();
    this.steps.push((state) => (evaluate(state) ? target : undefined));
    return `${prefix}if (${text}) ${breaks ? "break" : `goto ${target}`};`;
  }

  private buildBranch(depth: number, breakLabel: string | undefined): string {
    const [elseLabel, end] = [this.createLabel(), this.createLabel()];
    const { text, evaluate } = this.createCondition();
    this.steps.push((state) => (evaluate(state) ? undefined : elseLabel));
    const consequent = this.buildBlock(depth, breakLabel);
    this.steps.push(() => end);
    this.bindLabel(elseLabel);
    const alternate = this.buildBlock(depth, breakLabel);
    this.bindLabel(end);
    return `if (${text}) ${consequent} else ${alternate}`;
  }

  private buildLoop(depth: number): string {
    const [start, end] = [this.createLabel(), this.createLabel()];
    const { text, evaluate } = this.createCondition();
    this.bindLabel(start);
    this.steps.push((state) => (evaluate(state) ? undefined : end));
    const body = this.buildBlock(depth, end);
    this.steps.push(() => start);
    this.bindLabel(end);
    return `while (${text}) ${body}`;
  }

  private buildSwitch(depth: number): string {
    const [cases, end] = [createRange(2, () => this.createLabel()), this.createLabel()];
    this.steps.push(({ x }) => cases[x % 3] ?? end);
    const arms = cases.map((label, value) => {
      this.bindLabel(label);
      return `case ${value}: ${this.buildBlock(depth, end)}`;
    });
    this.bindLabel(end);
    return `switch (x % 3) { ${arms.join(" ")} }`;
  }

  /** Every condition updates `x`, so the result depends on the whole path. A true condition consumes fuel. */
  private createCondition(): Condition {
    const salt = this.random.drawBelow(100);
    return {
      text: `(x = (x * 75 + ${salt}) & 65535) >> 4 & 1 && fuel-- > 0`,
      evaluate(state) {
        state.x = (state.x * 75 + salt) & 65535;
        return ((state.x >> 4) & 1) === 1 && state.fuel-- > 0;
      },
    };
  }

  private createLabel(): string {
    return `construct${this.constructCount++}`;
  }

  private bindLabel(label: string): void {
    this.labelIndices.set(label, this.steps.length);
  }
}

export function createGotoProgram(random: RandomSource, labelCount: number): Snippet {
  const builder = new ProgramBuilder(random, labelCount);
  const text = builder.buildBody();
  const { steps, labelIndices } = builder;
  const computeReference = (x: number): number => {
    const state = { x: x & 65535, fuel: initialFuel };
    for (let index = 0; index < steps.length;)
      index = labelIndices.get(getElement(steps, index)(state) ?? "") ?? index + 1;
    return state.x;
  };
  return [`int fuel = ${initialFuel}; x &= 65535; ${text} return x;`, computeReference];
}
