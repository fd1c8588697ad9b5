/** The settings that project files, launch files and sweeps have in common. */
import * as z from "zod/mini";

export const macroNameSchema: z.ZodMiniType<string> = z
  .string()
  .check(z.regex(/^[A-Za-z_$][\w$]*(\([^)]*\))?$/, "must be a macro's name"));

export const macroValueSchema: z.ZodMiniType<string | number> = z.union([z.string(), z.number()]);

export const definesSchema: z.ZodMiniType<Readonly<Record<string, string | number>>> = z
  .record(macroNameSchema, macroValueSchema)
  .check(z.describe("Macros by name, as -D gives them."));

/** Rejects control characters: in `"dir\new"`, JSON decodes `\n` as a line break. */
export const pathSchema: z.ZodMiniType<string> = z.string().check(
  z.minLength(1),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the pattern rejects them
  z.regex(/^[^\x00-\x1f]*$/, "must have / or \\\\ between directories"),
  z.regex(/^[^\ufffd]*$/, "must be saved as UTF-8"),
);

/** An optional key, with the `description` that editors show. */
export function createOptionalSchema<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema).check(z.describe(description));
}
