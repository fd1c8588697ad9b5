import type { Case } from "../case.ts";
import { expectEqual } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { createRange } from "../support/lists.ts";

const area = "float_atomics";
const [itemCount, groupSize] = [256, 32];

const forms = {
  relaxed: { requires: [], call: "f##_explicit(__VA_ARGS__, memory_order_relaxed, memory_scope_device)" },
  seq_cst: { requires: ["__opencl_c_atomic_order_seq_cst"], call: "f(__VA_ARGS__)" },
} as const;

/** Every partial sum is exact, so the order of the work-items does not matter. */
function createCase(form: keyof typeof forms, bits: 32 | 64): Case {
  const [type, ArrayType] = bits === 32 ? ["float", Float32Array] : ["double", Float64Array];
  const source = `#define CALL(f, ...) ${forms[form].call}
    kernel void test(global atomic_${type} *a, global int *tickets) {
      local atomic_${type} sum, maximum;
      ${type} id = get_global_id(0);
      if (get_local_id(0) == 0) { atomic_init(&sum, 0); atomic_init(&maximum, 0); }
      barrier(CLK_LOCAL_MEM_FENCE);
      tickets[(int)(4 * CALL(atomic_fetch_add, a, 0.25f))] = 1;
      CALL(atomic_fetch_sub, a + 1, id);
      CALL(atomic_fetch_min, a + 2, id == 7 ? NAN : id - 9.5f);
      CALL(atomic_fetch_max, a + 3, id == 255 ? NAN : -id - 1);
      CALL(atomic_fetch_add, a + 4, id);
      CALL(atomic_fetch_add, &sum, 0.5f);
      CALL(atomic_fetch_max, &maximum, id);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (id == 40) CALL(atomic_store, a + 5, CALL(atomic_load, &sum) + CALL(atomic_load, &maximum));
    }`;
  const features = ["global", "local"].flatMap((space) =>
    ["add", "min_max"].map((operation) => `__opencl_c_ext_fp${bits}_${space}_atomic_${operation}`),
  );
  return {
    area,
    name: `${type} ${form}`,
    requires: ["cl_ext_float_atomics", ...features, ...forms[form].requires],
    async run({ context }): Promise<void> {
      const values = ArrayType.of(0, 0, 5, Number.NaN, Number.NaN, 0);
      const tickets = new Int32Array(itemCount);
      const geometry = { global: [itemCount], local: [groupSize] };
      await runKernel(context, source, { ...geometry, options: "-cl-std=CL3.0", args: [values, tickets] });
      expectEqual(values, [64, -32640, -9.5, -1, Number.NaN, 16 + 63]);
      expectEqual(
        tickets,
        createRange(itemCount, () => 1),
        "tickets",
      );
    },
  };
}

export function createFloatAtomicCases(): Case[] {
  return (["relaxed", "seq_cst"] as const).flatMap((form) => [createCase(form, 32), createCase(form, 64)]);
}
