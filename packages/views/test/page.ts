/** Hosts the view in Chromium under a strict Content Security Policy, with a host that runs the kernels. */
import { join } from "node:path";
import { RunSession } from "@ndrange/launch/session";
import { launchChromium } from "@ndrange/testing/chromium";
import { bundle } from "lightningcss";
import { build } from "tsdown";
import { getSlice } from "../src/slices/index.ts";
import { createHost } from "./host.ts";

const sources = join(import.meta.dirname, "../src");
const policy = "default-src 'none'; script-src 'self'; style-src 'self'";

async function bundleFiles() {
  const { bundles } = await build({
    config: false,
    entry: join(sources, "index.ts"),
    format: "iife",
    globalName: "views",
    platform: "browser",
    dts: false,
    write: false,
    clean: false,
    logLevel: "error",
    deps: { alwaysBundle: [/./] },
    inputOptions: { resolve: { conditionNames: ["ndrange-source", "browser", "import"] } },
  });
  return {
    "/": ["text/html", '<!doctype html><link rel="stylesheet" href="style.css"><script src="views.js"></script>'],
    "/views.js": ["text/javascript; charset=utf-8", bundles[0].chunks[0].code],
    "/style.css": ["text/css", Buffer.from(bundle({ filename: join(sources, "styles/index.css") }).code)],
  };
}

export async function openPage(source) {
  const [browser, files] = await Promise.all([launchChromium(), bundleFiles()]);
  const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", ({ message }) => problems.push(message));
  await page.route("**", (route) => {
    const [contentType, body] = files[new URL(route.request().url()).pathname] ?? [];
    return route.fulfill({ contentType, body, headers: { "content-security-policy": policy } });
  });

  const session = new RunSession();
  const revealed = [];
  let launch = null;
  let shown = Promise.resolve();
  const host = createHost(session, (state) => {
    shown = shown.then(() => page.evaluate((runState) => view.show(runState), state));
  });
  await page.exposeFunction("run", (changes) => host.run(source, launch, changes));
  await page.exposeFunction("reveal", (location) => revealed.push(location));
  await page.exposeFunction("slice", (request) => getSlice(session.getMemory(request), request.query));
  await page.goto("http://localhost/");
  await page.evaluate(() => {
    window.view = views.mountResults(document.body, { run: window.run, slice, reveal, stop() {} });
  });

  return {
    page,
    problems,
    revealed,
    async run(kernel, settings) {
      launch = { version: 1, source: "k.cl", kernel, ...settings };
      await host.run(source, launch);
      await shown;
    },
    async close() {
      session.release();
      await browser.close();
    },
  };
}
