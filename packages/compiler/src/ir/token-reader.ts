interface Token {
  readonly text: string;
  readonly line: number;
}

/** A string, a comment, a word (which includes names and numbers), or any other character. */
const tokenPattern = /"(?:[^"\\]|\\.)*"|;.*|[%@$]?[\w.+-]+|\S/g;

/** Reads the tokens of the IR's text form. A line break is the token `\n`; blank lines and comments are skipped. */
export class TokenReader {
  private readonly tokens: readonly Token[];
  private index = 0;

  constructor(source: string) {
    this.tokens = source.split("\n").flatMap((line, index) => {
      const texts = (line.match(tokenPattern) ?? []).filter((text) => !text.startsWith(";"));
      return texts.length === 0 ? [] : [...texts, "\n"].map((text) => ({ text, line: index + 1 }));
    });
  }

  /** The next token, or an empty string at the end. */
  peek(): string {
    return this.tokens[this.index]?.text ?? "";
  }

  read(): string {
    const text = this.peek();
    if (text === "") this.fail("unexpected end of text");
    this.index++;
    return text;
  }

  /** Reads the next token only if it is `text`. */
  accept(text: string): boolean {
    if (this.peek() !== text) return false;
    this.index++;
    return true;
  }

  expect(...texts: readonly string[]): void {
    for (const text of texts) this.readChoice([text]);
  }

  readChoice<Choice extends string>(choices: readonly Choice[]): Choice {
    const text = this.read();
    const quote = (each: string): string => JSON.stringify(each);
    return (
      choices.find((choice) => choice === text) ??
      this.fail(`expected ${choices.map(quote).join(" or ")}, but found ${quote(text)}`)
    );
  }

  readMatch(pattern: RegExp, description: string): string {
    const text = this.read();
    return pattern.test(text) ? text : this.fail(`expected ${description}, but found ${JSON.stringify(text)}`);
  }

  readInteger(): number {
    return Number(this.readMatch(/^\d+$/, "an integer"));
  }

  readString(): string {
    return JSON.parse(this.readMatch(/^".*"$/, "a string"));
  }

  /** Reads items separated by commas, and then the token `end`. */
  readList<Item>(end: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(end)) {
      if (items.length > 0) this.expect(",");
      items.push(readItem());
    }
    return items;
  }

  /** The error names the line of the token that was read last. */
  fail(reason: string): never {
    throw new SyntaxError(`Invalid IR on line ${this.tokens[this.index - 1]?.line ?? 1}: ${reason}`);
  }
}
