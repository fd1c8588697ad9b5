/** Captures the README's screenshots of the built extension in code-server. */
import { join } from "node:path";
import { findGpu } from "../../../tooling/testing/src/find-gpu.ts";
import { openEditor } from "../test/editor/session.ts";

const root = join(import.meta.dirname, "..");
const { code: workbench, close } = await openEditor({
  files: join(root, "walkthrough"),
  directoryName: "kernels",
  viewport: { width: 1200, height: 720 },
  environment: findGpu()?.environment,
  settings: {
    "window.autoDetectColorScheme": true,
    "breadcrumbs.enabled": false,
    "editor.fontSize": 13,
    "editor.occurrencesHighlight": "off",
    "editor.renderLineHighlight": "none",
  },
});
const { page, results } = workbench;

async function captureScreenshot(name: string, colorScheme: "light" | "dark"): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.waitForTimeout(2000);
  await page.screenshot({ path: join(root, "screenshots", `${name}.png`) });
}

try {
  await workbench.openFile("sample.cl");
  await workbench.runCommand("View: Toggle Primary Side Bar Visibility");
  await workbench.clickLens("Run");
  await results.getByTestId("statistics").waitFor();
  await results.getByTestId("run").click();
  await workbench.editor.click({ position: { x: 400, y: 560 } });
  await captureScreenshot("run", "dark");

  await workbench.replaceText("barrier(", "// barrier(");
  await workbench.clickLens("Check", 1);
  await results.getByTestId("finding").first().waitFor();
  await workbench.editor.click({ position: { x: 400, y: 560 } });
  await page.keyboard.press("Alt+F8");
  await captureScreenshot("check", "light");
} finally {
  await close();
}
