/** The `tune` section of a launch file. */
import * as z from "zod/mini";
import { createOptionalSchema, macroNameSchema, macroValueSchema } from "../json/schemas.ts";

/** A number, or arithmetic over macros and scalar arguments, such as `"n / PER_ITEM"`. */
export type Size = number | string;

export interface Sweep {
  /** The values to try for each macro. Every combination is a candidate, with each group size. */
  readonly defines?: Readonly<Record<string, readonly (string | number)[]>>;
  /** The group sizes to try. */
  readonly local?: readonly (readonly Size[])[];
  /** This and `localBytes` can also use the group size, as `local0`, `local1` and `local2`. */
  readonly global?: readonly Size[];
  /** The bytes for each `local` pointer, by its name. */
  readonly localBytes?: Readonly<Record<string, Size>>;
  /** Buffers whose length and contents depend on the candidate, such as one sum for each group. */
  readonly ignore?: readonly string[];
  /** The minimum number of timed launches per candidate. */
  readonly repeat?: number;
  /** Seconds for each candidate. */
  readonly timeout?: number;
  /** Maximum ULP distance from the reference candidate's floats, if the launch has no `expect`. */
  readonly ulp?: number;
  readonly tolerance?: number;
}

const size = z.union([z.int().check(z.minimum(1)), z.string().check(z.minLength(1), z.maxLength(200))]);
const sizes = z.array(size).check(z.minLength(1), z.maxLength(3));

export const sweepSchema: z.ZodMiniType<Sweep> = z
  .strictObject({
    defines: createOptionalSchema(
      z.record(macroNameSchema, z.array(macroValueSchema).check(z.minLength(1))),
      "The values to try for each macro.",
    ),
    local: createOptionalSchema(
      z.array(sizes).check(z.minLength(1)),
      'The group sizes to try, such as [[8, 8], ["TILE", "TILE"]].',
    ),
    global: createOptionalSchema(sizes, 'The global size where it follows a macro, such as ["n / PER_ITEM"].'),
    localBytes: createOptionalSchema(
      z.record(z.string(), size),
      'The bytes for each local pointer, such as "4 * local0".',
    ),
    ignore: createOptionalSchema(
      z.array(z.string()),
      "Buffers that are not checked, since they depend on the candidate.",
    ),
    repeat: createOptionalSchema(z.int().check(z.minimum(1), z.maximum(10_000)), "The least number of timed launches."),
    timeout: createOptionalSchema(z.number().check(z.gt(0), z.maximum(86_400)), "Seconds for each candidate."),
    ulp: createOptionalSchema(
      z.number().check(z.minimum(0)),
      "The distance allowed from the reference candidate's floats.",
    ),
    tolerance: createOptionalSchema(
      z.number().check(z.minimum(0)),
      "The difference allowed from the reference candidate's floats.",
    ),
  })
  .check(z.describe("What `ndrange tune` sweeps."));
