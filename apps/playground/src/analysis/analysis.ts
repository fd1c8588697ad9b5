/** The main-thread client of the language server and analyzer workers. */
import { LSPClient, type LSPClientExtension, languageServerExtensions, type Transport } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import type { KernelMemory } from "@ndrange/language-server";
import { type AnalyzedParams, analyzedNotification, setTarget } from "@ndrange/language-server/protocol";
import { Latest } from "@ndrange/views";
import DOMPurify from "dompurify";
import { createDiagnosticsExtension, type Problems } from "../editor/diagnostics.ts";
import { Thread } from "../threads/thread.ts";

export interface Report {
  /** Undefined if the source has errors, or the analysis failed. */
  readonly kernels: readonly KernelMemory[] | undefined;
  readonly failure?: string;
}

export interface AnalysisListener {
  onKernels(names: readonly string[]): void;
  onProblems(problems: Problems): void;
  onReport(report: Report): void;
  /** `message` is undefined if the build options are valid. */
  onOptionsError(message: string | undefined): void;
}

const timeoutSeconds = 30;
/** In milliseconds. The maximum time that a run waits for the language server. */
const syncTimeout = 1000;

export class Analysis {
  readonly client: LSPClient;
  readonly #analyzer = new Thread("analyzer", {});
  readonly #server = new Thread("server", {
    lower: (job) => this.#enforceTimeout(this.#analyzer.remote.lower(job)),
    explain: (job) => this.#enforceTimeout(this.#analyzer.remote.explain(job)),
  });
  readonly #listener: AnalysisListener;
  readonly #reports: Latest<{ source: string; target: string; options: string }, Report["kernels"]>;
  readonly #syncWaiters: (() => void)[] = [];
  #analyzedDocument: Text | undefined;
  #target: string;
  #options = "";

  constructor(target: string, listener: AnalysisListener) {
    this.#target = target;
    this.#listener = listener;
    this.#reports = new Latest(
      ({ source, target, options }) =>
        this.#enforceTimeout(this.#analyzer.remote.reportLocalMemory(source, target, options)),
      ({ response, error }) => listener.onReport({ kernels: response, failure: error }),
    );
    const onAnalyzed = (client: LSPClient, { uri, version, kernels }: AnalyzedParams): boolean => {
      const file = client.workspace.getFile(uri);
      if (file?.version !== version) return true;
      listener.onKernels([...new Set(kernels.map(({ name }) => name))]);
      this.#analyzedDocument = file.doc;
      for (const resume of this.#syncWaiters.splice(0)) resume();
      this.#reports.submit({ source: file.doc.toString(), target: this.#target, options: this.#options });
      return true;
    };
    const summaries: LSPClientExtension = { notificationHandlers: { [analyzedNotification]: onAnalyzed } };
    this.client = new LSPClient({
      initializationOptions: { target, runsKernels: false },
      timeout: timeoutSeconds * 1000,
      // Hover HTML includes comments from the source, so it must be sanitized.
      sanitizeHTML: (html) => DOMPurify.sanitize(html, { FORBID_TAGS: ["img", "style", "form"] }),
      extensions: [summaries, createDiagnosticsExtension(listener.onProblems), ...languageServerExtensions()],
    }).connect(this.#startServer());
  }

  setTarget(target: string): void {
    this.#target = target;
    this.client.notification(setTarget, { target });
  }

  /** Invalid `options` are reported to the listener, and the source is analyzed without them. */
  async setBuildOptions(options: string): Promise<void> {
    this.#analyzedDocument = undefined;
    const error = await this.#server.remote.setBuildOptions(options);
    this.#options = error === undefined ? options : "";
    this.#listener.onOptionsError(error);
    // Selecting a target makes the server analyze the source again.
    this.setTarget(this.#target);
  }

  /** Resolves once `onKernels` has been called for the current text, or after `syncTimeout`. */
  async waitForAnalysis(): Promise<void> {
    this.client.sync();
    if (this.client.workspace.files[0]?.doc === this.#analyzedDocument) return;
    await new Promise<void>((resolve) => {
      this.#syncWaiters.push(resolve);
      setTimeout(resolve, syncTimeout);
    });
  }

  #startServer(): Transport {
    const { port1: port, port2 } = new MessageChannel();
    void this.#server.remote.listen(port2);
    return {
      send: (message) => port.postMessage(JSON.parse(message)),
      subscribe(handler) {
        port.onmessage = ({ data }) => handler(JSON.stringify(data));
      },
      unsubscribe: () => port.close(),
    };
  }

  /** Lowering cannot be interrupted, so the analyzer worker is terminated on timeout. */
  #enforceTimeout<T>(pendingResult: Promise<T>): Promise<T> {
    const timer = setTimeout(
      () => this.#analyzer.terminate(`The analysis took over ${timeoutSeconds} s.`),
      timeoutSeconds * 1000,
    );
    return pendingResult.finally(() => clearTimeout(timer));
  }
}
