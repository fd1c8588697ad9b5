/**
 * One context's events in Chrome's trace-event format. The context appears as a process, and each track as a thread.
 */
import { onExit, writeWarning } from "#platform";
import { getErrorMessage } from "../error.ts";
import type { TraceSink } from "./trace-sinks.ts";

export interface Track {
  readonly id: number;
  readonly name: string;
  /** The end of its last slice, in microseconds. */
  end: number;
}

export interface Slice {
  readonly name: string;
  readonly args: Record<string, unknown>;
}

/** Whole microseconds, so that slices that touch never overlap by rounding. */
export const toMicroseconds = (milliseconds: number): number => Math.round(milliseconds * 1000);
export const getTimestamp = (): number => toMicroseconds(performance.now());

let contextCount = 0;

export class TraceLog {
  readonly #id = ++contextCount;
  readonly #name: string;
  readonly #sink: TraceSink;
  readonly #cancelExit = onExit(() => this.flush());
  #events: string[] = [];
  /** The tracks that have a name event in `#events`. Every chunk repeats them, so that it is self-contained. */
  readonly #declaredTracks = new Set<Track>();
  #trackCount = 0;
  #asyncSpanCount = 0;
  #failed = false;

  constructor(deviceName: string, sink: TraceSink) {
    this.#name = `ndrange context ${this.#id}: ${deviceName}`;
    this.#sink = sink;
  }

  createTrack(name: string): Track {
    return { id: ++this.#trackCount, name, end: 0 };
  }

  /** Slices of one track may not overlap, so this one starts no earlier than the last one ended. */
  addSlice(track: Track, slice: Slice, start: number, end: number): void {
    const ts = Math.max(start, track.end);
    track.end = Math.max(ts, end);
    this.#addEvents(track, { ...slice, ph: "X", ts, dur: track.end - ts });
  }

  /** A span that may overlap others. */
  addAsyncSpan(track: Track, slice: Slice, start: number, end: number): void {
    const span = { ...slice, cat: "wait", id2: { local: `0x${(++this.#asyncSpanCount).toString(16)}` } };
    this.#addEvents(track, { ...span, ph: "b", ts: start }, { ...span, ph: "e", ts: end });
  }

  /** A write error stops tracing, but must not fail the call that triggered the flush. */
  flush(): void {
    const events = this.#events;
    this.#events = [];
    this.#declaredTracks.clear();
    if (events.length === 0 || this.#failed) return;
    try {
      this.#sink.write(events);
    } catch (thrown) {
      this.#failed = true;
      writeWarning(`ndrange: tracing has stopped: ${getErrorMessage(thrown)}`);
    }
  }

  close(): void {
    this.#cancelExit();
    this.flush();
  }

  #addEvents(track: Track, ...events: object[]): void {
    const pushEvent = (event: object): number =>
      this.#events.push(JSON.stringify({ ...event, pid: this.#id, tid: track.id }));
    if (this.#declaredTracks.size === 0) pushEvent({ name: "process_name", ph: "M", args: { name: this.#name } });
    if (!this.#declaredTracks.has(track)) pushEvent({ name: "thread_name", ph: "M", args: { name: track.name } });
    this.#declaredTracks.add(track);
    for (const event of events) pushEvent(event);
    if (this.#events.length >= this.#sink.capacity) this.flush();
  }
}
