/** Names the feature behind a syntax error, where the source is valid in clang. */
import type { Token } from "../preprocessor/token.ts";

/** Each pattern matches the tokens around the error, joined by spaces, with `@` before the offending token. */
const FEATURES: readonly (readonly [pattern: RegExp, message: string])[] = [
  [/\bpipe (\w+ )?@\w/, "pipes are not supported; use a buffer and an atomic index"],
  [/@\^ [{(]|\( @\^ \w/, "blocks and device-side enqueue are not supported; call a function, or launch from the host"],
  [/\b(_Complex|__complex__|_Imaginary|__real__|__imag__)\b/, "complex types are not supported; use 'float2'"],
  [/\b(_BitInt|_ExtInt|__int128)\b/, "integer types other than those of 8, 16, 32 and 64 bits are not supported"],
  [/\b_Atomic\b/, "'_Atomic' is not supported; use a type such as 'atomic_int'"],
  [/[=,{(?:] @&& \w|goto @\*/, "addresses of labels and computed goto are not supported; use 'switch'"],
  [/@\[ \[|\[ @\[/, "attributes in '[[...]]' are not supported; use '__attribute__((...))'"],
  [/\b(L|u|U|u8) @["']/, "wide and Unicode literals are not supported; remove the prefix"],
  [/@(asm|__asm|__asm__) \(/, "'asm' is supported only as a statement with an empty template"],
  [/@\? \?|\? @\? [=/'()!<>-]/, "trigraphs are not supported"],
  [/\b__builtin_vectorelements \( @/, "'__builtin_vectorelements' is not supported; use 'vec_step'"],
];

/** `tokens[index]` is the token at which the parser reports an error. */
export function findUnsupportedSyntax(tokens: readonly Token[], index: number): string | undefined {
  // Only the opening quote of a literal matters, and its contents must not match.
  const format = (start: number, end: number): string =>
    tokens
      .slice(Math.max(start, 0), end)
      .map(({ kind, text }) => (kind === "string" || kind === "character" ? text[0] : text))
      .join(" ");
  const context = `${format(index - 4, index)} @${format(index, index + 2)}`;
  return FEATURES.find(([pattern]) => pattern.test(context))?.[1];
}
