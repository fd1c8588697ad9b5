import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintGutter, openLintPanel } from "@codemirror/lint";
import type { LSPClient } from "@codemirror/lsp-client";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { opencl } from "./opencl.ts";

const replaceEvent = "replace";

/** Shows one file at a time, and keeps the cursor and undo history of each other file. */
export class Editor {
  readonly #view: EditorView;
  readonly #client: LSPClient;
  readonly #onEdit: (source: string) => void;
  readonly #states = new Map<string, EditorState>();
  #file: string | undefined;

  constructor(parent: HTMLElement, client: LSPClient, onEdit: (source: string) => void) {
    this.#view = new EditorView({ parent });
    this.#client = client;
    this.#onEdit = onEdit;
  }

  get source(): string {
    return this.#view.state.doc.toString();
  }

  open(file: string, source: string): void {
    if (this.#file) this.#states.set(this.#file, this.#view.state);
    this.#file = file;
    this.#view.setState(this.#states.get(file) ?? this.#createState(file, source));
    this.replaceSource(source);
    this.#view.dispatch({ scrollIntoView: true });
  }

  /** The replacement is a separate undo step, and is not reported to `onEdit`. */
  replaceSource(source: string): void {
    if (source === this.source) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert: source };
    this.#view.dispatch({ changes, annotations: [isolateHistory.of("full"), Transaction.userEvent.of(replaceEvent)] });
  }

  /** Clamps `line` and `column`, since the text may have changed since they were computed. */
  reveal({ line, column }: { readonly line: number; readonly column: number }): void {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    this.#view.dispatch({ selection: { anchor: Math.min(from + column - 1, to) }, scrollIntoView: true });
    this.#view.focus();
  }

  showProblems(): void {
    openLintPanel(this.#view);
  }

  #createState(file: string, doc: string): EditorState {
    const extensions = [
      basicSetup,
      opencl,
      indentUnit.of("    "),
      lintGutter(),
      keymap.of([indentWithTab]),
      this.#client.plugin(`file:///${file}`),
      EditorView.contentAttributes.of({ "aria-label": `Source of ${file}` }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.isUserEvent(replaceEvent))) this.#onEdit(this.source);
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
