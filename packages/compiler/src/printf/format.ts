/** The format strings of `printf`. Text has one character for each byte, since widths and precisions count bytes. */

export interface Conversion {
  /** As written, from the `%`. */
  readonly text: string;
  readonly flags: string;
  readonly width: number | "*" | undefined;
  readonly precision: number | "*" | undefined;
  readonly vectorWidth: number | undefined;
  readonly length: string;
  /** Empty if the format string ends before the specifier. */
  readonly specifier: string;
  readonly category: "integer" | "float" | "character" | "string" | "pointer" | "percent" | "invalid";
}

/** The maximum width or precision: the minimum that C guarantees for one conversion. */
export const maximumFieldWidth = 4095;

const conversionOrText = /%([-+ #0]*)(\*|\d+)?(?:\.(\*|\d*))?(?:v(\d+))?(hh|hl|ll|[hlzjtL])?(.?)|[^%]+/gs;

export function parseFormat(format: string): (string | Conversion)[] {
  return Array.from(format.matchAll(conversionOrText), (match) => {
    const [text, flags, width, precision, vectorWidth, length = "", specifier = ""] = match;
    if (flags === undefined) return text;
    return {
      text,
      flags,
      width: parseWidth(width),
      precision: parseWidth(precision),
      vectorWidth: vectorWidth === undefined ? undefined : Number(vectorWidth),
      length,
      specifier,
      category: getCategory(specifier),
    };
  });
}

function parseWidth(text: string | undefined): Conversion["width"] {
  return text === undefined || text === "*" ? text : Number(text);
}

function getCategory(specifier: string): Conversion["category"] {
  if (/[diouxX]/.test(specifier)) return "integer";
  if (/[fega]/i.test(specifier)) return "float";
  return ({ c: "character", s: "string", p: "pointer", "%": "percent" } as const)[specifier] ?? "invalid";
}

/** The size in bytes of the integer that the modifier `length` specifies. */
export function getLengthModifierSize(length: string): number {
  return { hh: 1, h: 2, l: 8, ll: 8, j: 8, L: 8 }[length] ?? 4;
}

/** For each argument after the format, the conversion or `*` that consumes it. */
export function getArgumentConsumers(pieces: readonly (string | Conversion)[]): (Conversion | "*")[] {
  return pieces.flatMap((piece) => {
    if (typeof piece === "string" || piece.category === "percent" || piece.category === "invalid") return [];
    return [...[piece.width, piece.precision].filter((amount) => amount === "*"), piece];
  });
}

/** Decodes `bytes` up to the first NUL. */
export function decodeCString(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return Array.from(end < 0 ? bytes : bytes.subarray(0, end), (byte) => String.fromCharCode(byte)).join("");
}
