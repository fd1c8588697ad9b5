import type { Fix, Span } from "@ndrange/compiler";
import {
  type CodeAction,
  CodeActionKind,
  type Connection,
  type Range,
  type ServerCapabilities,
  WorkspaceEdit,
} from "vscode-languageserver";
import type { Analysis } from "../server/analysis.ts";
import type { ClientFeatures } from "../server/client-features.ts";
import { doRangesOverlap } from "../server/locations.ts";
import { createWorkspaceEdit } from "../server/responses.ts";
import type { Workspace } from "../server/workspace.ts";
import { collectDocumentDiagnostics } from "./diagnostics.ts";

/** Its argument is a `WorkspaceEdit`, which the server asks the client to apply. */
const applyFixCommand = "ndrange.applyFix";

export function getCodeActionCapabilities({ codeActions }: ClientFeatures): ServerCapabilities {
  if (codeActions === "literals") return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] } };
  return codeActions === "commands"
    ? { codeActionProvider: true, executeCommandProvider: { commands: [applyFixCommand] } }
    : {};
}

export function registerQuickFixes(connection: Connection, workspace: Workspace, client: ClientFeatures): void {
  connection.onCodeAction(({ textDocument, range, context }) => {
    const analysis = workspace.getAnalysis(textDocument.uri);
    const isRequested = context.only?.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty);
    if (!analysis || isRequested === false || client.codeActions === "none") return null;
    const actions = createQuickFixes(workspace, analysis, range, client);
    if (client.codeActions === "literals") return actions;
    return actions.map(({ title, edit }) => ({ title, command: applyFixCommand, arguments: [edit] }));
  });
  connection.onExecuteCommand(async ({ command, arguments: [edit] = [] }) => {
    if (command === applyFixCommand && WorkspaceEdit.is(edit)) await connection.workspace.applyEdit({ edit });
  });
}

/** Uses the current analysis, not the client's diagnostics, so that edit ranges are never stale. */
function createQuickFixes(
  workspace: Workspace,
  analysis: Analysis,
  range: Range,
  client: ClientFeatures,
): CodeAction[] {
  return collectDocumentDiagnostics(workspace, analysis).flatMap(({ finding: { fix }, diagnostic }) => {
    const location =
      fix && doRangesOverlap(diagnostic.range, range) ? workspace.getLocation(getFixSpan(fix)) : undefined;
    if (!fix || !location) return [];
    return {
      title: formatFixTitle(fix),
      kind: CodeActionKind.QuickFix,
      isPreferred: client.preferredActions || undefined,
      diagnostics: [diagnostic],
      edit: createWorkspaceEdit([location], fix.text, workspace, client),
    };
  });
}

function formatFixTitle({ span, text }: Fix): string {
  if (span.start === span.end) return `Insert '${text.trim()}'`;
  return `Change '${span.file.text.slice(span.start, span.end).trim()}' to '${text.trim()}'`;
}

/**
 * Moves an insertion at the end of a macro's body or last argument to after the invocation, as for the `;` missing from
 * `n = SIZE` or `n = F(1)`.
 */
function getFixSpan({ span, text }: Fix): Span {
  const { file, start, end, expansion } = span;
  const closers = start === end && /^((?:[ \t]*\))*)[ \t]*(?:$|[\r\n]|\/[/*])/.exec(file.text.slice(end, end + 200));
  if (!closers) return span;
  if (expansion) return getFixSpan({ span: { ...expansion.site, start: expansion.site.end }, text });
  const after = end + (closers[1]?.length ?? 0);
  return file.createSpan(after, after);
}
