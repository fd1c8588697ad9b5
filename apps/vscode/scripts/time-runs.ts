/** Times a small kernel in code-server, from the click on Run until the panel has rendered a new value. */
import { join } from "node:path";
import { findGpu } from "../../../tooling/testing/src/find-gpu.ts";
import { openEditor } from "../test/editor/session.ts";

const files = join(import.meta.dirname, "../test/editor/workspace");
const { code: workbench, close } = await openEditor({
  files,
  directoryName: "kernels",
  environment: findGpu()?.environment,
});
const { page, results } = workbench;
let constant = 7;

/** The source changes before each run, so the time includes a build. */
async function timeRun(): Promise<number> {
  await workbench.replaceText(`+ ${constant};`, `+ ${++constant};`);
  await page.waitForTimeout(1000);
  const clickTime = page.evaluate(
    () => new Promise<number>((resolve) => addEventListener("mouseup", () => resolve(Date.now()), true)),
  );
  const renderTime = results.locator("body").evaluate(async (body, expectedText) => {
    const isShown = (): boolean => body.querySelector('[data-testid="cell-0-0"]')?.textContent === expectedText;
    const changes = { subtree: true, childList: true, characterData: true };
    await new Promise<void>((resolve) => new MutationObserver(() => isShown() && resolve()).observe(body, changes));
    await new Promise(requestAnimationFrame);
    return Date.now();
  }, String(constant));
  await page.waitForTimeout(200);
  await workbench.clickLens("Run");
  return (await renderTime) - (await clickTime);
}

try {
  await workbench.openFile("scale.cl");
  // The palette lists the commands only once the extension is active.
  await workbench.getLens("Run").first().waitFor();
  for (const device of ["cpu", "webgpu"]) {
    await workbench.runCommand("ndrange: Select Target...");
    await workbench.pick(new RegExp(`^\\s*${device}`));
    await workbench.clickLens("Run");
    await results.locator('[data-status="done"] ~ [data-testid="device"]', { hasText: device }).waitFor();
    const times: number[] = [];
    while (times.length < 9) times.push(await timeRun());
    const sorted = times.toSorted((a, b) => a - b);
    console.log(`${device}: second run ${times[0]} ms; of nine, median ${sorted[4]} ms and worst ${sorted[8]} ms`);
  }
} finally {
  await close();
}
