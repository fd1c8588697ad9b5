/** Parses JSON with comments and trailing commas. */
import { type ParseErrorCode, type ParseOptions, printParseErrorCode, visit } from "jsonc-parser";
import { getLocationAtOffset, JsonError, quoteJsonValue } from "./error.ts";

export const maxLength: number = 16 * 2 ** 20;
const maxDepth = 64;
export const dialect: ParseOptions = { allowTrailingComma: true };

const errorMessages: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: "this is not JSON",
  InvalidNumberFormat: "this number is malformed",
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected ':' after the key",
  CommaExpected: "expected ',' before this",
  CloseBraceExpected: "expected '}'",
  CloseBracketExpected: "expected ']'",
  EndOfFileExpected: "expected the end of the file",
  InvalidCommentToken: "a comment is not allowed here",
  UnexpectedEndOfComment: "this comment has no closing '*/'",
  UnexpectedEndOfString: "this string has no closing quote",
  UnexpectedEndOfNumber: "this number needs a digit at its end",
  InvalidUnicode: "this string has a bad \\u escape; in a path, write / or \\\\ for each backslash",
  InvalidEscapeCharacter: "this string has a bad escape; in a path, write / or \\\\ for each backslash",
  InvalidCharacter: "this string holds a tab or another control character; write it as an escape",
  "<unknown ParseErrorCode>": "this is not JSON",
};

/** An object or array that is still being parsed, and its key in the parent. */
interface OpenContainer {
  readonly members: unknown[] | Map<string, unknown>;
  readonly key: string;
}

/** Throws `JsonError` at the first error. */
export function parseValue(text: string, file: string): unknown {
  const root: unknown[] = [];
  const stack: OpenContainer[] = [];
  let current: OpenContainer = { members: root, key: "" };
  let key = "";

  function throwJsonError(offset: number, reason: string): never {
    throw new JsonError(reason, getLocationAtOffset(file, text, offset));
  }
  function addValue(value: unknown): void {
    if (current.members instanceof Map) current.members.set(key, value);
    else current.members.push(value);
  }
  function openContainer(members: OpenContainer["members"], offset: number): void {
    if (stack.push(current) > maxDepth) throwJsonError(offset, `objects and lists nest more than ${maxDepth} deep`);
    current = { members, key: current.members instanceof Map ? key : current.key };
  }
  function closeContainer(): void {
    const { members } = current;
    key = current.key;
    current = stack.pop() as OpenContainer;
    addValue(members instanceof Map ? Object.fromEntries(members) : members);
  }
  function preserveNumberText(value: number, offset: number, length: number): number | string {
    const sourceText = text.slice(offset, offset + length);
    if (!Number.isFinite(value)) throwJsonError(offset, "this number is too large");
    const isMacro = current.key === "defines" || stack.at(-1)?.key === "defines";
    const isLossy = isMacro ? sourceText !== String(value) : !Number.isSafeInteger(value) && /^-?\d+$/.test(sourceText);
    return isLossy ? sourceText : value;
  }

  if (text.length > maxLength) throwJsonError(0, `the file is larger than ${maxLength / 2 ** 20} MiB`);
  if (text.trim() === "") throwJsonError(0, "the file is empty; it must hold an object, such as {}");
  visit(
    text,
    {
      onObjectBegin: (offset) => openContainer(new Map(), offset),
      onArrayBegin: (offset) => openContainer([], offset),
      onObjectEnd: closeContainer,
      onArrayEnd: closeContainer,
      onObjectProperty(name, offset): void {
        if (current.members instanceof Map && current.members.has(name))
          throwJsonError(offset, `${quoteJsonValue(name)} is given twice`);
        key = name;
      },
      onLiteralValue(value, offset, length): void {
        addValue(typeof value === "number" ? preserveNumberText(value, offset, length) : value);
      },
      onError: (code, offset, length) =>
        throwJsonError(offset, getErrorMessage(code, text.slice(offset, offset + length))),
    },
    dialect,
  );
  return root[0];
}

function getErrorMessage(code: ParseErrorCode, token: string): string {
  const name = printParseErrorCode(code);
  if (name !== "InvalidSymbol") return errorMessages[name];
  if (token.includes("\0")) return "this is not text in UTF-8, or in UTF-16 with a byte order mark";
  if (/^\s/.test(token)) return "this is a special space, which JSON does not allow; type a plain one";
  if (token.startsWith("#")) return "a comment starts with //";
  return `${quoteJsonValue(token)} is not JSON; keys and text go in straight double quotes`;
}
