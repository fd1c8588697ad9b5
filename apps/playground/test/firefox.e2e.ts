/** Drives a stock Firefox with Puppeteer. Playwright needs its own patched build. */
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expectOutputAfterStop } from "@ndrange/testing/stopped-kernel";
import { launch } from "puppeteer-core";
import { afterAll, expect, test } from "vitest";
import { servePlayground } from "./visit.ts";

const server = await servePlayground();
const browser = await launch({
  browser: "firefox",
  executablePath: resolve(import.meta.dirname, "../../..", process.env.FIREFOX_BIN ?? ".cache/firefox/bin/firefox"),
  defaultViewport: { width: 1360, height: 800 },
  // With no name resolution, it reaches only 127.0.0.1.
  extraPrefsFirefox: { "network.dns.disabled": true },
});
const page = await browser.newPage();
const errors = [];
page.on("pageerror", ({ message }) => errors.push(message));
afterAll(async () => {
  await browser.close();
  await server.close();
  expect(errors).toEqual([]);
});

const selectTestId = (testId) => `[data-testid="${testId}"]`;
const expectText = (selector) => expect.poll(() => page.$eval(selector, (element) => element.textContent));
const press = (name) => page.locator(`#controls > .${name}`).click();

async function replaceText(selector, text) {
  await page.locator(selector).click();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  // Typing would trigger the editor's bracket closing and completion.
  await page.evaluate((inserted) => document.execCommand("insertText", false, inserted), text);
}

test("shows an image at the first load", async () => {
  await page.goto(server.url);
  const countColors = (canvas) =>
    new Set(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).size;
  await expect.poll(() => page.$eval("#results canvas", countColors)).toBeGreaterThan(100);
});

test("stops an endless kernel on the CPU's threads, and shows its output", async () => {
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await page.select('[aria-label="Example"]', "untitled.cl");
  await replaceText(
    ".cm-content",
    'kernel void spin(volatile global int *flag) { printf("started "); while (*flag >= 0); }',
  );
  await expectText('[aria-label="Kernel"]').toBe("spin");
  await expectOutputAfterStop(async (delay) => {
    await press("run");
    await expect.poll(() => page.$eval(selectTestId("field-flag"), ({ value }) => value)).toBe("random");
    await sleep(delay);
    await press("stop");
    const printed = await page.waitForSelector(selectTestId("printed"), { timeout: 6000 });
    return printed.evaluate((element) => element.textContent);
  });
});

test("runs with an edited argument, and shares it in a link that runs only on request", async () => {
  await replaceText(".cm-content", "kernel void fill(global float *out, float gain) { out[get_global_id(0)] = gain; }");
  await expectText('[aria-label="Kernel"]').toBe("fill");
  await press("run");
  await replaceText(selectTestId("field-gain"), "1.5");
  await press("run");
  await expectText(selectTestId("cell-0-0")).toBe("1.5");

  await page.locator("button::-p-text(Share)").click();
  const link = await page
    .locator("#options input[readonly]")
    .map(({ value }) => value)
    .wait();
  await page.evaluate((href) => location.assign(href), link);
  await expectText("#output").toMatch(/^\s*This kernel came from a link/);
  await page.select('[aria-label="Device"]', "check");
  await press("run");
  await expectText(".outcome").toContain("The check found no problems.");
  await page.locator(selectTestId("tab-out")).click();
  await expectText(selectTestId("cell-0-0")).toBe("1.5");
});
