import type { Case } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { type LaunchShape, mapWorkItems } from "../../support/groups.ts";
import { launch } from "../../support/kernel.ts";
import { computeProduct } from "../../support/lists.ts";
import { castToType, int, readValue, type ScalarType, type Value } from "../../support/types.ts";

export const area = "subgroups";
export const requires: readonly string[] = [
  "__opencl_c_subgroups",
  "cl_intel_required_subgroup_size",
  "cl_intel_subgroups",
  "cl_khr_subgroup_ballot",
  "cl_khr_subgroup_extended_types",
  "cl_khr_subgroup_non_uniform_vote",
  "cl_khr_subgroup_shuffle",
  "cl_khr_subgroup_shuffle_relative",
  "cl_khr_subgroups",
];

/** One work-item's view of its sub-group. The kernel has variables named `id`, `lane`, `index`, `size` and `count`. */
export interface WorkItem {
  /** The global linear ids of the work-item, and of its whole sub-group. */
  readonly id: number;
  readonly ids: readonly number[];
  readonly lane: number;
  /** The sub-group's id, and the number of sub-groups in the group. */
  readonly index: number;
  readonly subGroupCount: number;
  /** The maximum size of a sub-group, and the size of this one. */
  readonly size: number;
  readonly count: number;
}

/** An expression, or a function body that ends in a semicolon or a brace, and its reference. */
export type Snippet = readonly [code: string, reference: (item: WorkItem) => Value | boolean];

export interface Configuration extends LaunchShape {
  /** The `intel_reqd_sub_group_size`. */
  readonly size: number;
}

type ConfigurationName =
  "rows" | "partial" | "spanningRows" | "smallSpanningRows" | "smallPartial" | "oddRows" | "nonUniform" | "single";

/**
 * A last sub-group that is partial, one that spans rows, and last groups that are smaller on one axis and on all. Size
 * 4 fits the subgroups of a software GPU.
 */
export const configurations: Record<ConfigurationName, Configuration> = {
  rows: { size: 32, global: [128], local: [64] },
  partial: { size: 16, global: [93], local: [40] },
  spanningRows: { size: 32, global: [8, 16], local: [8, 8] },
  smallSpanningRows: { size: 4, global: [4, 6], local: [2, 6] },
  smallPartial: { size: 4, global: [23], local: [10] },
  oddRows: { size: 8, global: [6, 3, 2], local: [3, 3, 2] },
  nonUniform: { size: 4, global: [7, 5, 3], local: [4, 3, 2] },
  single: { size: 16, global: [2], local: [1] },
};

export interface SnippetSet {
  readonly name: string;
  readonly type?: ScalarType;
  readonly prelude?: string;
  readonly snippets: readonly Snippet[];
  /** The configurations of quick mode. Full mode runs all. */
  readonly quick: readonly Configuration[];
}

function mapSubGroupItems<T>(configuration: Configuration, compute: (item: WorkItem) => T): T[] {
  const { size } = configuration;
  return mapWorkItems(configuration, (members, localId) => {
    const [index, lane] = [Math.floor(localId / size), localId % size];
    const ids = members.slice(index * size, (index + 1) * size);
    const subGroupCount = Math.ceil(members.length / size);
    return compute({ id: ids[lane] ?? 0, ids, lane, index, subGroupCount, size, count: ids.length });
  });
}

function createSource({ type = int, prelude = "", snippets }: SnippetSet, size: number): string {
  const functions = snippets.map(
    ([code], k) => `T snippet${k}(local int *shared, global uint *buffer) {
      int id = get_global_linear_id(), lane = get_sub_group_local_id(), index = get_sub_group_id();
      int size = get_max_sub_group_size(), count = get_sub_group_size();
      ${/[;}]$/.test(code) ? code : `return ${code};`}
    }`,
  );
  return `typedef ${type.name} T;
    ${prelude}
    ${functions.join("\n")}
    __attribute__((intel_reqd_sub_group_size(${size})))
    kernel void test(global T *out, global uint *buffer) {
      local int shared[64];
      out += get_global_linear_id() * ${snippets.length};
      ${snippets.map((_, k) => `out[${k}] = snippet${k}(shared, buffer);`).join("\n")}
    }`;
}

/**
 * Runs all the snippets in one kernel. They may use `shared`, and the zeroed `buffer` of 256 words for each work-item.
 */
export function createSnippetCase(set: SnippetSet): Case {
  const { name, type = int, snippets, quick } = set;
  return {
    area,
    name,
    requires: [...requires, ...(type.requires ?? [])],
    async run({ context, mode }): Promise<void> {
      for (const configuration of mode === "full" ? Object.values(configurations) : quick) {
        const { size, global, local } = configuration;
        const program = await context.buildProgram(createSource(set, size), { options: "-cl-std=CL3.0" });
        const [itemCount, byteCount] = [computeProduct(global), type.bits / 8];
        const out = new DataView(new ArrayBuffer(itemCount * snippets.length * byteCount));
        await launch(program, { global, local, args: [out, new Uint32Array(256 * itemCount)] });
        for (const [k, [code, reference]] of snippets.entries()) {
          const expected = mapSubGroupItems(configuration, (item) => {
            const value = reference(item);
            return castToType(type, typeof value === "boolean" ? Number(value) : value);
          });
          const actual = expected.map((_, id) => readValue(out, (id * snippets.length + k) * byteCount, type));
          expectEqual(actual, expected, `with sub-groups of ${size} in groups of ${local}, { ${code} }`);
        }
      }
    },
  };
}

export const computeSum = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

/** The mask of the work-items for which `predicate` holds. */
export function computeBallot({ ids }: WorkItem, predicate: (id: number, lane: number) => boolean): number {
  return ids.reduce((mask, id, lane) => (predicate(id, lane) ? mask | (1 << lane) : mask), 0);
}
