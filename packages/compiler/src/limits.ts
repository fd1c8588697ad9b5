/** What one build may use. Past a limit the build stops with an error that names it. */
export const LIMITS = {
  /** Characters read, counting a file each time that it is read. */
  sourceSize: 33_554_432,
  includeDepth: 200,
  /** `#include` directives obeyed. */
  includes: 20_000,
  /** Tokens read from files. */
  sourceTokens: 4_000_000,
  /** Tokens that macros produce or take as arguments, intermediate ones included. */
  expandedTokens: 2_000_000,
  /** Tokens that one use of a macro in a file may produce or take as arguments. */
  tokensPerExpansion: 500_000,
  /** Characters in a token made by `#` or `##`. */
  tokenLength: 65_536,
  /** Macros being expanded within one another. */
  macroDepth: 256,
  /** Brackets, statements, declarators and operators within one another. */
  nesting: 256,
  /** Binary operators, or `else if` branches, in a row. A comparison counts as four. */
  chain: 2_000,
  /** Functions calling one another. */
  callDepth: 256,
  /** Expressions and statements in a kernel once its calls are inlined. */
  inlinedSize: 8_000_000,
  /** IR instructions in a kernel with its calls inlined, those of built-in functions too, before it is simplified. */
  inlinedInstructions: 4_000_000,
  /** IR instructions that simplifying a kernel may produce, with its loops unrolled. Each takes kilobytes of heap. */
  simplifiedInstructions: 500_000,
  /** Loops and branches within one another once calls are inlined. */
  inlinedDepth: 256,
  /** Values that one `case a ... b` or one `[a ... b]` designator covers. */
  range: 65_536,
  /** Bytes in one type or variable. */
  objectSize: 134_217_728,
  errors: 50,
  warnings: 500,
} as const;
