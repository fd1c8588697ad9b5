export type JsonPath = readonly (string | number)[];

export interface FileLocation {
  readonly file: string;
  /** 1-based. */
  readonly line: number;
  readonly column: number;
}

/** An error in a project or launch file. The message starts with `file:line:column`. */
export class JsonError extends Error implements FileLocation {
  override readonly name: string = "JsonError";
  readonly code: string = "INVALID_FILE";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The message without the location. */
  readonly reason: string;

  constructor(reason: string, { file, line, column }: FileLocation) {
    super(`${file}:${line}:${column}: ${reason}`);
    this.file = file;
    this.line = line;
    this.column = column;
    this.reason = reason;
  }
}

export function getLocationAtOffset(file: string, text: string, offset: number): FileLocation {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** Such as `args.x.values[3]`. */
export function formatJsonPath(path: JsonPath): string {
  const segments = path.map((key) =>
    typeof key === "string" && /^[\w$]+$/.test(key) ? `.${key}` : `[${quoteJsonValue(key)}]`,
  );
  return segments.join("").replace(/^\./, "") || "the file";
}

/** Formats `value` as one line of JSON, truncated to 60 characters. */
export function quoteJsonValue(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
