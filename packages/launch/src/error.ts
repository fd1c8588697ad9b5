import { type FileLocation, formatJsonPath, type JsonPath } from "./json/error.ts";

export interface LaunchErrorOptions extends ErrorOptions {
  readonly path?: JsonPath;
  readonly location?: FileLocation;
  readonly code?: string;
}

/** An invalid launch. If the launch came from a file, the message starts with the location. */
export class LaunchError extends Error {
  override readonly name = "LaunchError";
  /** `INVALID_FILE` if the error has a location; otherwise `USAGE` or the runtime's error code. */
  readonly code: string;
  /** The message without the location. */
  readonly reason: string;
  /** JSON path of the invalid value, such as `["args", "x", "length"]`. */
  readonly path: JsonPath;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;

  constructor(reason: string, { path = [], location, code = "USAGE", ...options }: LaunchErrorOptions = {}) {
    super(location ? `${location.file}:${location.line}:${location.column}: ${reason}` : reason, options);
    this.code = location ? "INVALID_FILE" : code;
    this.reason = reason;
    this.path = path;
    this.file = location?.file;
    this.line = location?.line;
    this.column = location?.column;
  }
}

export function throwLaunchError(path: JsonPath, problem: string): never {
  throw new LaunchError(`${formatJsonPath(path)}: ${problem}`, { path });
}

/** Invalid contents of a data file. The caller adds the file name. */
export class DataError extends Error {}

/** Returns the message of `error` without the name of the runtime function, which the user of a tool did not call. */
export function formatErrorMessage(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/^(?:createContext|buildProgram): /, "");
}
