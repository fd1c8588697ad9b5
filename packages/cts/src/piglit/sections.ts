/** The lines of a piglit header: `[section]`, `key: value`, comments and continuations. */

/** Thrown for a file that does not follow piglit's format. */
export class FormatError extends Error {
  override readonly name = "FormatError";
}

export interface Entry {
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

export interface Section {
  readonly name: string;
  readonly line: number;
  readonly entries: Entry[];
  /** The lines of a `[program source]` section, which are not entries. */
  readonly text: string[];
}

export const sourceSection = "program source";
const heading = /^\s*\[(config|test|program source)\]\s*(?:#.*)?$/;

export function readSections(header: string, firstLine: number): Section[] {
  const sections: Section[] = [];
  let pending: { text: string; line: number } | undefined;
  for (const [index, raw] of header.split(/\r?\n/).entries()) {
    const line = firstLine + index;
    const name = pending ? undefined : heading.exec(raw)?.[1];
    const section = sections.at(-1);
    if (name) {
      sections.push({ name, line, entries: [], text: [] });
    } else if (section?.name === sourceSection) {
      section.text.push(raw);
    } else {
      const text = raw.replace(/#.*/, "").trim();
      pending ??= { text: "", line };
      pending.text += text.replace(/\\$/, " ");
      if (text.endsWith("\\")) continue;
      addEntry(section, pending.text.trim(), pending.line);
      pending = undefined;
    }
  }
  if (pending) addEntry(sections.at(-1), pending.text.trim(), pending.line);
  return sections;
}

function addEntry(section: Section | undefined, text: string, line: number): void {
  if (!text) return;
  const [, key, value = ""] = /^(\w+)\s*:\s*(.*)$/.exec(text) ?? [];
  if (!key) throw new FormatError(`line ${line}: expected a section or 'key: value', but found '${text.slice(0, 40)}'`);
  if (!section) throw new FormatError(`line ${line}: '${key}' comes before [config]`);
  section.entries.push({ key, value, line });
}

/** Calls `read` on the entry's value, and prefixes any `FormatError` with its line and key. */
export function readEntry<T>({ key, value, line }: Entry, read: (value: string) => T): T {
  try {
    return read(value);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new FormatError(`line ${line}: ${key}: ${error.message}`);
  }
}
