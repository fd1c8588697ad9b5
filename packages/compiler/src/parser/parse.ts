import type { Token } from "../preprocessor/token.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import type { ExternalDeclaration, TranslationUnit } from "./ast.ts";
import { Cursor } from "./cursor.ts";
import { parseExternalDeclaration } from "./declarations.ts";
import { consumePragmas } from "./pragmas.ts";
import { Scopes } from "./scopes.ts";

/** Parses preprocessed tokens. `isBuiltinType` identifies the predefined typedefs, such as `uint` and `float4`. */
export function parse(
  tokens: readonly Token[],
  isBuiltinType: (name: string) => boolean,
  diagnostics: Diagnostics,
): TranslationUnit {
  const declarations: ExternalDeclaration[] = [];
  const cursor = new Cursor(tokens, new Scopes(isBuiltinType), diagnostics);
  diagnostics.runUntilFatal(() => {
    for (consumePragmas(cursor, declarations); !cursor.isAtEnd(); consumePragmas(cursor, declarations)) {
      if (!cursor.accept(";")) parseOrSkip(cursor, declarations);
    }
  });
  return { declarations };
}

function parseOrSkip(cursor: Cursor, declarations: ExternalDeclaration[]): void {
  const { index } = cursor;
  const scope = cursor.scopes.open();
  cursor.assumeBraceClosed();
  try {
    if (cursor.isAt("}")) cursor.fail("extraneous closing brace ('}')");
    declarations.push(parseExternalDeclaration(cursor));
  } catch (error) {
    cursor.recover(error, 0);
    cursor.scopes.close(scope);
    cursor.skipStatement(index);
    if (cursor.index === index) cursor.advance();
  }
}
