import { getKernelTitle, type RunState } from "@ndrange/launch/controller";
import type { ViewHost } from "@ndrange/views";
import { type BirpcReturn, createBirpc } from "birpc";
import { Uri, ViewColumn, type Webview, type WebviewPanel, window } from "vscode";
import { codec } from "../codec.ts";
import type { PageApi, PanelApi } from "./protocol.ts";

export interface PanelHost extends Required<ViewHost> {
  onClose(): void;
}

/** In milliseconds. A shorter run is never shown as running, to avoid flicker. */
const runningStateDelay = 100;

/** The single results panel, which opens beside the editor on demand. */
export class ResultsPanel {
  private readonly extension: Uri;
  private readonly host: PanelHost;
  private instance: { readonly panel: WebviewPanel; readonly page: BirpcReturn<PageApi, PanelApi> } | undefined;
  private state: RunState | undefined;
  private runningStateTimer: NodeJS.Timeout | undefined;

  constructor(extension: Uri, host: PanelHost) {
    this.extension = extension;
    this.host = host;
  }

  reveal(): void {
    if (!this.instance) this.create();
    else if (!this.instance.panel.visible) this.instance.panel.reveal(undefined, true);
  }

  show(state: RunState): void {
    this.state = state;
    clearTimeout(this.runningStateTimer);
    if (state.status === "running") this.runningStateTimer = setTimeout(() => this.sendState(), runningStateDelay);
    else this.sendState();
  }

  dispose(): void {
    this.instance?.panel.dispose();
  }

  private sendState(): void {
    if (!this.instance || !this.state) return;
    this.instance.panel.title = `Results: ${getKernelTitle(this.state)}`;
    void this.instance.page.show.asEvent(this.state);
  }

  private create(): void {
    const directory = Uri.joinPath(this.extension, "dist", "page");
    const panel = window.createWebviewPanel(
      "ndrange.results",
      "Results",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [directory] },
    );
    const { webview } = panel;
    const { onClose, ...requests } = this.host;
    const page = createBirpc<PageApi, PanelApi>(
      { ...requests, onReady: () => this.sendState() },
      {
        ...codec,
        post: (message) => webview.postMessage(message),
        on: (listener) => webview.onDidReceiveMessage(listener),
      },
    );
    panel.iconPath = Uri.joinPath(this.extension, "media", "file.svg");
    panel.onDidDispose(() => {
      this.instance = undefined;
      this.state = undefined;
      onClose();
    });
    webview.html = createPageHtml(webview, directory);
    this.instance = { panel, page };
  }
}

/**
 * The HTML contains no user data, which arrives only in messages. The Content Security Policy allows only the page's
 * own files.
 */
function createPageHtml(webview: Webview, directory: Uri): string {
  const getResourceUri = (name: string): Uri => webview.asWebviewUri(Uri.joinPath(directory, name));
  const { cspSource } = webview;
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${cspSource}`,
    `script-src ${cspSource}`,
  ].join("; ");
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${getResourceUri("style.css")}">
    <link rel="stylesheet" href="${getResourceUri("page.css")}">
  </head>
  <body><script src="${getResourceUri("page.js")}"></script></body>
</html>`;
}
