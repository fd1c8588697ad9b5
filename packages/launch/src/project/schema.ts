/** The schema of `ndrange.json`. */
import { targetChoices } from "ndrange/target-names";
import * as z from "zod/mini";
import { createOptionalSchema, definesSchema, pathSchema } from "../json/schemas.ts";
import type { BuildSettings } from "./options.ts";

export interface OverrideEntry extends BuildSettings {
  readonly files: string | readonly string[];
  readonly target?: string;
}

export interface ProjectFile extends BuildSettings {
  readonly target?: string;
  readonly overrides?: readonly OverrideEntry[];
}

const targetNames = targetChoices.map(({ name }) => name);

const settings = {
  defines: z.optional(definesSchema),
  includePaths: createOptionalSchema(z.array(pathSchema), "Directories to search for includes, from this file's."),
  options: createOptionalSchema(z.string(), "Other OpenCL build options, such as -cl-std=CL2.0."),
  target: createOptionalSchema(z.enum(targetNames), "The device or limit profile to check for."),
};

/** Glob matching time is exponential in the number of wildcards. */
const maxWildcardCount = 6;

const glob = pathSchema.check(
  z.maxLength(1000),
  z.refine(
    (text) => text.split(/\*+|\{/).length <= maxWildcardCount + 1,
    `must have at most ${maxWildcardCount} of * and {`,
  ),
);

const override = z.strictObject({
  files: z
    .union([glob, z.array(glob).check(z.minLength(1))])
    .check(
      z.describe("Globs, from this file's directory. One with no slash matches in any directory, and ! excludes."),
    ),
  ...settings,
});

export const projectSchema: z.ZodMiniType<ProjectFile> = z
  .strictObject({
    $schema: z.optional(z.string()),
    ...settings,
    overrides: createOptionalSchema(z.array(override), "Settings added for some files, in order."),
  })
  .check(z.meta({ title: "ndrange project file" }));
