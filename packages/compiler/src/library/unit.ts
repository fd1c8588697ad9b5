/** One file of the library, as scripts/embed-library.ts embeds it. */
export interface LibraryUnit {
  readonly path: string;
  readonly text: string;
  /** From `#pragma types`: the file is instantiated once for each, as `T`. Empty for a non-generic file. */
  readonly types: readonly string[];
  /** The helpers that this file uses and another file defines. */
  readonly needs: readonly string[];
}
