import type { Location } from "../ir/nodes.ts";

/** A range of text at its spelling location. For text from a macro body, `expansion` identifies the invocation. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  readonly expansion: Expansion | undefined;
}

export interface Expansion {
  readonly macro: string;
  /** The macro's name and arguments at the point of use. */
  readonly site: Span;
  /** The length of the chain of expansions, this one included. */
  readonly depth: number;
}

/** From `offset` on, `#line` has renamed the file and shifted its line numbers. */
interface LineDirective {
  readonly offset: number;
  readonly name: string;
  readonly shift: number;
}

/** One inclusion of a text. Offsets count UTF-16 units after any byte order mark, as editors do. */
export class SourceFile {
  readonly name: string;
  readonly text: string;
  readonly includedFrom: Span | undefined;
  // Not `#` fields, which `restoreDiagnostics` could not give to a clone.
  private lineStarts: number[] | undefined;
  private readonly directives: LineDirective[] = [];

  constructor(name: string, text: string, includedFrom?: Span) {
    this.name = name;
    this.text = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
    this.includedFrom = includedFrom;
  }

  createSpan(start: number, end: number): Span {
    return { file: this, start, end, expansion: undefined };
  }

  /** The physical line and column, counted from 1. */
  getPosition(offset: number): { line: number; column: number } {
    this.lineStarts ??= findLineStarts(this.text);
    const starts = this.lineStarts;
    const line = countUpTo(starts, offset, (start) => start);
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  }

  /** The presumed location: the position after `#line` directives apply. */
  getLocation(offset: number): Location {
    const { line, column } = this.getPosition(offset);
    const directive = this.directives[countUpTo(this.directives, offset, (entry) => entry.offset) - 1];
    return { file: directive?.name ?? this.name, line: line + (directive?.shift ?? 0), column };
  }

  /** Assigns the number `line` to the line after the one that contains `offset`. */
  addLineDirective(offset: number, line: number, name: string = this.getLocation(offset).file): void {
    this.directives.push({ offset: offset + 1, name, shift: line - this.getPosition(offset).line - 1 });
  }
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}

/** The number of sorted `items` at or before `offset`, by binary search. */
export function countUpTo<T>(items: readonly T[], offset: number, getOffset: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (getOffset(items[middle] as T) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The outermost macro invocation that `span` was expanded from, or `span` itself outside a macro. */
export function getOutermostSpan(span: Span): Span {
  let outer = span;
  while (outer.expansion) outer = outer.expansion.site;
  return outer;
}

export function getSpanLocation(span: Span): Location {
  const { file, start } = getOutermostSpan(span);
  return file.getLocation(start);
}

/** The range that covers both spans, in the innermost macro body or file that holds them both. */
export function joinSpans(first: Span, last: Span): Span {
  let a = first;
  let b = last;
  while (a.expansion !== b.expansion) {
    if (a.expansion && a.expansion.depth >= (b.expansion?.depth ?? 0)) a = a.expansion.site;
    else if (b.expansion) b = b.expansion.site;
  }
  if (a.file !== b.file) return a;
  return { file: a.file, start: Math.min(a.start, b.start), end: Math.max(a.end, b.end), expansion: a.expansion };
}

/** The empty range at the end of `span`, where a missing token would be inserted. */
export function getEndSpan(span: Span): Span {
  return { file: span.file, start: span.end, end: span.end, expansion: span.expansion };
}
