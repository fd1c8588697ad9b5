/** A page object for user actions in the editor. */

export class Workbench {
  page;
  /** The first group's editor, where sources open. */
  editor;
  /** The page in the results panel. */
  results;

  constructor(page) {
    this.page = page;
    this.editor = page.locator(".editor-group-container").first().locator(".editor-instance > .monaco-editor");
    this.results = page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  /** Selects the entry of the open quick pick that contains `text`. */
  async pick(text) {
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first().click();
  }

  async runCommand(title) {
    await this.page.locator(".part.statusbar").click({ position: { x: 600, y: 10 } });
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  async openFile(name) {
    await this.page
      .locator(".editor-group-container")
      .first()
      .click({ position: { x: 200, y: 600 } });
    await this.page.locator(".explorer-item").getByText(name, { exact: true }).dblclick();
    await this.getActiveTab(name).waitFor();
  }

  /** Opens a file in a subdirectory, through Go to File. */
  async openPath(path) {
    const [directory, name] = path.split("/");
    await this.page
      .locator(".editor-group-container")
      .first()
      .click({ position: { x: 200, y: 600 } });
    await this.page.keyboard.press("Control+P");
    await this.page.locator(".quick-input-box input").fill(path);
    await this.pick(name + directory);
    await this.editor.and(this.page.locator(`[data-uri$="${path}"]`)).waitFor();
  }

  getActiveTab(name) {
    return this.page.locator(`.editor-group-container.active .tab.active[data-resource-name="${name}"]`);
  }

  /** Replaces the first occurrence of `searchText` with `text`, without saving. */
  async replaceText(searchText, text) {
    const { keyboard } = this.page;
    await this.editor.locator(".view-lines").click({ position: { x: 300, y: 400 } });
    await keyboard.press("Control+Home");
    await keyboard.press("Control+F");
    await this.editor.locator(".find-part textarea").fill(searchText);
    await this.editor.locator(".matchesCount", { hasText: /^1 of/ }).waitFor();
    await this.editor.locator(".find-widget .codicon-widget-close").click();
    await (text ? keyboard.insertText(text) : keyboard.press("Delete"));
  }

  getLens(title) {
    return this.editor.locator(".codelens-decoration").getByText(title, { exact: true });
  }

  /** Matches by button role, because a reactivated tab first shows its old lenses as plain text. */
  clickLens(title, index = 0) {
    return this.editor
      .locator(".codelens-decoration")
      .getByRole("button", { name: title, exact: true })
      .nth(index)
      .click();
  }

  /** Returns the message of the next problem in the file. */
  async readNextProblem() {
    await this.editor.locator(".view-lines").click({ position: { x: 300, y: 400 } });
    await this.page.keyboard.press("Alt+F8");
    const message = await this.editor.locator(".marker-widget .descriptioncontainer").innerText();
    await this.page.keyboard.press("Escape");
    return message;
  }
}
