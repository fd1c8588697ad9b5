import type { Diagnostics } from "../source/diagnostics.ts";
import type { Span } from "../source/source-file.ts";
import type { Lexer } from "./lexer.ts";
import type { Token } from "./token.ts";

interface Group {
  readonly directive: Token;
  taken: boolean;
  sawElse: boolean;
}

const opensGroup = (name: string): boolean => name === "if" || name === "ifdef" || name === "ifndef";

export const isConditional = (name: string): boolean =>
  opensGroup(name) || ["elif", "elifdef", "elifndef", "else", "endif"].includes(name);

/** The open `#if` groups of one file. */
export class ConditionalStack {
  readonly #groups: Group[] = [];
  readonly #lexer: Lexer;
  readonly #evaluateCondition: (directive: Token, operand: readonly Token[]) => boolean;
  readonly #inactive: Span[];
  readonly #diagnostics: Diagnostics;

  constructor(
    lexer: Lexer,
    evaluateCondition: (directive: Token, operand: readonly Token[]) => boolean,
    inactive: Span[],
    diagnostics: Diagnostics,
  ) {
    this.#lexer = lexer;
    this.#evaluateCondition = evaluateCondition;
    this.#inactive = inactive;
    this.#diagnostics = diagnostics;
  }

  /** Handles a conditional directive, and leaves the lexer at the next active line. */
  handleDirective(first: Token): void {
    let directive: Token | undefined = first;
    while (directive && !this.#enterBranch(directive)) directive = this.#skipBranch();
  }

  finish(): void {
    for (const { directive } of this.#groups.splice(0))
      this.#diagnostics.error(directive, "unterminated conditional directive");
  }

  #enterBranch(directive: Token): boolean {
    const operand = this.#lexer.readRestOfLine();
    if (opensGroup(directive.text)) this.#groups.push({ directive, taken: false, sawElse: false });
    const group = directive.text === "endif" ? this.#groups.pop() : this.#groups.at(-1);
    if (!group) this.#diagnostics.error(directive, `#${directive.text} without #if`);
    if (!group || directive.text === "endif") return true;
    if (group.sawElse) this.#diagnostics.error(directive, `#${directive.text} after #else`);
    group.sawElse ||= directive.text === "else";
    if (group.taken) return false;
    group.taken = directive.text === "else" || this.#evaluateCondition(directive, operand);
    return group.taken;
  }

  /** Returns the name of the directive that ends the branch, if there is one. */
  #skipBranch(): Token | undefined {
    const lexer = this.#lexer;
    const { start } = lexer.readTokenInLine();
    for (let depth = 0; ;) {
      const hash = lexer.skipToDirective();
      const name = lexer.readTokenInLine();
      if (opensGroup(name.text)) depth++;
      else if (hash.kind === "end" || (depth === 0 && isConditional(name.text))) {
        this.#inactive.push(lexer.file.createSpan(start, hash.start));
        return hash.kind === "end" ? undefined : name;
      } else if (name.text === "endif") depth--;
    }
  }
}
