import { rmSync } from "node:fs";
import { launchChromium } from "@ndrange/testing/chromium";
import { afterAll } from "vitest";
import { installApp } from "../src/install.ts";
import { openPage } from "../src/page.ts";

/**
 * Installs the application for one test file. Browsers and servers opened through it are closed after the file's tests.
 */
export function setUpApp() {
  const root = installApp();
  const opened = [];
  const trackClosable = (closable) => {
    opened.push(closable);
    return closable;
  };
  afterAll(async () => {
    for (const closable of opened.reverse()) await closable.close();
    rmSync(root, { recursive: true, force: true });
  });
  return {
    root,
    launch: async (options) => trackClosable(await launchChromium(options)),
    visit: async (browser, site, path = "", prelude) =>
      openPage(browser, trackClosable(await site).url + path, prelude),
  };
}
