/** Converts LSP diagnostics to CodeMirror diagnostics with quick fixes, which the default extension lacks. */
import { type Action, type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type LSPClient, type LSPClientExtension, LSPPlugin } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import debounce from "debounce";
import type * as lsp from "vscode-languageserver";

export interface Problems {
  readonly errors: number;
  readonly warnings: number;
}

const severities = { 1: "error", 2: "warning", 3: "info", 4: "hint" } as const;
/** In milliseconds. The default extension waits 500 ms, which suits slower servers. */
const syncDelay = 100;

export function createDiagnosticsExtension(onProblems: (problems: Problems) => void): LSPClientExtension {
  const scheduleSync = debounce((view: EditorView) => LSPPlugin.get(view)?.client.sync(), syncDelay);
  return {
    notificationHandlers: {
      "textDocument/publishDiagnostics"(client, params) {
        void showDiagnostics(client, params, onProblems);
        return true;
      },
    },
    clientCapabilities: {
      textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } } },
    },
    editorExtension: EditorView.updateListener.of(({ docChanged, view }) => docChanged && scheduleSync(view)),
  };
}

async function showDiagnostics(
  client: LSPClient,
  { uri, version, diagnostics }: lsp.PublishDiagnosticsParams,
  onProblems: (problems: Problems) => void,
): Promise<void> {
  const file = client.workspace.getFile(uri);
  if (!file || file.version !== version) return;
  const { doc } = file;
  const fixes = diagnostics.length > 0 ? await requestQuickFixes(client, uri, doc) : [];
  const view = client.workspace.getFile(uri)?.getView();
  const plugin = view && LSPPlugin.get(view);
  // The document changed during the request. New diagnostics will follow.
  if (!plugin || !view.state.doc.eq(doc)) return;

  const toOffsetRange = ({ start, end }: lsp.Range): { from: number; to: number } => ({
    from: plugin.fromPosition(start, doc),
    to: plugin.fromPosition(end, doc),
  });
  const toEditorAction = ({ title, edit }: lsp.CodeAction): Action => {
    const changes = edit?.changes?.[uri]?.map(({ range, newText }) => ({ ...toOffsetRange(range), insert: newText }));
    return {
      name: title,
      apply(view) {
        if (view.state.doc.eq(doc)) view.dispatch({ changes, userEvent: "input.fix" });
        view.focus();
      },
    };
  };
  const editorDiagnostics = diagnostics.map((diagnostic): Diagnostic => {
    const matchingFixes = fixes.filter((fix) => JSON.stringify(fix.diagnostics?.[0]) === JSON.stringify(diagnostic));
    const message = typeof diagnostic.message === "string" ? diagnostic.message : diagnostic.message.value;
    return {
      ...toOffsetRange(diagnostic.range),
      severity: severities[diagnostic.severity ?? 1],
      message,
      actions: matchingFixes.map(toEditorAction),
    };
  });
  view.dispatch(setDiagnostics(view.state, editorDiagnostics));
  const countBySeverity = (expectedSeverity: string): number =>
    editorDiagnostics.filter(({ severity }) => severity === expectedSeverity).length;
  onProblems({ errors: countBySeverity("error"), warnings: countBySeverity("warning") });
}

function requestQuickFixes(client: LSPClient, uri: string, doc: Text): Promise<lsp.CodeAction[]> {
  const range = { start: { line: 0, character: 0 }, end: { line: doc.lines, character: 0 } };
  return client
    .request<lsp.CodeActionParams, lsp.CodeAction[] | null>("textDocument/codeAction", {
      textDocument: { uri },
      range,
      context: { diagnostics: [] },
    })
    .then(
      (fixes) => fixes ?? [],
      // If the request fails, show the diagnostics without fixes.
      () => [],
    );
}
