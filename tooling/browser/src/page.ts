import type { Browser } from "playwright-core";

export interface AppPage {
  /** Calls the function `name` of the page's global `app` object. */
  call(name: string, ...args: unknown[]): Promise<unknown>;
  /** What went to the console, and uncaught errors, each as `type: text`. */
  readonly messages: string[];
  close(): Promise<void>;
}

declare const app: Record<string, (...args: unknown[]) => unknown>;

/** `prelude` runs in the page before its scripts. */
export async function openPage(browser: Browser, url: string, prelude?: () => void): Promise<AppPage> {
  const page = await browser.newPage();
  const messages: string[] = [];
  page.on("console", (message) => message.type() !== "debug" && messages.push(`${message.type()}: ${message.text()}`));
  page.on("pageerror", ({ message }) => messages.push(`uncaught: ${message}`));
  if (prelude) await page.addInitScript(prelude);
  await page.goto(url);
  return {
    call: (name, ...args) => page.evaluate(({ name, args }) => app[name]?.(...args), { name, args }),
    messages,
    close: () => page.close(),
  };
}
