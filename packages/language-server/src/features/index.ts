import type { Connection, Hover, MarkupKind } from "vscode-languageserver";
import { getSymbolHover } from "../navigation/index.ts";
import type { Analysis } from "../server/analysis.ts";
import type { ClientFeatures } from "../server/client-features.ts";
import type { Host } from "../server/host.ts";
import { doRangesOverlap, toLspRange } from "../server/locations.ts";
import { createMarkup } from "../server/responses.ts";
import type { Workspace } from "../server/workspace.ts";
import { createCodeLenses } from "./lenses.ts";
import { createMemoryHover, createSizeHints } from "./local-memory.ts";
import { registerQuickFixes } from "./quick-fixes.ts";
import { VectorizationHover } from "./vectorization.ts";

export function registerFeatures(
  connection: Connection,
  workspace: Workspace,
  host: Host,
  client: ClientFeatures,
): void {
  function respondWithAnalysis<T>({ uri }: { readonly uri: string }, respond: (analysis: Analysis) => T): T | null {
    const analysis = workspace.getAnalysis(uri);
    return analysis ? respond(analysis) : null;
  }
  registerQuickFixes(connection, workspace, client);
  connection.onCodeLens(({ textDocument }) =>
    respondWithAnalysis(textDocument, (each) => createCodeLenses(each, client.runsKernels)),
  );
  connection.languages.inlayHint.on(({ textDocument, range }) =>
    respondWithAnalysis(textDocument, (analysis) =>
      createSizeHints(analysis).filter(({ position }) => doRangesOverlap(range, { start: position, end: position })),
    ),
  );
  const vectorizationHover = new VectorizationHover(host);
  connection.onHover(
    ({ textDocument, position }) =>
      respondWithAnalysis(textDocument, (analysis) =>
        createHover(analysis, workspace.getOffset(analysis, position), vectorizationHover, client.hoverFormat),
      ) ?? Promise.resolve(null),
  );
}

async function createHover(
  analysis: Analysis,
  offset: number,
  vectorizationHover: VectorizationHover,
  format: MarkupKind,
): Promise<Hover | null> {
  const memory = createMemoryHover(analysis, offset);
  const symbolHover = getSymbolHover(analysis, offset);
  const vectorization = await vectorizationHover.getHoverAt(analysis, offset);
  const primary = memory ?? vectorization;
  const range = primary ? toLspRange(primary.span) : symbolHover?.range;
  if (!range) return null;
  const value = [memory?.markdown, symbolHover?.contents.value, vectorization?.markdown]
    .filter(Boolean)
    .join("\n\n---\n\n");
  return { contents: createMarkup(value, format), range };
}
