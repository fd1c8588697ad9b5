/** Edits JSON with comments in place. No comment is ever dropped. */
import stringify from "json-stringify-pretty-compact";
import { createScanner, type Node, parseTree } from "jsonc-parser";
import { isRecord } from "../data/values.ts";
import { dialect, parseValue } from "../json/syntax.ts";

export type Fields = Readonly<Record<string, unknown>>;

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Edit extends Span {
  readonly text: string;
}

const lineWidth = 100;

function scanTokens(text: string, from = 0, to = text.length): Edit[] {
  const part = text.slice(from, to);
  const scanner = createScanner(part, false);
  const tokens: Edit[] = [];
  while (scanner.getPosition() < part.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    if (/\S/.test(part.charAt(start)))
      tokens.push({ start: from + start, end: from + end, text: part.slice(start, end) });
  }
  return tokens;
}

export function hasOnlyComments(text: string): boolean {
  return findComments(text).length === scanTokens(text).length;
}

function findComments(text: string): string[] {
  return scanTokens(text).flatMap((token) => (/^\/[/*]/.test(token.text) ? token.text : []));
}

const getEndOffset = ({ offset, length }: Node): number => offset + length;

function getMembers(node: Node): { readonly property: Node; readonly key: string; readonly value: Node }[] {
  return (node.children ?? []).map((property) => {
    const [key, value] = property.children as [Node, Node];
    return { property, key: key.value, value };
  });
}

/** Applies one pass of edits. Each instance is used once. */
export class JsonEditor {
  readonly #text: string;
  readonly #newline: string;
  readonly #root: Node;
  readonly #edits: Edit[] = [];
  /** One level of indentation. */
  readonly #indentUnit: string;

  constructor(text: string, newline: string) {
    this.#text = text;
    this.#newline = newline;
    this.#root = parseTree(text, [], dialect) as Node;
    this.#indentUnit = this.#getIndentAt(this.#root.children?.[0]?.offset ?? 0) || "  ";
  }

  /** Replaces the values that differ from `desired`, and removes the keys that `desired` lacks. */
  updateValues(desired: Fields): string {
    this.#updateNode(this.#root, parseValue(this.#text, ""), desired);
    return this.#applyEdits();
  }

  addMissingKeys(desired: Fields): string {
    this.#addKeys(this.#root, desired);
    return this.#applyEdits();
  }

  #updateNode(node: Node, old: unknown, value: unknown): void {
    if (Object.is(old, value === "-0" ? -0 : value) || (old === value && value !== 0)) return;
    if (Array.isArray(old) && Array.isArray(value) && old.length === value.length) {
      for (const [index, item] of (node.children ?? []).entries()) this.#updateNode(item, old[index], value[index]);
    } else if (isRecord(old) && isRecord(value)) this.#updateObject(node, old, value);
    else {
      const indent = typeof value === "object" ? this.#getIndentAt(node.offset) : "";
      this.#edits.push({
        start: node.offset,
        end: getEndOffset(node),
        text: this.#formatComments(node) + this.#printValue(value, indent),
      });
    }
  }

  #updateObject(node: Node, old: Fields, desired: Fields): void {
    const members = getMembers(node).map((member, index, all) => {
      const next = all[index + 1]?.property.offset ?? getEndOffset(node);
      const comma = scanTokens(this.#text, getEndOffset(member.property), next).find(({ text }) => text === ",");
      return { ...member, comma, isKept: Object.hasOwn(desired, member.key) };
    });
    const lastKept = members.findLast(({ isKept }) => isKept);
    for (const member of members) {
      const { property, key, value, comma, isKept } = member;
      if (isKept) this.#updateNode(value, old[key], desired[key]);
      else this.#removeProperty(property, comma);
      if (comma && member === lastKept && !members.at(-1)?.comma) this.#edits.push({ ...comma, text: "" });
    }
  }

  /** Keeps the comments in `property`. Removes the line if it becomes blank. */
  #removeProperty(property: Node, comma: Span | undefined): void {
    const start = property.offset;
    const end = comma?.end ?? getEndOffset(property);
    const comments = this.#formatComments({ ...property, length: end - start });
    const before = this.#text.slice(this.#findLineStart(start), start);
    const [after = "", lineEnd] = /^[ \t]*(\r\n?|\n)?/.exec(this.#text.slice(end, end + lineWidth)) ?? [];
    if (!comments && lineEnd && !before.trim())
      this.#edits.push({ start: start - before.length, end: end + after.length, text: "" });
    else if (lineEnd) this.#edits.push({ start, end, text: comments.trimEnd() });
    else this.#edits.push({ start, end: end + after.length, text: comments });
  }

  #addKeys(node: Node, value: unknown): void {
    if (node.type === "array" && Array.isArray(value)) {
      for (const [index, item] of (node.children ?? []).entries()) this.#addKeys(item, value[index]);
    }
    if (node.type !== "object" || !isRecord(value)) return;
    const members = getMembers(node);
    for (const member of members) this.#addKeys(member.value, value[member.key]);
    const present = new Set(members.map(({ key }) => key));
    const missing = Object.keys(value).filter((key) => !present.has(key));
    if (missing.length === 0) return;

    const last = members.at(-1)?.property;
    const from = last ? getEndOffset(last) : node.offset + 1;
    const tail = scanTokens(this.#text, from, getEndOffset(node) - 1);
    const hasComma = tail.some(({ text }) => text === ",");
    if (last && !hasComma) this.#edits.push({ start: from, end: from, text: "," });
    const isMultiline = /[\r\n]/.test(this.#text.slice(node.offset, getEndOffset(node)));
    const indent = this.#getIndentAt(node.offset) + (isMultiline ? this.#indentUnit : "");
    const separator = isMultiline ? this.#newline + indent : " ";
    const added = missing.map((key) => `${separator}${JSON.stringify(key)}: ${this.#printValue(value[key], indent)}`);
    const end = tail.at(-1)?.end ?? from;
    this.#edits.push({ start: end, end, text: added.join(",") + (hasComma ? "," : "") });
  }

  /** Returns the comments inside `node`, terminated so that any token may follow. */
  #formatComments(node: Node): string {
    const comments = findComments(this.#text.slice(node.offset, getEndOffset(node)));
    const lineBreak = comments.length > 0 ? this.#newline + this.#getIndentAt(node.offset) : "";
    return comments.map((comment) => comment + (comment.startsWith("//") ? lineBreak : " ")).join("");
  }

  #printValue(value: unknown, indent: string): string {
    return stringify(value, { indent: this.#indentUnit, maxLength: lineWidth }).replaceAll(
      "\n",
      this.#newline + indent,
    );
  }

  #findLineStart(offset: number): number {
    let start = offset;
    while (start > 0 && !"\r\n".includes(this.#text.charAt(start - 1))) start--;
    return start;
  }

  #getIndentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#findLineStart(offset), offset))?.[0] ?? "";
  }

  #applyEdits(): string {
    let consumed = 0;
    const pieces = this.#edits
      .sort((a, b) => a.start - b.start)
      .map(({ start, end, text }) => {
        const piece = this.#text.slice(consumed, start) + text;
        consumed = end;
        return piece;
      });
    return pieces.join("") + this.#text.slice(consumed);
  }
}
