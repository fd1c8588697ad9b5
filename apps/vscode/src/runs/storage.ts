/** What the workspace state holds for runs: edited arguments, and each kernel's chosen launch file. */
import { type EditStorage, type FileEdits, migrateStoredLaunch, type StoredLaunch } from "@ndrange/launch/controller";
import type { Memento } from "vscode";

export class RunStorage implements EditStorage {
  private readonly state: Memento;

  constructor(state: Memento) {
    this.state = state;
  }

  readEdits(path: string): FileEdits {
    const migrated = this.findFirstFormatKeys(path).map(([key, kernel]) => {
      const { edits, basis } = this.state.get(key) as { edits: StoredLaunch; basis?: string };
      return [kernel, migrateStoredLaunch(edits, basis)];
    });
    return { ...Object.fromEntries(migrated), ...this.state.get<FileEdits>(`arguments:${path}`) };
  }

  /** `edits` derives from `readEdits`, so it supersedes the entries in the first format. */
  writeEdits(path: string, edits: FileEdits): void {
    void this.state.update(`arguments:${path}`, Object.keys(edits).length > 0 ? edits : undefined);
    for (const [key] of this.findFirstFormatKeys(path)) void this.state.update(key, undefined);
  }

  getLaunchFile(path: string, kernel: string): string | undefined {
    return this.state.get(`launch-file:${path}#${kernel}`);
  }

  setLaunchFile(path: string, kernel: string, launchFile: string): void {
    void this.state.update(`launch-file:${path}#${kernel}`, launchFile);
  }

  /** The first format has one key for each kernel: `edits:PATH#KERNEL`. */
  private findFirstFormatKeys(path: string): [key: string, kernel: string][] {
    return this.state.keys().flatMap((key) => {
      const [, keyPath, kernel = ""] = /^edits:(.*)#([^#]*)$/s.exec(key) ?? [];
      return keyPath === path ? [[key, kernel]] : [];
    });
  }
}
