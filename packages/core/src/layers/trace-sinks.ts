/** Destinations for trace events, which are already JSON text. */
import { openAppendableFile } from "#platform";
import { getErrorMessage, NDRangeError } from "../error.ts";

export interface AppendableFile {
  /** In bytes, without the trailer. */
  readonly length: number;
  /** Appends `text`, then a `trailer` that the next write replaces. */
  write(text: string, trailer: string): void;
}

export interface TraceSink {
  /** The maximum number of events to buffer before a write. */
  readonly capacity: number;
  write(events: readonly string[]): void;
}

const header = '{"traceEvents":[\n';
const separator = ",\n";
const footer = "\n]}\n";

/** Each chunk is a complete trace. */
export function createCallbackSink(onTrace: (json: string) => void): TraceSink {
  return { capacity: 50_000, write: (events) => onTrace(header + events.join(separator) + footer) };
}

/** The file is a complete trace after every write, even if the process is then killed. Contexts may share it. */
export function createFileSink(path: string): TraceSink {
  const file = openTrace(path);
  return {
    capacity: 1000,
    write: (events) => file.write((file.length > header.length ? separator : "") + events.join(separator), footer),
  };
}

function openTrace(path: string): AppendableFile {
  try {
    const file = openAppendableFile(path);
    if (file.length === 0) file.write(header, footer);
    return file;
  } catch (cause) {
    const message = `createContext: cannot write the trace to ${path}: ${getErrorMessage(cause)}`;
    throw new NDRangeError("INVALID_VALUE", message, { cause });
  }
}
