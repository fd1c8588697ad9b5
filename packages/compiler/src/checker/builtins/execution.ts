/** Work-item functions, synchronization, atomics, collectives and copies. */
import { defineFixed, defineScalar, gentype, numbers, type Row } from "./patterns.ts";

const atomicIntegers = "int uint long ulong";
const atomicNumbers = "int uint long ulong float double";
const collectiveNumbers = "int uint long ulong half float double";

const addLegacyAtomicPrefixes = (names: string): string => names.replace(/\w+/g, "atomic_$& atom_$&");
const addFetchPrefixes = (names: string): string => names.replace(/\w+/g, "atomic_fetch_$&");

/** Rows for a C11 atomic function and its `_explicit` variant, which has memory orders and an optional scope. */
function createC11AtomicRows(names: string, elements: string, form: string, orders = "uint"): Row[] {
  const explicit = `${form.slice(0, -1)}, ${orders}`;
  return [
    [names, defineScalar(elements, form)],
    [names.replace(/\w+/g, "$&_explicit"), defineScalar(elements, `${explicit})`, `${explicit}, uint)`)],
  ];
}

function createCopyForms(counts: string): string[] {
  return [
    `event_t(local *T, global const *T, ${counts}, event_t)`,
    `event_t(global *T, local const *T, ${counts}, event_t)`,
  ];
}

export function createExecutionRows(): Row[] {
  const collectives = "reduce scan_inclusive scan_exclusive";
  const exchanges = "atomic_compare_exchange_strong atomic_compare_exchange_weak";
  return [
    ["get_work_dim get_global_linear_id get_local_linear_id", defineFixed("uint()")],
    ["get_global_id get_global_size get_global_offset get_group_id get_num_groups", defineFixed("uint(uint)")],
    ["get_local_id get_local_size get_enqueued_local_size", defineFixed("uint(uint)")],

    ["barrier mem_fence read_mem_fence write_mem_fence", defineFixed("void(uint)")],
    ["work_group_barrier", defineFixed("void(uint)", "void(uint, uint)")],
    ["atomic_work_item_fence", defineFixed("void(uint, uint, uint)")],

    [addLegacyAtomicPrefixes("add sub min max and or xor"), defineScalar(atomicIntegers, "T(volatile *T, T)")],
    [addLegacyAtomicPrefixes("inc dec"), defineScalar(atomicIntegers, "T(volatile *T)")],
    [addLegacyAtomicPrefixes("xchg"), defineScalar(`${atomicIntegers} float`, "T(volatile *T, T)")],
    [addLegacyAtomicPrefixes("cmpxchg"), defineScalar(atomicIntegers, "T(volatile *T, T, T)")],

    ["atomic_init", defineScalar(atomicNumbers, "void(volatile *A, T)")],
    ...createC11AtomicRows("atomic_store", atomicNumbers, "void(volatile *A, T)"),
    ...createC11AtomicRows("atomic_load", atomicNumbers, "T(volatile *A)"),
    ...createC11AtomicRows("atomic_exchange", atomicNumbers, "T(volatile *A, T)"),
    ...createC11AtomicRows(exchanges, atomicNumbers, "bool(volatile *A, *T, T)", "uint, uint"),
    ...createC11AtomicRows(addFetchPrefixes("add sub min max"), atomicNumbers, "T(volatile *A, T)"),
    ...createC11AtomicRows(addFetchPrefixes("and or xor"), atomicIntegers, "T(volatile *A, T)"),
    ...createC11AtomicRows("atomic_flag_test_and_set", "int", "bool(volatile *A)"),
    ...createC11AtomicRows("atomic_flag_clear", "int", "void(volatile *A)"),

    ["work_group_all work_group_any", defineFixed("int(int)")],
    [
      "work_group_broadcast",
      defineScalar(collectiveNumbers, "T(T, uint)", "T(T, uint, uint)", "T(T, uint, uint, uint)"),
    ],
    [
      collectives.replace(/\w+/g, "work_group_$&_add work_group_$&_min work_group_$&_max"),
      defineScalar(collectiveNumbers, "T(T)"),
    ],

    ["async_work_group_copy", gentype(numbers, ...createCopyForms("uint"))],
    ["async_work_group_strided_copy", gentype(numbers, ...createCopyForms("uint, uint"))],
    ["wait_group_events", defineFixed("void(int, *event_t)")],
    ["prefetch", gentype(numbers, "void(global const *T, uint)")],

    // The checker copies the argument's pointee type to the result of the first three, and handles the variadic
    // arguments of `printf`.
    ["to_global", defineFixed("global *void(const volatile *void)")],
    ["to_local", defineFixed("local *void(const volatile *void)")],
    ["to_private", defineFixed("private *void(const volatile *void)")],
    ["get_fence", defineFixed("uint(const volatile *void)")],
    ["printf", defineFixed("int(constant const *char)")],
  ];
}
