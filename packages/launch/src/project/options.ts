/** Formats build settings as an OpenCL option string. Does not depend on Node. */

export interface BuildSettings {
  readonly defines?: Readonly<Record<string, string | number>>;
  readonly includePaths?: readonly string[];
  /** Other OpenCL build options. */
  readonly options?: string;
}

/** A macro in a later layer's `defines` replaces an earlier one, without the warning for a redefinition. */
export function formatBuildOptions(...layers: readonly BuildSettings[]): string {
  const tokens: string[] = [];
  for (const { defines = {}, includePaths = [], options } of layers) {
    const earlier = new Set(tokens.join(" ").split(/-D|[^\w$]/));
    for (const [name, value] of Object.entries(defines)) {
      const macroName = name.replace(/\(.*/s, "");
      if (macroName && earlier.has(macroName)) tokens.push(`-U${macroName}`);
      tokens.push(escapeArgument(`-D${name}=${value}`));
    }
    for (const directory of includePaths) tokens.push(escapeArgument(`-I${directory}`));
    if (options) tokens.push(options);
  }
  // A backslash that ends a Windows path would escape a space, but not a line break.
  return tokens.join("\n");
}

/** A backslash escapes only a quote or an ASCII space, so other whitespace is quoted. */
function escapeArgument(text: string): string {
  return text
    .replace(/[\r\n]/g, " ")
    .replace(/["' ]/g, "\\$&")
    .replace(/\\*[^\S ]/g, '"$&"');
}
