/** State that persists across page reloads, and that all tabs share. */
import { type FileEdits, migrateStoredLaunch, type StoredLaunch } from "@ndrange/launch/controller";

/** The user's changes to one example. Empty for an unmodified example. */
export interface Changes {
  readonly source?: string;
  readonly kernel?: string;
  readonly options?: string;
  readonly arguments?: FileEdits;
}

export interface StoredFile extends Changes {
  /** The changes that the last Reset removed. */
  readonly beforeReset?: Changes;
}

export interface Settings {
  readonly example?: string;
  readonly device?: string;
  readonly target?: string;
}

/** The first format: one entry for all of an example's changes. */
interface FirstFormatFile extends Pick<Changes, "source" | "kernel"> {
  readonly jobs?: Readonly<Record<string, StoredLaunch>>;
}

const prefix = "ndrange-playground/";
const fileFields = ["source", "kernel", "options", "arguments", "beforeReset"] as const;

/** Each field of a file has its own `localStorage` key and no cache, so a tab overwrites only what it changes. */
export class Storage {
  readonly #onWriteError: () => void;
  /** The entries that could not be written. */
  readonly #unsaved = new Map<string, unknown>();

  /** Calls `onWriteError` if storage is denied or over quota. Entries then persist only in memory. */
  constructor(onWriteError: () => void) {
    this.#onWriteError = onWriteError;
  }

  getSettings(): Settings {
    return Object(this.#read("settings/page"));
  }

  updateSettings(change: Settings): void {
    this.#write("settings/page", { ...this.getSettings(), ...change });
  }

  getFile(file: string): StoredFile {
    this.#migrateFile(file);
    return Object.fromEntries(fileFields.map((field) => [field, this.#read(`files/${file}/${field}`)]));
  }

  /** Removes the fields that are undefined in `change`. Returns false if a write failed. */
  updateFile(file: string, change: StoredFile): boolean {
    return Object.entries(change)
      .map(([field, value]) => this.#write(`files/${file}/${field}`, value))
      .every(Boolean);
  }

  #migrateFile(file: string): void {
    const key = `edits/${file}`;
    const stored = this.#read(key);
    if (stored === undefined) return;
    const { source, kernel, jobs }: FirstFormatFile = Object(stored);
    const entries = Object.entries(jobs ?? {}).map(([name, job]) => [name, migrateStoredLaunch(job)]);
    const migrated = { source, kernel, arguments: jobs && Object.fromEntries(entries) };
    // A tab that still runs the earlier page may write its entry again, which must not replace newer changes.
    const missing = Object.entries(migrated).filter(([field]) => this.#read(`files/${file}/${field}`) === undefined);
    if (this.updateFile(file, Object.fromEntries(missing))) this.#write(key, undefined);
    else this.#unsaved.set(key, undefined);
  }

  #read(key: string): unknown {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(localStorage.getItem(prefix + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  #write(key: string, value: unknown): boolean {
    try {
      if (value === undefined) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, JSON.stringify(value));
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, value);
      this.#onWriteError();
      return false;
    }
  }
}
