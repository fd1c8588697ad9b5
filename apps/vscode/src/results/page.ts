/** The script of the results webview. */
import "../polyfills.ts";
import { mountResults } from "@ndrange/views";
import { createBirpc } from "birpc";
import { codec } from "../codec.ts";
import type { PageApi, PanelApi } from "./protocol.ts";

declare function acquireVsCodeApi(): { postMessage(message: string): void };

const editor = acquireVsCodeApi();
const panel = createBirpc<PanelApi, PageApi>(
  { show: (state) => view.show(state) },
  {
    ...codec,
    post: (message) => editor.postMessage(message),
    on: (listener) => addEventListener("message", ({ data }) => listener(data)),
    timeout: -1,
  },
);
const { slice, run, stop, saveLaunch, saveResult, reveal, debug } = panel;
const view = mountResults(document.body, { slice, run, stop, saveLaunch, saveResult, reveal, debug });
void panel.onReady();
