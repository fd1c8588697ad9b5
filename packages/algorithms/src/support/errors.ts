import { describeValue, type ErrorCode, NDRangeError } from "@ndrange/core";

export function throwCallError(call: string, problem: string, code: ErrorCode = "INVALID_VALUE"): never {
  throw new NDRangeError(code, `${call}: ${problem}`);
}

export function throwInvalidValue(call: string, name: string, value: unknown, expected: string): never {
  throwCallError(call, `${name} is ${describeValue(value)}, but must be ${expected}`);
}

/** Rejects arrays, maps and other instances, whose contents are not their own properties. */
export function checkPlainObject(call: string, name: string, value: unknown): asserts value is object {
  if ((Object.getPrototypeOf(value ?? 0)?.constructor?.name ?? "Object") !== "Object")
    throwInvalidValue(call, name, value, "a plain object");
}

export function checkOptions(call: string, options: unknown, allowed: readonly string[]): void {
  checkPlainObject(call, "options", options);
  for (const name of Object.keys(options)) {
    if (!allowed.includes(name))
      throwCallError(call, `there is no option ${describeValue(name)}; the options are ${allowed.join(", ")}`);
  }
}

export function checkInteger(call: string, name: string, value: unknown, minimum: number): asserts value is number {
  if (!Number.isSafeInteger(value) || (value as number) < minimum)
    throwInvalidValue(call, name, value, `an integer of at least ${minimum}`);
}

export function checkBooleans(call: string, values: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(values))
    if (typeof value !== "boolean") throwInvalidValue(call, name, value, "a boolean");
}

export function checkFinite(call: string, values: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(values))
    if (!Number.isFinite(value)) throwInvalidValue(call, name, value, "a finite number");
}
