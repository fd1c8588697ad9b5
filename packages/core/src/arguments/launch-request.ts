/** Expands the shorthands of a launch, so that layers and validation see only the full form. */
import type { Kernel } from "../api/kernel.ts";
import type { LaunchOptions, LaunchRequest } from "../api/queue.ts";
import { Resource } from "../api/resource.ts";
import { describeValue } from "../describe.ts";
import { formatArgumentName, formatLaunchCall } from "../validation/arguments.ts";
import { throwCallError } from "../validation/checks.ts";
import { type KernelArgument, TypedBuffer } from "./kinds.ts";

/** Returns `request` itself if it has no shorthand. Malformed values pass through, for validation to report. */
export function expandLaunchRequest(kernel: Kernel, request: LaunchRequest<unknown>): LaunchOptions {
  if (kernel?.kind !== "kernel" || typeof request !== "object" || request === null) return request as LaunchOptions;
  const { global, local, offset } = request;
  const args = expandArguments(kernel, request.args);
  if (args === request.args && typeof global !== "number" && typeof local !== "number" && typeof offset !== "number")
    return request as LaunchOptions;
  return { ...request, global: toAxes(global), local: toAxes(local), offset: toAxes(offset), args } as LaunchOptions;
}

function toAxes(sizes: unknown): unknown {
  return typeof sizes === "number" ? [sizes] : sizes;
}

function expandArguments(kernel: Kernel, args: unknown): unknown {
  const list = isPlainObject(args) ? orderNamedArguments(kernel, args) : args;
  if (!Array.isArray(list) || !list.some(isTypedBuffer)) return list;
  return list.map((argument, index) => unwrapTypedBuffer(kernel, index, argument));
}

function isPlainObject(value: unknown): value is Readonly<Record<string, unknown>> {
  if (Array.isArray(value) || value instanceof Resource || isTypedBuffer(value)) return false;
  return Object.prototype.toString.call(value) === "[object Object]";
}

function isTypedBuffer(value: unknown): value is TypedBuffer {
  return value instanceof TypedBuffer;
}

function orderNamedArguments(kernel: Kernel, args: Readonly<Record<string, unknown>>): unknown[] {
  const names = kernel.parameters.map(({ name }) => name);
  const unknownName = Object.keys(args).find((name) => !names.includes(name));
  const missingName = names.find((name) => !Object.hasOwn(args, name));
  if (unknownName === undefined && missingName === undefined) return names.map((name) => args[name]);
  const problem =
    unknownName === undefined
      ? `args lacks ${describeValue(missingName)}`
      : `there is no parameter ${describeValue(unknownName)}`;
  throwCallError("INVALID_KERNEL_ARGS", formatLaunchCall(kernel), `${problem}; the kernel takes (${names.join(", ")})`);
}

/** Replaces a `TypedBuffer` by its storage, after checking it against the parameter at `index`. */
export function unwrapTypedBuffer(kernel: Kernel, index: number, argument: KernelArgument): KernelArgument {
  const parameter = kernel.parameters[index];
  if (!isTypedBuffer(argument) || !parameter) return argument;
  if (argument.released)
    throwCallError(
      "INVALID_MEM_OBJECT",
      formatLaunchCall(kernel),
      `${formatArgumentName(kernel, index)} has been released`,
    );
  const pointee = parameter.kind === "pointer" && parameter.space !== "local" ? parameter.pointee : undefined;
  if (pointee && (!("scalar" in pointee) || pointee.scalar === argument.scalarName)) return argument.buffer;
  const problem = `${formatArgumentName(kernel, index)} can't take an array of ${argument.scalarName}`;
  const advice = pointee ? "; to reinterpret its bytes, pass its buffer" : "";
  throwCallError("INVALID_ARG_VALUE", formatLaunchCall(kernel), problem + advice);
}
