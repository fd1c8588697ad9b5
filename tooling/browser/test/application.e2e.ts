import { gzipSync } from "node:zlib";
import { isolationHeaders } from "@ndrange/testing/chromium";
import { beforeAll, describe, expect, test } from "vitest";
import { buildPage, serveBuilt, serveForDevelopment } from "../src/vite.ts";
import { setUpApp } from "./site.ts";

const { root, launch, visit } = setUpApp();
const [browser, { files, warnings }] = await Promise.all([launch({ webgpu: true }), buildPage(root, "index.html")]);
const processors = await (await browser.newPage()).evaluate(() => navigator.hardwareConcurrency);

const count = 4096;
const value = (count * (count - 1)) / 2;
const aborted = { code: "ABORTED", after: [0, 1, 4, 9] };
const endless = Number.MAX_SAFE_INTEGER;

describe("the production bundle", () => {
  // The page's own chunks. The Web Worker's copy of the same code is emitted as an asset.
  const chunks = files.filter(({ type }) => type === "chunk");
  const modules = chunks.flatMap(({ moduleIds }) => moduleIds);

  test("builds with no warning", () => {
    expect(warnings).toEqual([]);
  });

  test("holds no Node module", () => {
    const packages = new Set(modules.flatMap((id) => id.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ?? []));
    expect([...packages]).toEqual(
      expect.arrayContaining(["compiler", "core", "backend-cpu", "backend-webgpu"].map((name) => `@ndrange/${name}`)),
    );
    expect(packages).not.toContain("webgpu");
    expect(modules.filter((id) => /browser-external|node:|platform\/node/.test(id))).toEqual([]);
    expect(chunks.flatMap(({ code }) => code.match(/["'`]node:\w+|\bprocess\.(env|versions)/g) ?? [])).toEqual([]);
  });

  test("leaves the front end and the built-in library out of the first chunk", () => {
    const findChunk = (pattern) => chunks.find(({ moduleIds }) => moduleIds.some((id) => pattern.test(id)));
    expect([/parser\/parse\.js/, /units\.generated/].map((pattern) => findChunk(pattern).isEntry)).toEqual([
      false,
      false,
    ]);
  });

  test("is under 320 KB gzipped, with every device and layer", () => {
    const size = chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
    console.log(`The bundle has ${size} bytes gzipped.`);
    expect(size).toBeLessThan(320_000);
  });
});

const developmentWarnings = [];

describe.each([
  ["the development server", () => serveForDevelopment(root, isolationHeaders, developmentWarnings), processors],
  ["an isolated production build", () => serveBuilt(root, isolationHeaders), processors],
  ["a production build without isolation", () => serveBuilt(root, {}), 1],
])("on %s", (_, serve, threads) => {
  let page = {};
  beforeAll(async () => {
    page = await visit(browser, serve());
  });

  test("the default device is the CPU, not a software GPU", async () => {
    expect(await page.call("computeSum", undefined, count)).toEqual({ id: "cpu", threads, value });
  });

  test.for(["webgpu", "check"])("a kernel runs on %s", async (id) => {
    expect(await page.call("computeSum", id, count)).toMatchObject({ id, value });
  });

  test.for([
    ["cpu", threads],
    ["webgpu", 1],
  ])("a kernel runs on %s from a Web Worker", async ([id, threads]) => {
    expect(await page.call("runInWorker", "computeSum", id, count)).toEqual({ id, threads, value });
  });

  test("the check device finds a race", async () => {
    await expect(page.call("launchRacyKernel")).rejects.toThrow("[data-race]");
  });

  test.for([
    ["many short work-items", "cpu", 2 ** 30, 10_000],
    ["one endless work-item", "cpu", 1, endless],
    ["one endless work-item", "check", 1, endless],
  ])("the page stays responsive, and aborts %s on %s", async ([, ...args]) => {
    expect(await page.call("abortLaunch", ...args)).toEqual(aborted);
  });

  test("a kernel fills a buffer of the application's GPUDevice", async () => {
    expect(await page.call("adoptDevice")).toEqual([0, 1, 4, 9]);
  });

  test("printf goes to the console, and nothing else does", async () => {
    for (const device of ["cpu", "webgpu"]) await page.call("printGreeting", device);
    expect(page.messages).toEqual(["log: %s héllo 42%", "log: %s héllo 42%"]);
    expect(developmentWarnings).toEqual([]);
  });
});

describe("in a browser with other capabilities", () => {
  const visitWith = (script) => visit(browser, serveBuilt(root, {}), "", script);

  test("an adapter that calls itself hardware is the default device", async () => {
    const page = await visitWith(() => {
      const info = { vendor: "acme", architecture: "one", device: "", description: "", isFallbackAdapter: false };
      Object.defineProperty(GPUAdapter.prototype, "info", { value: info });
    });
    expect(await page.call("computeSum", undefined, count)).toMatchObject({ id: "webgpu", value });
  });

  test("without WebGPU the CPU is the default, and the reason is given", async () => {
    const page = await visitWith(() => delete Navigator.prototype.gpu);
    expect(await page.call("computeSum", undefined, count)).toMatchObject({ id: "cpu", value });
    await expect(page.call("computeSum", "webgpu", count)).rejects.toThrow("this page has no navigator.gpu");
  });

  test("where WebAssembly can't be suspended, a launch is aborted between work-items", async () => {
    const page = await visitWith(() => delete WebAssembly.Suspending);
    expect(await page.call("abortLaunch", "cpu", 2 ** 30, 10_000)).toEqual(aborted);
  });
});

test("a kernel that pauses gives the result of one on a thread", async () => {
  const pages = await Promise.all([{}, isolationHeaders].map((headers) => visit(browser, serveBuilt(root, headers))));
  const [paused, threaded] = await Promise.all(pages.map((page) => page.call("runHashLoop", 5_000_000)));
  expect(paused).toEqual(threaded);
  expect(new Set(paused).size).toBeGreaterThan(1);
});

test("released contexts free their address space, and opening too many fails", async () => {
  const page = await visit(browser, serveBuilt(root, isolationHeaders));
  expect(await page.call("reopenContexts", 150)).toBe(150 * 9);
  await expect(page.call("exhaustContexts")).rejects.toThrow("no address space for another cpu context");
  await page.close();
});

describe("under a content security policy", () => {
  const visitUnder = (policy) =>
    visit(browser, serveBuilt(root, { ...isolationHeaders, "Content-Security-Policy": `img-src data:; ${policy}` }));
  const documented = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";

  test("cpu needs only what the manual lists", async () => {
    const page = await visitUnder(documented);
    expect(await page.call("computeSum", undefined, count)).toEqual({ id: "cpu", threads: processors, value });
    expect(page.messages).toEqual([]);
  });

  test("webgpu needs nothing", async () => {
    const page = await visitUnder("default-src 'self'");
    expect(await page.call("computeSum", "webgpu", count)).toMatchObject({ value });
  });

  test.for([
    ["WebAssembly", "default-src 'self'", "cpu", "'wasm-unsafe-eval' to the script-src"],
    ["WebAssembly, for the default device", "default-src 'self'", undefined, "'wasm-unsafe-eval' to the script-src"],
    ["blob workers", "script-src 'self' 'wasm-unsafe-eval'", "cpu", "blob: to the worker-src"],
    [
      "workers from plain URLs",
      `${documented}; require-trusted-types-for 'script'`,
      "cpu",
      "require-trusted-types-for",
    ],
    ["eval", documented, "check", "'unsafe-eval' to script-src"],
  ])("blocking %s names the directive", async ([, policy, device, remedy]) => {
    const page = await visitUnder(policy);
    await expect(page.call("computeSum", device, count)).rejects.toThrow(remedy);
  });
});
