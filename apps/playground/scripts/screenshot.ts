/** Captures the README's screenshot of the built page, after the galaxies collide. */
import { join } from "node:path";
import { openPlayground } from "../test/visit.ts";

const targetStepCount = 480;
const { page, choose, text, close } = await openPlayground({
  webgpu: false,
  colorScheme: "dark",
  viewport: { width: 1300, height: 670 },
});
try {
  await choose("Example", "galaxies.cl");
  for (let stepCount = 0; stepCount < targetStepCount; stepCount += Number.parseFloat(await text("rate")) / 2 || 0) {
    await page.waitForTimeout(500);
  }
  await page.screenshot({ path: join(import.meta.dirname, "../screenshot.png") });
} finally {
  await close();
}
