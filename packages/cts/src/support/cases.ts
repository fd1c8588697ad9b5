import type { Case, Mode } from "../case.ts";
import { expectEqual } from "./expect.ts";
import { launch } from "./kernel.ts";
import { createRange } from "./lists.ts";
import { checkOperations, type OperationTable } from "./operations/index.ts";
import { getTestedWidths, type ScalarType } from "./types.ts";

/** Creates one case per type, which checks the operation table at `quickWidths`, or at every width in full mode. */
export function casesByType(
  id: { readonly area: string; readonly name: string },
  types: readonly ScalarType[],
  quickWidths: readonly number[],
  createTable: (type: ScalarType, width: number, mode: Mode) => OperationTable | undefined,
): Case[] {
  return types.map((type) => ({
    area: id.area,
    name: `${id.name} ${type.name}`,
    requires: type.requires,
    async run(environment): Promise<void> {
      for (const width of getTestedWidths(environment.mode, quickWidths)) {
        const table = createTable(type, width, environment.mode);
        if (table) await checkOperations(environment, { width, ...table });
      }
    },
  }));
}

/** The body of a function from `int x` to `int`, and its reference implementation. */
export type Snippet = readonly [statements: string, reference: (x: number) => number];

export interface SnippetSet {
  readonly area: string;
  readonly name: string;
  /** Source that comes before the snippets. */
  readonly prelude?: string;
  readonly options?: string;
  /** By default 0 to 31. */
  readonly inputs?: readonly number[];
  readonly snippets: Readonly<Record<string, Snippet>>;
}

/** Runs all the snippets in one kernel. */
export function snippetCase(set: SnippetSet): Case {
  const { area, name, snippets, inputs = createRange(32), prelude = "", options } = set;
  const entries = Object.entries(snippets);
  const prefix = `${prelude}\n${entries.map(([, [body]], i) => `int snippet${i}(int x) { ${body}\n}`).join("\n")}`;
  const stores = entries.map((_, i) => `out[${i * inputs.length} + i] = snippet${i}(in[i]);`).join("\n");
  const source = `${prefix}
    void all_snippets(global const int *in, global int *out, uint i) { ${stores} }
    kernel void varying(global const int *in, global int *out) { all_snippets(in, out, get_global_id(0)); }
    kernel void uniform(global const int *in, global int *out) { all_snippets(in, out, get_group_id(0)); }
    kernel void divergent(global const int *in, global int *out) {
      for (uint pass = 0; pass < in[get_global_id(0)] % 2u + 2; pass++)
        if (pass == get_global_id(0) % 2) all_snippets(in, out, get_global_id(0));
    }`;
  return {
    area,
    name,
    async run({ context }): Promise<void> {
      const program = await context.buildProgram(source, { options });
      for (const kernel of program.kernelNames) {
        const out = new Int32Array(entries.length * inputs.length);
        // Every work-item of a group stores the same value.
        const geometry =
          kernel === "uniform" ? { global: [inputs.length * 4], local: [4] } : { global: [inputs.length] };
        await launch(program, { kernel, ...geometry, args: [Int32Array.from(inputs), out] });
        for (const [i, [title, [, reference]]] of entries.entries()) {
          const expected = inputs.map((x) => reference(x) | 0);
          expectEqual(out.subarray(i * inputs.length, (i + 1) * inputs.length), expected, `${title} (${kernel})`);
        }
      }
    },
  };
}
