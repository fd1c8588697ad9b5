import { createGeneralEncodings, createMaskEncodings } from "./general-table.ts";
import type { Encoding } from "./notation.ts";
import { createVectorEncodings } from "./vector-table.ts";

export const encodings: ReadonlyMap<string, Encoding> = new Map(
  [...createGeneralEncodings(), ...createMaskEncodings(), ...createVectorEncodings()].map((entry) => [
    entry.name,
    entry,
  ]),
);

export function getEncoding(name: string): Encoding {
  const encoding = encodings.get(name);
  if (!encoding) throw new Error(`Internal error: the x64 instruction ${name} has no encoding`);
  return encoding;
}
