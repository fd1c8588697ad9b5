import type { RunSummary } from "@ndrange/launch/controller";
import type { DebugRequest } from "@ndrange/views";
import { CodeAction, CodeActionKind, type Diagnostic, type Disposable, languages } from "vscode";

/** Offers to debug the diagnostics that are findings of the displayed runs. */
export function provideFindingActions(getRuns: () => readonly RunSummary[]): Disposable {
  const createActions = ({ code, range }: Diagnostic): CodeAction[] =>
    getRuns().flatMap(({ findings }, run) => {
      const { line, character } = range.start;
      const finding = findings.find(
        ({ kind, location }) => kind === code && location.line === line + 1 && location.column === character + 1,
      );
      if (!finding) return [];
      const action = new CodeAction("Debug this work-item", CodeActionKind.QuickFix);
      const request: DebugRequest = { run, finding };
      action.command = { title: action.title, command: "ndrange.debugResult", arguments: [request] };
      return [action];
    });
  return languages.registerCodeActionsProvider("opencl", {
    provideCodeActions: (_document, _range, { diagnostics }) => diagnostics.flatMap(createActions),
  });
}
