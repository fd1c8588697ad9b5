/** Serves the built page on its own server, and provides user actions on it. */
import { join } from "node:path";
import { launchChromium } from "@ndrange/testing/chromium";
import { preview } from "vite";

const root = join(import.meta.dirname, "..");

/** With `isPlainHost`, the server sends no cross-origin isolation headers and serves the page from a subdirectory. */
export async function servePlayground(isPlainHost = false) {
  const host = isPlainHost ? { configFile: false, base: "/some/directory/" } : {};
  const server = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 }, ...host });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

export async function openPlayground({ webgpu, isPlainHost = false, ...pageOptions }) {
  const server = await servePlayground(isPlainHost);
  const { url } = server;
  const browser = await launchChromium({ webgpu });
  const context = await browser.newContext({ viewport: { width: 1360, height: 800 }, ...pageOptions });
  context.setDefaultTimeout(60_000);
  const errors = [];

  /** All tabs share their storage. */
  async function openTab(tabUrl = url) {
    const page = await context.newPage();
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || errors.push(request.url()),
    );
    await page.goto(tabUrl);
    return createTabActions(page);
  }

  return {
    ...(await openTab()),
    openTab,
    faults: errors,
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

function createTabActions(page) {
  return {
    page,
    text: (testId) => page.getByTestId(testId).first().innerText(),
    getSource: () => page.locator(".cm-content").innerText(),
    choose: (label, value) => page.getByLabel(label, { exact: true }).selectOption(value),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    until: (status) => page.locator(`[data-status="${status}"]`).waitFor(),
    async write(source) {
      await page.locator(".cm-content").focus();
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.insertText(source);
    },
  };
}
