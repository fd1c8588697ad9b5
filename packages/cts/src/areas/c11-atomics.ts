import type { Case } from "../case.ts";
import { expectEqual, expectError } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { createRange } from "../support/lists.ts";

const area = "c11_atomics";
const options = "-cl-std=CL3.0";
const geometry = { global: [256], local: [32], options };
const int64Extensions = ["cl_khr_int64_base_atomics"];
const seqCstFeature = "__opencl_c_atomic_order_seq_cst";

/** `CALL` and `SWAP` expand to a call of an atomic function in this form. */
const forms = {
  relaxed: {
    requires: ["__opencl_c_atomic_scope_device"],
    macros: `#define CALL(f, ...) f##_explicit(__VA_ARGS__, memory_order_relaxed, memory_scope_device)
      #define SWAP(f, ...) f##_explicit(__VA_ARGS__, memory_order_relaxed, memory_order_relaxed)`,
  },
  seq_cst: {
    requires: [seqCstFeature, "__opencl_c_atomic_scope_all_devices"],
    macros: `#define CALL(f, ...) f(__VA_ARGS__)
      #define SWAP(f, ...) \\
        f##_explicit(__VA_ARGS__, memory_order_seq_cst, memory_order_seq_cst, memory_scope_all_devices)`,
  },
} as const;

type Form = keyof typeof forms;

function createFetchCase(form: Form, type: string): Case {
  const source = `${forms[form].macros}
    kernel void test(global atomic_${type} *a, global int *tickets) {
      local atomic_${type} count;
      ${type} id = get_global_id(0);
      if (get_local_id(0) == 0) atomic_init(&count, 0);
      work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
      tickets[CALL(atomic_fetch_add, a, 1)] = 1;
      CALL(atomic_fetch_sub, a + 1, id);
      CALL(atomic_fetch_or, a + 2, id);
      CALL(atomic_fetch_xor, a + 3, id * id);
      CALL(atomic_fetch_and, a + 4, id | 0x300);
      CALL(atomic_fetch_min, a + 5, id - 9);
      CALL(atomic_fetch_max, a + 6, id - 9);
      CALL(atomic_fetch_add, &count, 2);
      work_group_barrier(CLK_LOCAL_MEM_FENCE);
      if (id == 40) CALL(atomic_store, a + 7, CALL(atomic_load, &count));
    }`;
  const isWide = type.endsWith("long");
  return {
    area,
    name: `fetch ${type} ${form}`,
    requires: [...forms[form].requires, ...(isWide ? int64Extensions : [])],
    async run({ context }): Promise<void> {
      const initial = [0, 0, 0, 0, -1, 5, 5, 0];
      const values = isWide ? BigInt64Array.from(initial, BigInt) : Int32Array.from(initial);
      const tickets = new Int32Array(256);
      await runKernel(context, source, { ...geometry, args: [values, tickets] });
      const squares = createRange(256).reduce((bits, id) => bits ^ (id * id), 0);
      const extremes = type.startsWith("u") ? [0, -1] : [-9, 246];
      expectEqual([...values].map(Number), [256, -32640, 255, squares, 0x300, ...extremes, 64]);
      expectEqual(tickets, new Int32Array(256).fill(1), "tickets");
    },
  };
}

function createExchangeCase(form: Form, type: string): Case {
  const source = `${forms[form].macros}
    kernel void test(global atomic_${type} *a, global atomic_flag *flag, global atomic_int *out) {
      ${type} seen = CALL(atomic_load, a);
      while (!SWAP(atomic_compare_exchange_weak, a, &seen, seen + 2));
      CALL(atomic_fetch_add, out, (int)CALL(atomic_exchange, a + 1, 3));
      if (!CALL(atomic_flag_test_and_set, flag)) CALL(atomic_fetch_add, out + 1, 1);
      ${type} wrong = 9;
      if (!SWAP(atomic_compare_exchange_strong, a + 1, &wrong, 1) && wrong == 3) CALL(atomic_fetch_add, out + 2, 1);
    }
    kernel void finish(global atomic_${type} *a, global atomic_flag *flag, global atomic_int *out) {
      CALL(atomic_flag_clear, flag);
      CALL(atomic_store, out + 3, (int)CALL(atomic_load, a) + CALL(atomic_flag_test_and_set, flag));
    }`;
  const requiredExtensions = { long: int64Extensions, double: [...int64Extensions, "cl_khr_fp64"] }[type] ?? [];
  return {
    area,
    name: `exchange and flag ${type} ${form}`,
    requires: [...forms[form].requires, ...requiredExtensions],
    async run({ context }): Promise<void> {
      const args = [new Int32Array(4), new Int32Array(1), new Int32Array(4)] as const;
      await runKernel(context, source, { ...geometry, kernel: "test", args });
      await runKernel(context, source, { global: [1], options, args });
      expectEqual(args[2], [3 * 255, 1, 256, 512]);
    },
  };
}

const lastGroupCase: Case = {
  area,
  name: "the last group sees what the others released",
  requires: ["__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_scope_device"],
  async run({ context }): Promise<void> {
    const source = `kernel void test(global int *parts, global atomic_int *done, global int *total) {
      parts[get_global_id(0)] = get_global_id(0);
      atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
      if (atomic_fetch_add_explicit(done, 1, memory_order_acq_rel) != get_global_size(0) - 1) return;
      mem_fence(CLK_GLOBAL_MEM_FENCE);
      for (int i = 0; i < get_global_size(0); i++) *total += parts[i];
    }`;
    const total = new Int32Array(1);
    const args = [new Int32Array(4096), new Int32Array(1), total];
    await runKernel(context, source, { global: [4096], local: [1], options, args });
    expectEqual(total, [(4095 * 4096) / 2]);
  },
};

const groupFenceCase: Case = {
  area,
  name: "fences within a group",
  async run({ context }): Promise<void> {
    const source = `kernel void test(global int *p) {
      p += get_global_id(0);
      *p = 1; write_mem_fence(CLK_GLOBAL_MEM_FENCE);
      if (get_global_id(0) % 2) { *p += 2; mem_fence(CLK_LOCAL_MEM_FENCE); }
      atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group);
      read_mem_fence(CLK_GLOBAL_MEM_FENCE); *p *= 2;
    }`;
    const out = new Int32Array(256);
    await runKernel(context, source, { ...geometry, args: [out] });
    expectEqual(
      out,
      createRange(256, (id) => (id % 2 ? 6 : 2)),
    );
  },
};

const featureGatingCase: Case = {
  area,
  name: "an order or a scope builds only with its feature",
  async run({ context }): Promise<void> {
    const uses = {
      [seqCstFeature]: "atomic_load(a)",
      __opencl_c_atomic_order_acq_rel: "atomic_load_explicit(a, memory_order_acquire, memory_scope_work_group)",
      __opencl_c_atomic_scope_all_devices: "atomic_load_explicit(a, memory_order_relaxed, memory_scope_all_devices)",
    };
    for (const [feature, call] of Object.entries(uses)) {
      const macroCheck = `#ifndef ${feature}\n#error no macro\n#endif`;
      const source = `kernel void test(global atomic_int *a) {\n${call};\n}\n${macroCheck}`;
      const build = (): Promise<unknown> => context.buildProgram(source, { options });
      if (context.device.features.includes(feature)) await build();
      else
        await expectError(build, "BUILD_PROGRAM_FAILURE", new RegExp(`^(?=.*no macro).*:2:.*requires ${feature}`, "s"));
    }
  },
};

export function createC11AtomicCases(): Case[] {
  const createFormCases = (form: Form): Case[] => [
    ...["int", "uint", "long", "ulong"].map((type) => createFetchCase(form, type)),
    ...["uint", "long", "float", "double"].map((type) => createExchangeCase(form, type)),
  ];
  return [
    ...createFormCases("relaxed"),
    ...createFormCases("seq_cst"),
    lastGroupCase,
    groupFenceCase,
    featureGatingCase,
  ];
}
