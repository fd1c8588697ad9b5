import { getOutermostSpan, type SourceFile } from "@ndrange/compiler";
import { isInFile, type SymbolReference } from "../source/symbol-references.ts";
import { type Comment, findTokenIndexBefore, getCommentsBefore, getRawTokens, startsLine } from "../source/text.ts";

const separators = new Set([";", "{", "}", "(", ","]);

/** The comment at the end of a declaration's line, or else the one right above it, as plain text. */
export function findDeclarationComment({ span, syntax: spelling, symbolInfo }: SymbolReference): string | undefined {
  const { file, start } = getOutermostSpan(spelling?.specifiers.span ?? span);
  if (!isInFile(getOutermostSpan(span))) return undefined;
  const tokens = getRawTokens(file);
  let first = findTokenIndexBefore(file, start + 1);
  while (!startsLine(tokens[first]) && !separators.has(tokens[first - 1]?.text ?? "")) first--;
  if (!startsLine(tokens[first])) return undefined;

  let next = first + 1;
  while (!startsLine(tokens[next])) next++;
  const mayTrail = symbolInfo.kind !== "function" || tokens[next - 1]?.text === ";";
  const trailing = mayTrail
    ? getCommentsBefore(file, next).filter((comment) => isTrailingComment(file, next, comment))
    : [];
  // A leading comment may describe several declarations, so a trailing comment takes precedence.
  return stripCommentMarkers(trailing) || stripCommentMarkers(findLeadingComments(file, first)) || undefined;
}

function countLineBreaks(file: SourceFile, from: number, to: number): number {
  return file.getPosition(to).line - file.getPosition(from).line;
}

/** True if the comment starts on the same line as the token at `index - 1`. */
function isTrailingComment(file: SourceFile, index: number, { start }: Comment): boolean {
  const previous = getRawTokens(file)[index - 1];
  return previous !== undefined && countLineBreaks(file, previous.end, start) === 0;
}

/** The comments directly above the token at `index`, with no blank line between. */
function findLeadingComments(file: SourceFile, index: number): Comment[] {
  const comments = getCommentsBefore(file, index);
  const last = comments.findLastIndex((comment, i) => {
    const following = comments[i + 1]?.start ?? getRawTokens(file)[index]?.start ?? comment.end;
    return isTrailingComment(file, index, comment) || countLineBreaks(file, comment.end, following) > 1;
  });
  return comments.slice(last + 1);
}

function stripCommentMarkers(comments: readonly Comment[]): string {
  const lines = comments.flatMap(({ text }) => {
    if (text.startsWith("//")) return text.replace(/^\/+[!<]*/, "");
    const inner = text.replace(/\*\/$/, "").replace(/^\/\**[!<]*/, "");
    return inner.split(/\r\n?|\n/).map((line) => line.trimStart().replace(/^\*+(?= |$)/, ""));
  });
  return lines
    .map((line) => line.trim())
    .filter((line) => !/^[-=*/#_]+$/.test(line))
    .join("\n")
    .trim();
}
