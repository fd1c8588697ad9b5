import { basename, dirname } from "node:path";
import { type Disposable, RelativePattern, workspace } from "vscode";
import { getDocumentPath } from "./documents.ts";

/** Calls `onChange` when one of a run's input files changes after this object is created, in an editor or on disk. */
export class InputWatcher {
  readonly inputPaths: Set<string> = new Set();
  /** Includes other documents, because a run reports its inputs only after it has read them. */
  private readonly changedPaths = new Set<string>();
  private readonly onChange: () => void;
  private readonly disposables: Disposable[];

  constructor(onChange: () => void) {
    this.onChange = onChange;
    this.disposables = [
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const isEditable = document.uri.scheme === "file" || document.isUntitled;
        if (isEditable && contentChanges.length > 0) this.recordChange(getDocumentPath(document));
      }),
    ];
  }

  addInputs(paths: Iterable<string>): void {
    for (const path of paths) {
      if (this.inputPaths.has(path)) continue;
      this.inputPaths.add(path);
      this.watchDisk(path);
      if (this.changedPaths.has(path)) this.onChange();
    }
  }

  dispose(): void {
    for (const disposable of this.disposables.splice(0)) disposable.dispose();
  }

  private watchDisk(path: string): void {
    const namePattern = basename(path).replace(/[*?[\]{}]/g, "?");
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(dirname(path), namePattern));
    // A run reads an open document's text, which saving does not change.
    const isOpen = (): boolean => workspace.textDocuments.some(({ uri }) => uri.fsPath === path);
    for (const subscribe of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete])
      subscribe(({ fsPath }) => fsPath === path && !isOpen() && this.recordChange(path));
    this.disposables.push(watcher);
  }

  private recordChange(path: string): void {
    this.changedPaths.add(path);
    if (this.inputPaths.has(path)) this.onChange();
  }
}
