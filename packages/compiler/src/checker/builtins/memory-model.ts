/** Rejects the memory orders and scopes that the device does not support. */
import { at } from "../../arrays.ts";
import type { CallSite } from "../calls.ts";
import { evaluateInteger } from "../constants.ts";
import type { Context } from "../context.ts";
import type { Expression } from "../typed-tree.ts";

const [relaxed, sequential] = [0n, 5n];
const [deviceScope, allDevicesScope] = [2n, 3n];
const localFence = 1n;

const acquireRelease = "__opencl_c_atomic_order_acq_rel";
const sequentialConsistency = "__opencl_c_atomic_order_seq_cst";

/** For a C11 atomic function, how many of its arguments come before its orders and scope. */
export function getAtomicOperandCount(name: string): number | undefined {
  if (/^atomic_(load|flag_)/.test(name)) return 1;
  if (/^atomic_(store|exchange|fetch_)/.test(name)) return 2;
  return name.startsWith("atomic_compare_exchange") ? 3 : undefined;
}

export function checkMemoryModel(context: Context, { name, values }: CallSite): void {
  if (context.isLibrary) return;
  const { text, span } = name;
  const operandCount = getAtomicOperandCount(text);
  if (operandCount !== undefined) {
    const orders = values.slice(operandCount, operandCount + (operandCount === 3 ? 2 : 1));
    if (orders.length === 0) {
      const subject = `'${text}', unlike '${text}_explicit' with memory_order_relaxed,`;
      context.requireFeature(span, subject, sequentialConsistency);
    }
    for (const order of orders) checkOrder(context, order);
    checkScope(context, values[operandCount + orders.length]);
  } else if (text === "atomic_work_item_fence") {
    const order = evaluateInteger(at(values, 1));
    if (order === sequential) checkOrder(context, at(values, 1));
    else if (order !== relaxed) checkFence(context, at(values, 0), values[2]);
  } else if (text.endsWith("_group_barrier")) {
    checkFence(context, at(values, 0), values[1]);
  }
}

function checkOrder(context: Context, order: Expression): void {
  const value = evaluateInteger(order);
  if (value === relaxed) return;
  const subject = value === undefined ? "a memory order that is not a constant" : "this memory order";
  const isStrongest = value === undefined || value === sequential;
  context.requireFeature(order.span, subject, isStrongest ? sequentialConsistency : acquireRelease);
}

function checkScope(context: Context, scope: Expression | undefined): void {
  const value = scope && evaluateInteger(scope);
  if (!scope || (value !== deviceScope && value !== allDevicesScope)) return;
  const feature = value === deviceScope ? "__opencl_c_atomic_scope_device" : "__opencl_c_atomic_scope_all_devices";
  context.requireFeature(scope.span, "this memory scope", feature);
}

/** Every device supports work-group fences, and local memory is not visible to other groups. */
function checkFence(context: Context, flags: Expression, scope: Expression | undefined): void {
  if (!scope || evaluateInteger(flags) === localFence) return;
  const value = evaluateInteger(scope) ?? deviceScope;
  if (value !== deviceScope && value !== allDevicesScope) return;
  context.requireFeature(scope.span, "a fence that may reach beyond the work-group", acquireRelease);
}
