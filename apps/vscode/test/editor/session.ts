import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "@ndrange/testing/chromium";
import { packVsix } from "../../scripts/vsix.ts";
import { startCodeServer } from "./code-server.ts";
import { Workbench } from "./workbench.ts";

/** Packs and installs the built extension, and opens a copy of `files` in the editor. */
export async function openEditor({ files, directoryName, viewport = { width: 1500, height: 1000 }, ...serverOptions }) {
  await using resources = new AsyncDisposableStack();
  const home = mkdtempSync(join(tmpdir(), "ndrange-editor-"));
  resources.defer(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const directory = join(home, directoryName);
  cpSync(files, directory, { recursive: true });

  const vsix = join(home, "ndrange.vsix");
  await packVsix(vsix);
  const server = resources.use(await startCodeServer({ home, vsix, ...serverOptions }));
  const browser = resources.use(await launchChromium());
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(60_000);
  await page.goto(`${server.url}?folder=${encodeURIComponent(directory)}`);
  await page.locator(".explorer-item").first().waitFor();

  const ownedResources = resources.move();
  return { code: new Workbench(page), directory, close: () => ownedResources.disposeAsync() };
}
