import type { Connection, Diagnostic } from "vscode-languageserver";
import {
  collectDocumentDiagnostics,
  createCrashDiagnostic,
  createFileErrorDiagnostic,
  createInactiveHint,
  createInvalidProjectDiagnostic,
  getInactiveRanges,
} from "../features/diagnostics.ts";
import { createSizeHints } from "../features/local-memory.ts";
import { type AnalyzedParams, analyzedNotification } from "../protocol.ts";
import type { Analysis } from "./analysis.ts";
import type { ClientFeatures } from "./client-features.ts";
import type { ConfigFileError, Host } from "./host.ts";
import { toLspRange } from "./locations.ts";
import type { OpenDocument, Workspace } from "./workspace.ts";

/** The state last published for one file. */
interface PublishedDiagnostics {
  analysis?: Analysis;
  diagnostics?: string;
  memorySnapshot?: string;
}

/** Publishes diagnostics to the client, skipping unchanged ones. */
export class Publisher {
  readonly #connection: Connection;
  readonly #workspace: Workspace;
  readonly #host: Host;
  readonly #client: ClientFeatures;
  readonly #published = new Map<string, PublishedDiagnostics>();

  constructor(connection: Connection, workspace: Workspace, host: Host, client: ClientFeatures) {
    this.#connection = connection;
    this.#workspace = workspace;
    this.#host = host;
    this.#client = client;
  }

  /** An exception is published as the document's only diagnostic, which replaces the stale ones. */
  async publishDocument(open: OpenDocument): Promise<void> {
    const { uri, version } = open.document;
    try {
      await (open.isJson ? this.#publishJson(open) : this.#publishSource(open));
    } catch (error) {
      if (!(await this.#sendDiagnostics(uri, [createCrashDiagnostic(error)], version))) return;
      this.#connection.console.error(`Could not analyse ${uri}: ${(error as Error).stack}`);
    }
  }

  /** Publishes the errors of closed project files, and clears the diagnostics of all other closed files. */
  async publishClosed(): Promise<void> {
    const fileErrors = new Map(
      this.#workspace.builds.all.flatMap(({ fileError }) =>
        fileError ? [[this.#getErrorUri(fileError), fileError]] : [],
      ),
    );
    const open = new Set(this.#workspace.documents.map(({ document }) => document.uri));
    const closed = [...new Set([...fileErrors.keys(), ...this.#published.keys()])].filter((uri) => !open.has(uri));
    await Promise.all(
      closed.map((uri) => {
        const fileError = fileErrors.get(uri);
        return fileError
          ? this.#sendDiagnostics(uri, [createFileErrorDiagnostic(fileError)])
          : this.clearDiagnostics(uri);
      }),
    );
  }

  async clearDiagnostics(uri: string): Promise<void> {
    this.#published.delete(uri);
    await this.#connection.sendDiagnostics({ uri, diagnostics: [] });
  }

  async #publishJson({ document, path }: OpenDocument): Promise<void> {
    const { uri, version } = document;
    const fileError = await this.#host.checkJson(path, document.getText());
    await this.#sendDiagnostics(uri, fileError ? [createFileErrorDiagnostic(fileError)] : [], version);
  }

  async #publishSource({ document: { uri, version } }: OpenDocument): Promise<void> {
    const build = this.#workspace.getBuild(uri);
    const analysis = this.#workspace.getAnalysis(uri);
    if (!build) return;
    if (!analysis) throw build.crash;
    const published = this.#getPublished(uri);
    if (published.analysis === analysis) return;
    published.analysis = analysis;

    const { fileError } = build;
    const inactive = fileError ? [] : getInactiveRanges(analysis);
    const found = fileError
      ? [createInvalidProjectDiagnostic(fileError, this.#getErrorUri(fileError))]
      : collectDocumentDiagnostics(this.#workspace, analysis).map(({ diagnostic }) => diagnostic);
    const hints = this.#client.inactiveHints ? inactive.map(createInactiveHint) : [];
    const kernels = analysis.kernels.map(({ name, span }) => ({ name, range: toLspRange(span) }));
    const summary: AnalyzedParams = { uri, version, target: analysis.target.label, inactive, kernels };
    await Promise.all([
      this.#sendDiagnostics(uri, [...found, ...hints], version),
      this.#connection.sendNotification(analyzedNotification, summary),
    ]);
    this.#refreshAnnotations(published, analysis);
  }

  /** A client requests lenses again after an edit, but not after a change of header, target or lowering result. */
  #refreshAnnotations(published: PublishedDiagnostics, analysis: Analysis): void {
    const lenses = analysis.kernels.map(
      ({ memory, isOutdated }) => memory && [memory.size, memory.limit, memory.uses.length, isOutdated],
    );
    const memorySnapshot = JSON.stringify([
      lenses,
      createSizeHints(analysis).map(({ label }) => label),
      !analysis.file.includedFrom,
    ]);
    const hasChanged = published.memorySnapshot !== undefined && published.memorySnapshot !== memorySnapshot;
    published.memorySnapshot = memorySnapshot;
    if (!hasChanged) return;
    const logRefreshError = (error: unknown): void => this.#connection.console.warn(`Could not refresh: ${error}`);
    if (this.#client.refreshesLenses) this.#connection.sendRequest("workspace/codeLens/refresh").catch(logRefreshError);
    if (this.#client.refreshesInlays) this.#connection.languages.inlayHint.refresh().catch(logRefreshError);
  }

  /** Returns false if the same diagnostics were already published. */
  async #sendDiagnostics(uri: string, diagnostics: Diagnostic[], version?: number): Promise<boolean> {
    const published = this.#getPublished(uri);
    const serialized = JSON.stringify([version, diagnostics]);
    if (published.diagnostics === serialized) return false;
    published.diagnostics = serialized;
    await this.#connection.sendDiagnostics({ uri, version, diagnostics });
    return true;
  }

  #getPublished(uri: string): PublishedDiagnostics {
    return this.#published.getOrInsertComputed(uri, () => ({}));
  }

  #getErrorUri({ file }: ConfigFileError): string {
    return this.#workspace.getUri({ name: file }) ?? file;
  }
}
