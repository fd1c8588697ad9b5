import { h, render } from "preact";
import { Controls } from "./components/controls.ts";
import { FileBar } from "./components/file-bar.ts";
import { MemoryReport } from "./components/memory-report.ts";
import { OptionsBar } from "./components/options-bar.ts";
import { Playground, type State } from "./playground.ts";

const getElement = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const panes = {
  editor: getElement("editor"),
  output: getElement("output"),
  results: getElement("results"),
  simulation: getElement("simulation"),
};

const playground: Playground = new Playground(panes, () => {
  render(h(Controls, { playground }), getElement("controls"));
  render(h(FileBar, { playground }), getElement("file"));
  render(h(MemoryReport, { playground }), getElement("report"));
  render(h(OptionsBar, { playground }), getElement("options"));
  getElement("waiting").textContent = getWaitingText(playground.state);
});

/** Explains why the file has not run. */
function getWaitingText({ example, isEdited }: State): string {
  if (example.fragment) return "This kernel came from a link. Read it, then press Run.";
  if (isEdited) return "This file has your edits. Press Run to see what it does.";
  return example.source === "" ? "Write a kernel, then press Run." : "";
}

// A page that was frozen or in the back-forward cache has missed its `storage` events.
for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, () => playground.loadChanges());
addEventListener("hashchange", () => void playground.openLink());

// Uses the capture phase, because the editor and the view's fields also handle these keys.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    void playground.run();
  },
  { capture: true },
);

void playground.start();
