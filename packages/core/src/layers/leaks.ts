import { onExit, writeWarning } from "#platform";
import { Resource, type ResourceKind } from "../api/resource.ts";
import type { Calls, Layer } from "../layer.ts";
import { type AnyCall, wrapCalls } from "./wrap-calls.ts";

/** The objects of one kind, created at one call site, that were never released. */
export interface Leak {
  readonly kind: ResourceKind;
  readonly count: number;
  /** One frame on each line, innermost first. */
  readonly stack: string;
}

export type LeakReporter = (leaks: readonly Leak[]) => void;

/** A captured stack trace. The engine formats it only when `stack` is read. */
export interface CallSite {
  stack?: string;
}

type LeakCounter = { -readonly [Key in keyof Leak]: Leak[Key] };

/** Counts objects by call site and holds no strong reference, so its size is bounded by the number of call sites. */
class LeakRegistry {
  readonly #counters = new Map<string, LeakCounter>();
  readonly #live = new WeakMap<Resource, LeakCounter>();
  readonly #report: LeakReporter;
  readonly #cancelExit = onExit(() => this.close());

  constructor(report: LeakReporter) {
    this.#report = report;
  }

  add(resource: Resource, callSite: CallSite): void {
    if (this.#live.has(resource)) return;
    const { kind } = resource;
    const stack = (callSite.stack ?? "").replace(/^Error:?\n/, "");
    const counter = this.#counters.getOrInsertComputed(kind + stack, () => ({ kind, count: 0, stack }));
    counter.count++;
    this.#live.set(resource, counter);
  }

  remove(resource: Resource): void {
    const counter = this.#live.get(resource);
    if (counter) counter.count--;
    this.#live.delete(resource);
  }

  close(): void {
    this.#cancelExit();
    const leaks = [...this.#counters.values()].filter(({ count }) => count > 0).map((counter) => ({ ...counter }));
    if (leaks.length > 0) this.#report(leaks);
  }
}

/** Reports the objects that were never released, when the context is released or the process exits. */
export function createLeakLayer(contextCallSite: CallSite, report: LeakReporter = printLeaks): Layer {
  return {
    intercept(next, context): Partial<Calls> {
      const registry = new LeakRegistry(report);
      registry.add(context, contextCallSite);
      return {
        ...wrapCalls(next, (_name, call) => trackResults(call, registry)),
        release(resource): void {
          next.release(resource);
          registry.remove(resource);
          // Deferred, so that a reporter that throws can't leave the context half released.
          if (resource === context) queueMicrotask(() => registry.close());
        },
      };
    },
  };
}

function trackResults(call: AnyCall, registry: LeakRegistry): AnyCall {
  return function callAndTrack(...args) {
    const result = call(...args);
    if (!(result instanceof Promise || needsRelease(result))) return result;
    const callSite: CallSite = {};
    Error.captureStackTrace(callSite, callAndTrack);
    const trackResource = (value: unknown): unknown => {
      if (needsRelease(value)) registry.add(value, callSite);
      return value;
    };
    return result instanceof Promise ? result.then(trackResource) : trackResource(result);
  };
}

/** Events are exempt: every command returns one, and callers normally discard it. */
function needsRelease(value: unknown): value is Resource {
  return value instanceof Resource && value.kind !== "event";
}

function printLeaks(leaks: readonly Leak[]): void {
  for (const { kind, count, stack } of leaks) {
    writeWarning(`ndrange: ${count} ${kind}${count === 1 ? " was" : "s were"} never released. Created\n${stack}`);
  }
}
