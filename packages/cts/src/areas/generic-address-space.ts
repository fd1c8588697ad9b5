import type { Case } from "../case.ts";
import { expectEqual } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { createRange } from "../support/lists.ts";

const prelude = `
  int describe(int *p) {
    int spaces = (to_global(p) != NULL) + 2 * (to_local(p) != NULL) + 4 * (to_private(p) != NULL);
    int value = to_global(p) ? *to_global(p) : to_local(p) ? *to_local(p) : to_private(p) ? *to_private(p) : 0;
    return 100 * value + 10 * (get_fence(p) == CLK_LOCAL_MEM_FENCE) + spaces;
  }`;

/** The results of `describe` for a global, a local, a private and a null pointer. */
const expectedDescriptions = [701, 812, 904, 0];

/** `body` computes the result from `g`, `l` and `p`, which point to 7, 8 and 9. */
function createPointerCase(name: string, body: string, expected: readonly number[], version = "CL3.0"): Case {
  const source = `${prelude}
    int body(int id, global int *g, local int *l, private int *p) { ${body} }
    kernel void test(global int *in, global int *out) {
      local int shared[16];
      int id = get_global_id(0), own = 9;
      shared[id] = 8;
      out[id] = body(id % 4, in + id, shared + id, &own);
    }`;
  return {
    area: "generic_address_space",
    name,
    requires: ["__opencl_c_generic_address_space"],
    async run({ context }): Promise<void> {
      const out = new Int32Array(16);
      const args = [new Int32Array(16).fill(7), out];
      await runKernel(context, source, { global: [16], local: [16], args, options: `-cl-std=${version}` });
      expectEqual(
        out,
        createRange(4).flatMap(() => expected),
      );
    },
  };
}

export function createGenericAddressSpaceCases(): Case[] {
  const pointerSelection = "int *q = id == 0 ? (int *)g : id == 1 ? (int *)l : id == 2 ? (int *)p : NULL;";
  return [
    createPointerCase(
      "known to the compiler",
      "return (int4)(describe(g), describe(l), describe(p), describe(NULL))[id];",
      expectedDescriptions,
    ),
    createPointerCase("chosen at run time", `${pointerSelection} return describe(q);`, expectedDescriptions),
    createPointerCase("in OpenCL C 2.0", `${pointerSelection} return describe(q);`, expectedDescriptions, "CL2.0"),
    createPointerCase(
      "kept in an array",
      "int *all[] = { g, l, p, NULL }; return describe(all[id]);",
      expectedDescriptions,
    ),
    createPointerCase(
      "stores",
      `${pointerSelection} if (q) *q = 0; return 100 * *g + 10 * *l + *p;`,
      [89, 709, 780, 789],
    ),
    createPointerCase(
      "built-ins",
      `${pointerSelection} if (id < 2) atomic_add(q, 10); return *g * 100 + *l;`,
      [1708, 718, 708, 708],
    ),
  ];
}
