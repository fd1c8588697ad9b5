/**
 * A program is text with typed holes. Everything that keeps it well defined (index masks, divisor guards, barriers) is
 * fixed text, so any expression can be replaced and any statement removed.
 */

export type Part = string | Expression | Block;

export interface Expression {
  readonly kind: "expression";
  readonly type: string;
  readonly parts: readonly Part[];
}

export interface Block {
  readonly kind: "block";
  readonly statements: readonly Statement[];
}

export interface Statement {
  readonly parts: readonly Part[];
  /** Whether the statement can be replaced by the contents of any of its blocks. */
  readonly canUnwrap?: boolean;
}

type Hole = Part | number | readonly Part[];

export function code(texts: TemplateStringsArray, ...holes: Hole[]): Part[] {
  return texts.flatMap((text, index) => {
    const hole = holes[index] ?? [];
    return [text, typeof hole === "number" ? String(hole) : hole].flat();
  });
}

export function printParts(parts: readonly Part[]): string {
  return parts.map(printPart).join("");
}

function printPart(part: Part): string {
  if (typeof part === "string") return part;
  if (part.kind === "expression") return printParts(part.parts);
  return part.statements.map(({ parts }) => `\n${printParts(parts)}`).join("");
}

/** Prints `program`, indenting each line by its brace depth. */
export function printProgram(program: Block): string {
  let depth = 0;
  const lines = printPart(program).trimStart().split("\n");
  const indented = lines.map((line) => {
    if (line.startsWith("}")) depth--;
    const text = "  ".repeat(depth) + line;
    if (line.endsWith("{")) depth++;
    return text;
  });
  return `${indented.join("\n")}\n`;
}
