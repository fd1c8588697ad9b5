import type { RunState } from "@ndrange/launch/controller";
import type { ViewHost } from "@ndrange/views";

/** The extension's functions that the webview calls. */
export interface PanelApi extends Required<ViewHost> {
  /** Called each time the page loads or reloads. */
  onReady(): void;
}

export interface PageApi {
  show(state: RunState): void;
}
