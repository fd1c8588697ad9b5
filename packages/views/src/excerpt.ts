export interface Excerpt {
  readonly head: string;
  /** The number of characters between `head` and `tail`. */
  readonly omitted: number;
  readonly tail: string;
}

/** Returns about `size` characters of `text`, mostly from its start, cut at nearby line ends where possible. */
export function createExcerpt(text: string, size: number): Excerpt {
  if (text.length <= size) return { head: text, omitted: 0, tail: "" };
  const head = text.slice(0, Math.ceil(0.75 * size)).replace(/(?<=\n)[^\n]{1,200}$|[\ud800-\udbff]$/, "");
  const tail = text.slice(-Math.ceil(0.25 * size)).replace(/^[^\n]{0,200}\n(?!$)|^[\udc00-\udfff]/, "");
  return { head, omitted: text.length - head.length - tail.length, tail };
}
