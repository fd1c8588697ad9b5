/** Times `cpu` in Chromium, bundled by Vite on a cross-origin isolated page, as in an application. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolationHeaders, launchChromium } from "@ndrange/testing/chromium";
import { build, preview } from "vite";
import type { Job, Message } from "./job.ts";
import { JOB_TIMEOUT, type Results, recordMessage } from "./measure.ts";
import type { Start } from "./processes/job-page.ts";
import { readWorkloadSources } from "./workloads/sources.ts";

declare const start: Start;

export async function measureInBrowser(job: Job): Promise<Results> {
  const results: Results = { name: "Chromium", kernels: {}, startUp: [], failures: [] };
  const [server, browser] = await Promise.all([servePage(job.outputDirectory), launchChromium()]);
  const timer = setTimeout(() => browser.close(), JOB_TIMEOUT);
  try {
    const page = await browser.newPage();
    await page.exposeFunction("send", (message: Message) => recordMessage(message, results));
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    const args: Parameters<Start> = [job, readWorkloadSources(job.workloads), `Chromium ${browser.version()}`];
    await page.evaluate((args) => start(...args), args);
  } catch (error) {
    results.failures.push(String(error));
  } finally {
    clearTimeout(timer);
    await Promise.all([browser.close(), server.close()]);
  }
  return results;
}

/** The page is built into `directory`, so that it can fetch the reference outputs there. */
async function servePage(directory: string) {
  const input = fileURLToPath(new URL("job-page.mjs", import.meta.url));
  const config = {
    root: directory,
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    build: { outDir: directory, emptyOutDir: false, rolldownOptions: { input, output: { entryFileNames: "page.js" } } },
    preview: { host: "127.0.0.1", port: 0, headers: isolationHeaders },
  } as const;
  await build(config);
  writeFileSync(join(directory, "index.html"), '<!doctype html><script type="module" src="page.js"></script>');
  return preview(config);
}
