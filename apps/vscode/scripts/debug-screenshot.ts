/** Captures the manual's screenshot of the debugger, at the race of examples/race. */
import { join } from "node:path";
import { DebugView, raceExample } from "../test/editor/debug-view.ts";
import { openEditor } from "../test/editor/session.ts";

const { code: workbench, close } = await openEditor({
  files: raceExample,
  directoryName: "race",
  viewport: { width: 1200, height: 720 },
  settings: { "breadcrumbs.enabled": false, "editor.fontSize": 13, "debug.internalConsoleOptions": "neverOpen" },
});
const { page } = workbench;
const view = new DebugView(page);
try {
  await workbench.openFile("matmul.cl");
  await workbench.clickLens("Debug");
  await view.variables.first().waitFor();
  await view.clickToolbar("Continue");
  await view.exception.waitFor();
  await page.getByRole("button", { name: "Watch Section" }).click();
  await view.threads.filter({ hasText: "conflicting" }).click();
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(import.meta.dirname, "../screenshots/debug.png") });
} finally {
  await close();
}
