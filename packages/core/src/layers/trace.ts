import type { Context } from "../api/context.ts";
import { CommandEvent, type EventProfile } from "../api/event.ts";
import { Kernel } from "../api/kernel.ts";
import { Queue } from "../api/queue.ts";
import { describeValue } from "../describe.ts";
import { getErrorMessage } from "../error.ts";
import type { Calls, Layer } from "../layer.ts";
import { getTimestamp, type Slice, TraceLog, type Track, toMicroseconds } from "./trace-log.ts";
import { createCallbackSink, createFileSink } from "./trace-sinks.ts";
import { type AnyCall, wrapCalls } from "./wrap-calls.ts";

/** A file path, or a function that receives JSON text. */
export type TraceDestination = string | ((json: string) => void);

const maximumListedLength = 16;

/** Records every call on one track, and each queue's commands on a track of its own. */
export function createTraceLayer(destination: TraceDestination): Layer {
  const sink = typeof destination === "string" ? createFileSink(destination) : createCallbackSink(destination);
  return {
    intercept(next, context): Partial<Calls> {
      const tracer = new Tracer(context, new TraceLog(context.device.name, sink));
      return wrapCalls(
        next,
        (name, call) =>
          (...args) =>
            tracer.trace(name, call, args),
      );
    },
  };
}

class Tracer {
  readonly #context: Context;
  readonly #log: TraceLog;
  readonly #calls: Track;
  readonly #queues = new WeakMap<Queue, Track>();
  #queueCount = 0;
  /** The number of calls and commands in progress. The log stays open for them after the context is released. */
  #pendingCount = 0;
  #released = false;

  constructor(context: Context, log: TraceLog) {
    this.#context = context;
    this.#log = log;
    this.#calls = log.createTrack("calls");
  }

  trace(name: string, call: AnyCall, args: unknown[]): unknown {
    const slice = createSlice(name, args);
    const start = getTimestamp();
    this.#pendingCount++;
    try {
      const result = call(...args);
      if (name === "release" && args[0] === this.#context) this.#released = true;
      return this.#traceCompletion(result, args[0], slice, start);
    } catch (thrown) {
      slice.args.error = getErrorMessage(thrown);
      throw thrown;
    } finally {
      this.#log.addSlice(this.#calls, slice, start, getTimestamp());
      this.#decrementPending();
    }
  }

  /** Records the end of the command or promise that a call returned as `result`. */
  #traceCompletion(result: unknown, subject: unknown, slice: Slice, start: number): unknown {
    const queue = subject instanceof Queue && !subject.recording ? subject : undefined;
    if (result instanceof CommandEvent && queue && !queue.recording) {
      const end = this.#beginSpan(queue, slice, start);
      const observe = (): void => end(result.error, result.profile);
      // An `onEnd` observer runs in a microtask, which a synchronous loop of commands would delay indefinitely.
      if (result.status === "complete" || result.status === "failed") observe();
      else result.onEnd(observe);
    }
    if (!(result instanceof Promise)) return result;
    const end = this.#beginSpan(queue, slice, start);
    return result.then(
      (value: unknown) => {
        end();
        return value;
      },
      (thrown: unknown) => {
        end(thrown);
        throw thrown;
      },
    );
  }

  #beginSpan(queue: Queue | undefined, slice: Slice, start: number): (error?: unknown, profile?: EventProfile) => void {
    this.#pendingCount++;
    return (error, profile) => {
      const ended = error ? { ...slice, args: { ...slice.args, error: getErrorMessage(error) } } : slice;
      const [from, to] = profile
        ? [toMicroseconds(profile.started), toMicroseconds(profile.ended)]
        : [start, getTimestamp()];
      if (queue) this.#log.addSlice(this.#getTrack(queue), ended, from, to);
      else this.#log.addAsyncSpan(this.#calls, ended, from, to);
      this.#decrementPending();
    };
  }

  #decrementPending(): void {
    if (--this.#pendingCount === 0 && this.#released) this.#log.close();
  }

  #getTrack(queue: Queue): Track {
    return this.#queues.getOrInsertComputed(queue, () =>
      this.#log.createTrack(queue === this.#context.queue ? "default queue" : `queue ${++this.#queueCount}`),
    );
  }
}

/** Records options by name, and other arguments by position. Data and long text are never copied. */
function createSlice(call: string, values: readonly unknown[]): Slice {
  const args: Record<string, unknown> = {};
  for (const [index, value] of values.entries()) {
    const isOptions = typeof value === "object" && value !== null && value.constructor === Object;
    const entries = isOptions ? Object.entries(value) : [[`argument ${index}`, value] as const];
    for (const [key, entry] of entries) if (entry !== undefined) args[key] = summarizeValue(entry);
  }
  const kernel = values.find((value) => value instanceof Kernel);
  return { name: kernel ? `${call} ${kernel.name}` : call, args };
}

function summarizeValue(value: unknown): unknown {
  if (Array.isArray(value) && value.length <= maximumListedLength) return `[${value.map(describeValue).join(", ")}]`;
  if (ArrayBuffer.isView(value)) return `${describeValue(value)} of ${value.byteLength} bytes`;
  return typeof value === "number" || typeof value === "boolean" ? value : describeValue(value);
}
