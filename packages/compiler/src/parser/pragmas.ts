import type { PragmaToken } from "../preprocessor/token.ts";
import type { Pragma, UnrollHint } from "./ast.ts";
import { Cursor } from "./cursor.ts";
import { parseConditional } from "./expressions.ts";

/** Appends the pending pragmas to `output`, and returns the last unroll hint among them. */
export function consumePragmas(cursor: Cursor, output: { push(pragma: Pragma): unknown }): UnrollHint | undefined {
  let hint: UnrollHint | undefined;
  for (let token = cursor.consumePragma(); token; token = cursor.consumePragma()) {
    if (token.text === "unroll" || token.text === "nounroll") hint = readUnroll(cursor, token);
    else {
      const pragma = readOpenClPragma(token);
      const expected = token.text === "EXTENSION" ? "'NAME : enable' or 'NAME : disable'" : "'ON', 'OFF' or 'DEFAULT'";
      if (pragma) output.push(pragma);
      else cursor.diagnostics.warning(token, `expected ${expected} in pragma - ignored`);
    }
  }
  return hint;
}

function readOpenClPragma(span: PragmaToken): Pragma | undefined {
  const [first = "", colon, behavior] = span.args.map((token) => token.text);
  if (span.text === "EXTENSION") {
    const valid = colon === ":" && (behavior === "enable" || behavior === "disable");
    return valid
      ? { kind: "pragma", pragma: "extension", name: first, enable: behavior === "enable", span }
      : undefined;
  }
  const state = first.toLowerCase();
  return state === "on" || state === "off" || state === "default"
    ? { kind: "pragma", pragma: "fp-contract", state, span }
    : undefined;
}

function readUnroll(outer: Cursor, span: PragmaToken): UnrollHint | undefined {
  if (span.text === "nounroll")
    return { count: { kind: "integer", value: 1n, decimal: true, unsigned: false, long: false, span }, span };
  const cursor = new Cursor(span.args, outer.scopes, outer.diagnostics);
  try {
    return { count: cursor.isAtEnd() ? undefined : parseConditional(cursor), span };
  } catch (error) {
    cursor.recover(error, 0);
    return undefined;
  }
}
