/** Escapes source text for Markdown. */

/** Returns a run of backticks longer than any in `text`, and at least `minimumLength` long. */
function createFence(text: string, minimumLength: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((maximum, { length }) => Math.max(maximum, length), 0);
  return "`".repeat(Math.max(minimumLength, longest + 1));
}

export function formatCodeBlock(code: string): string {
  const fence = createFence(code, 3);
  return `${fence}opencl\n${code}\n${fence}`;
}

export function formatInlineCode(code: string): string {
  const fence = createFence(code, 1);
  return fence.length === 1 ? fence + code + fence : `${fence} ${code} ${fence}`;
}

/** For text within a line. */
export function escapeInlineMarkdown(text: string): string {
  return text.replace(/[\\`*_$[\]<>|~&]/g, "\\$&");
}

/** Preserves line breaks, since comments contain formulas and lists. */
export function escapeBlockMarkdown(text: string): string {
  return escapeInlineMarkdown(text)
    .replace(/[#!=+-]|(?<=^\d+)[.)]/gm, "\\$&")
    .replace(/(?<!\n)\n(?!\n)/g, "  \n");
}

/** Removes the markup that the server generates. A table keeps its column separators. */
export function convertToPlainText(markdown: string): string {
  const markup = /\\([!-~])|^(`{3,})\w*\n(.*?)\n\2$|(`+) ?(.+?) ?\4(?!`)|\*\*| {2}$|^---\n\n|^\|[-:| ]+\|\n/gms;
  return markdown.replace(markup, (_match, escaped, _fence, block, _ticks, inline) => escaped ?? block ?? inline ?? "");
}
