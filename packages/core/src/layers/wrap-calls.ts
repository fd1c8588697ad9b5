import type { Calls } from "../layer.ts";

export type AnyCall = (...args: unknown[]) => unknown;

/** Replaces each call of `next` with the function that `wrap` returns for it. */
export function wrapCalls(next: Calls, wrap: (name: keyof Calls, call: AnyCall) => AnyCall): Calls {
  const calls = Object.entries(next) as [keyof Calls, AnyCall][];
  return Object.fromEntries(calls.map(([name, call]) => [name, wrap(name, call)])) as unknown as Calls;
}
