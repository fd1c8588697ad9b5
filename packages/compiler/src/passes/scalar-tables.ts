/** What the pass tables of the scalar IR share. */
import type { Procedure } from "../ir/nodes.ts";
import { printProcedure } from "../ir/print.ts";
import { validate } from "../ir/validate.ts";
import type { IrFormat, Pass } from "./pass-manager.ts";
import { simplify } from "./simplify/index.ts";
import type { SimplifyOptions } from "./simplify/simplifier.ts";

export const scalarIrFormat: IrFormat<Procedure> = { print: printProcedure, verify: validate };

/** The usual cleanup of a pass: `simplify`, with the options that `getOptions` takes from the table's context. */
export function createSimplifyPass<Context>(
  getOptions?: (context: Context) => SimplifyOptions,
): Pass<Context, Procedure> {
  return { name: "simplify", run: (procedure, context) => simplify(procedure, getOptions?.(context)) };
}
