import { cpSync } from "node:fs";
import { join } from "node:path";

export const raceExample = join(import.meta.dirname, "../../../../examples/race");

/** A page object for the Run and Debug view and its toolbar. */
export class DebugView {
  page;
  threads;
  variables;
  exception;

  constructor(page) {
    this.page = page;
    this.threads = page.locator(".debug-call-stack .monaco-list-row");
    this.variables = page.locator(".debug-variables .monaco-list-row");
    this.exception = page.locator(".exception-widget");
  }

  clickToolbar(action) {
    return this.page.locator(`.debug-toolbar [aria-label^="${action}"]`).click();
  }

  /** The cursor's line, which follows the selected stack frame, and the value of its variable `name`. */
  async readFrame(name) {
    const position = await this.page.locator("#status\\.editor\\.selection").allInnerTexts();
    const row = this.variables.filter({ has: this.page.locator(".name", { hasText: new RegExp(`^${name}\\b`) }) });
    return `line ${position[0]?.match(/\d+/)}, ${name} = ${(await row.locator(".value").allInnerTexts())[0]}`;
  }

  /** Expands the thread whose name contains `text`, and selects its innermost frame. */
  async selectThread(text) {
    const thread = this.threads.filter({ hasText: text });
    await thread.click();
    const index = Number(await thread.getAttribute("data-index"));
    await this.page.locator(`.debug-call-stack .monaco-list-row[data-index="${index + 1}"] .stack-frame`).click();
  }
}

export function copyRaceExample(directory) {
  for (const name of ["matmul.cl", "matmul.launch.json"]) cpSync(join(raceExample, name), join(directory, name));
}
