/**
 * A kernel formats nothing: each `printf` appends an entry of words to a hidden buffer, which the host decodes. Word 0
 * counts the words that calls have requested, and exceeds the capacity after an overflow. An entry holds its site
 * (counted from 1, and written last), the work-item's linear id, then each operand.
 */

import { firstArgumentOffset } from "../argument-buffer.ts";
import type { MemoryObject } from "../ir/nodes.ts";
import type { ScalarName } from "../kernel.ts";

export const printBufferSize = 4_194_304;
export const printEntryHeaderWords = 2;

/** In a kernel that calls `printf`, this object's slot precedes the arguments. */
export const printBuffer: MemoryObject = { name: "printf", space: "global", align: 4, slot: firstArgumentOffset };

export type PrintOperand =
  /** A compile-time string, which occupies no words. */
  | { readonly kind: "literal"; readonly text: string }
  /** A length word, then the bytes, padded to whole words. */
  | { readonly kind: "string" }
  /** Each lane occupies one word, or two for 64 bits. A pointer is a `uint`. */
  | { readonly kind: "number"; readonly scalar: ScalarName; readonly width: number };

/** The operands of one call in the source, the format first. */
export type PrintSite = readonly PrintOperand[];
