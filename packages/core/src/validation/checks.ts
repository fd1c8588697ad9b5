/** Checks that many calls share. Messages are built only on failure, since this is on the hot path of a launch. */
import type { Context } from "../api/context.ts";
import { Resource, type ResourceKind } from "../api/resource.ts";
import { isHostData } from "../bytes.ts";
import { describeValue, prependArticle } from "../describe.ts";
import { type ErrorCode, NDRangeError } from "../error.ts";

const invalidObjectCodes: Readonly<Record<ResourceKind, ErrorCode>> = {
  context: "INVALID_CONTEXT",
  program: "INVALID_PROGRAM",
  kernel: "INVALID_KERNEL",
  buffer: "INVALID_MEM_OBJECT",
  image: "INVALID_MEM_OBJECT",
  sampler: "INVALID_SAMPLER",
  queue: "INVALID_COMMAND_QUEUE",
  event: "INVALID_EVENT_WAIT_LIST",
};

export function throwCallError(code: ErrorCode, call: string, problem: string): never {
  throw new NDRangeError(code, `${call}: ${problem}`);
}

export function throwInvalidValue(
  code: ErrorCode,
  call: string,
  name: string,
  value: unknown,
  expected: string,
): never {
  throwCallError(code, call, `${name} is ${describeValue(value)}, but must be ${expected}`);
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

export function checkLive(call: string, context: Context): void {
  if (context.released) throwCallError("INVALID_CONTEXT", call, "the context has been released");
}

export function isUsable(value: unknown, kind: ResourceKind, context: Context): boolean {
  return value instanceof Resource && value.kind === kind && value.context === context && !value.released;
}

export function checkObject(call: string, name: string, value: unknown, kind: ResourceKind, context: Context): void {
  checkLive(call, context);
  if (isUsable(value, kind, context)) return;
  const code = invalidObjectCodes[kind];
  if (!(value instanceof Resource) || value.kind !== kind)
    throwInvalidValue(code, call, name, value, prependArticle(kind));
  if (value.context !== context) throwCallError("INVALID_CONTEXT", call, `${name} belongs to another context`);
  throwCallError(code, call, `${name} has been released`);
}

export function checkIsObject(call: string, name: string, value: unknown): asserts value is object {
  if (typeof value !== "object" || value === null || Array.isArray(value) || isHostData(value)) {
    throwInvalidValue("INVALID_VALUE", call, name, value, "an object");
  }
}

/**
 * Rejects unknown options, since a misspelled offset would silently move the wrong bytes. A call that allows `waitFor`
 * also allows `signal`.
 */
export function checkOptions(call: string, options: unknown, allowed: readonly string[]): void {
  checkIsObject(call, "options", options);
  for (const name of Object.keys(options)) {
    if (allowed.includes(name)) continue;
    const all = allowed.includes("waitFor") ? [...allowed, "signal"] : allowed;
    if (!all.includes(name)) {
      throwCallError(
        "INVALID_VALUE",
        call,
        `there is no option ${describeValue(name)}; the options are ${all.join(", ")}`,
      );
    }
    const { signal } = options as { signal?: unknown };
    if (!isSignal(signal)) throwInvalidValue("INVALID_VALUE", call, "signal", signal, "an AbortSignal");
  }
}

export function isSignal(value: unknown): boolean {
  return value === undefined || value instanceof AbortSignal;
}

export function checkHostData(call: string, name: string, value: unknown): void {
  if (isHostData(value)) return;
  throwInvalidValue("INVALID_VALUE", call, name, value, "a typed array, a DataView or an ArrayBuffer");
}

export function checkWaitList(call: string, waitFor: unknown, context: Context): void {
  if (waitFor === undefined) return;
  if (!Array.isArray(waitFor))
    throwInvalidValue("INVALID_EVENT_WAIT_LIST", call, "waitFor", waitFor, "an array of events");
  const index = waitFor.findIndex((event) => !isUsable(event, "event", context));
  if (index >= 0) checkObject(call, `waitFor[${index}]`, waitFor[index], "event", context);
}

export function isCallback(value: unknown): boolean {
  return value === undefined || typeof value === "function";
}
