import { buffer } from "node:stream/consumers";
import { expectOutputAfterStop } from "@ndrange/testing/stopped-kernel";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openPlayground } from "./visit.ts";

let user = null;
const getSource = () => user.getSource();
const expectText = (testId, text) => expect.poll(() => user.text(testId)).toMatch(text);

function useSite(options) {
  beforeAll(async () => {
    user = await openPlayground(options);
  });
  afterAll(async () => {
    await user.close();
    expect(user.faults, "errors, and requests to other origins").toEqual([]);
  });
}

/** Returns the number of distinct colors on a canvas, and a hash of its pixels. */
function sampleCanvas(selector) {
  return user.page.locator(selector).evaluate((canvas) => {
    const surface = new OffscreenCanvas(96, 96).getContext("2d");
    surface.drawImage(canvas, 0, 0, 96, 96);
    const pixels = new Uint32Array(surface.getImageData(0, 0, 96, 96).data.buffer);
    return { colorCount: new Set(pixels).size, hash: pixels.reduce((sum, pixel) => (31 * sum + pixel) | 0, 0) };
  });
}

const expectImage = (selector) =>
  expect.poll(async () => (await sampleCanvas(selector)).colorCount).toBeGreaterThan(100);

async function expectStarsToMove() {
  await expectImage("#simulation canvas");
  const { hash } = await sampleCanvas("#simulation canvas");
  await expect.poll(async () => (await sampleCanvas("#simulation canvas")).hash).not.toBe(hash);
  await expectText("rate", /^[\d.]+ fps$/);
}

async function download(testId) {
  const [file] = await Promise.all([user.page.waitForEvent("download"), user.page.getByTestId(testId).click()]);
  return [file.suggestedFilename(), await buffer(await file.createReadStream())];
}

const createGainKernel = (name, type) =>
  `kernel void ${name}(global float *out, ${type} gain) { out[get_global_id(0)] = gain + OFFSET; }`;

describe("with WebGPU and isolation", () => {
  useSite({ webgpu: true });

  test("shows an image and its time at the first load", async () => {
    await expectText("times", /Kernel\s+[\d.]+ m?s/);
    await expectImage("#results canvas");
    expect(await user.page.evaluate(() => crossOriginIsolated)).toBe(true);
  });

  test("saves the image at its full size", async () => {
    const [name, bytes] = await download("save-image");
    const header = [bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
    expect([name, header]).toEqual([expect.stringMatching(/\.png$/), ["PNG", 768, 512]]);
  });

  test("runs a blank file on webgpu, whose typed value survives a new type and a new kernel name", async () => {
    await user.choose("Example", "untitled.cl");
    await user.choose("Device", "webgpu");
    await user.write(createGainKernel("amplify", "int"));
    await expectText("problems", "1 error");
    await user.page.getByLabel("Build options").fill("-D OFFSET=100");
    await expectText("problems", "No problems");
    await user.press("Run");
    await user.page.getByTestId("field-gain").fill("10");
    await user.press("Run");
    await expectText("cell-0-0", /^110$/);

    await user.write(createGainKernel("boost", "float"));
    await expectText("status", "Out of date");
    await user.press("Run");
    await expectText("status", "Finished");
    await expectText("cell-0-0", /^110$/);
    await user.page.getByTestId("field-gain").fill("1.5");
    await user.press("Run");
    await expectText("cell-0-0", /^101.5$/);
    await expectText("device", "webgpu");
    const [name, bytes] = await download("save-data");
    expect([name, bytes.subarray(-4).readFloatLE()]).toEqual(["out.npy", 101.5]);
  });

  test("shares a link, which runs only on request", async () => {
    await user.press("Share");
    const tab = await user.openTab(await user.page.getByLabel("Link to this kernel").inputValue());
    await tab.choose("Device", "check");
    await tab.page.getByTestId("problems").getByText("No problems").waitFor();
    await expect.poll(() => tab.page.locator("#output").innerText()).toContain("came from a link");
    await tab.press("Run");
    await tab.page.getByTestId("tab-out").click();
    await expect.poll(() => tab.text("cell-0-0")).toBe("101.5");
    await tab.page.close();
  });

  test("gives the right sums on both devices", async () => {
    await user.choose("Example", "sum.cl");
    for (const device of ["cpu", "webgpu"]) {
      await user.choose("Device", device);
      await user.until("done");
      await expectText("device", device);
      for (const group of [0, 3]) await expectText(`cell-${group}-0`, new RegExp(`^${256 * 256 * group + 32640}$`));
    }
    expect(await user.page.getByRole("button", { name: "Reset" }).count()).toBe(0);
  });

  test("animates the stars on the GPU, and maps no buffer", async () => {
    await user.choose("Example", "galaxies.cl");
    await expectText("facts", "no read-back");
    // The CPU device's idle threads are blocked in `Atomics.wait`, and never reply.
    const isSimulator = (worker) => worker.evaluate(() => self.name === "simulator");
    const simulator = await Promise.any(
      user.page.workers().map(async (worker) => ((await isSimulator(worker)) ? worker : Promise.reject())),
    );
    await simulator.evaluate(() => {
      self.calls = { mapAsync: 0, beginRenderPass: 0 };
      for (const [{ prototype }, name] of [
        [GPUBuffer, "mapAsync"],
        [GPUCommandEncoder, "beginRenderPass"],
      ]) {
        const original = prototype[name];
        prototype[name] = function (...args) {
          calls[name]++;
          return original.apply(this, args);
        };
      }
    });
    await expectStarsToMove();
    await expect.poll(() => simulator.evaluate(() => calls.beginRenderPass)).toBeGreaterThan(2);
    expect(await simulator.evaluate(() => calls.mapAsync)).toBe(0);
  });

  test("finds the race, and no bug once the barrier is back", async () => {
    await user.choose("Example", "race.cl");
    await user.page.getByTestId("finding").filter({ hasText: "data-race" }).waitFor();
    await user.write((await getSource()).replace("// barrier", "barrier"));
    await user.press("Run");
    await user.page.getByText("The check found no problems.").waitFor();
  });
});

describe("on a plain host, with no WebGPU", () => {
  useSite({ webgpu: false, isPlainHost: true });

  test("says why a device is missing, and filters an image", async () => {
    const missing = user.page.locator("option[disabled]");
    await expect.poll(() => missing.allTextContents()).toEqual([expect.stringMatching(/^webgpu: .*adapter/)]);
    expect(await user.page.evaluate(() => crossOriginIsolated)).toBe(false);
    await user.choose("Example", "outline.cl");
    await user.choose("Kernel", "tilt_shift");
    await user.page.getByRole("heading", { name: "tilt_shift" }).waitFor();
    await expectImage("#results canvas");
  });

  test("animates the stars on a 2-D canvas, until they are paused", async () => {
    await user.choose("Example", "galaxies.cl");
    await expectText("facts", "2-D canvas");
    await expectStarsToMove();
    await user.press("Pause");
    const isUnchanged = async () => {
      const before = await sampleCanvas("#simulation canvas");
      await user.page.waitForTimeout(400);
      return before.hash === (await sampleCanvas("#simulation canvas")).hash;
    };
    await expect.poll(isUnchanged).toBe(true);
    await user.press("Resume");
    await expectStarsToMove();
  });

  test("shows an error, which its quick fix removes", async () => {
    await user.choose("Example", "sum.cl");
    await expectText("problems", "No problems");
    await user.write((await getSource()).replace("get_local_id", "get_locl_id"));
    await expectText("problems", "1 error");
    await user.page.getByTestId("problems").click();
    await user.page.getByRole("button", { name: "Change 'get_locl_id' to 'get_local_id'" }).click();
    await expectText("problems", "No problems");
    expect(await user.page.locator(".cm-lintRange-error").count()).toBe(0);
  });

  test("reports local memory after each edit, for the chosen target", async () => {
    await expectText("report", "1 KiB of 16 KiB");
    await user.write((await getSource()).replace("local int partial[GROUP]", "local int partial[20 * GROUP]"));
    await expectText("report", "4 KiB over");
    await user.choose("Target", "cpu");
    await expectText("report", "20 KiB of 256 KiB");
  });

  test("keeps edits through a switch and a reload, until Reset", async () => {
    await user.page.getByTestId("field-global-size").fill("512");
    await user.page.keyboard.press("Control+Enter");
    await user.page.getByText("512 work-items").waitFor();
    await user.choose("Example", "race.cl");
    await user.page.reload();
    await user.choose("Example", "sum.cl");
    await expect.poll(getSource).toContain("20 * GROUP");
    await user.page.getByText("Press Run").waitFor();
    await user.press("Run");
    await user.page.getByText("512 work-items").waitFor();

    await user.press("Reset");
    await user.page.getByText("65,536 work-items").waitFor();
    expect(await getSource()).not.toContain("20 * GROUP");
  });

  test("undoes Reset, with the source and the arguments", async () => {
    await user.press("Undo reset");
    expect(await getSource()).toContain("20 * GROUP");
    await user.press("Run");
    await user.page.getByText("512 work-items").waitFor();
  });

  test("keeps one tab's code when another tab runs", async () => {
    const other = await user.openTab();
    await expect.poll(other.getSource).toContain("20 * GROUP");
    await user.write((await getSource()).replace("20 * GROUP", "21 * GROUP"));
    await expect.poll(other.getSource).toContain("21 * GROUP");
    await other.press("Run");
    await other.until("done");
    await other.page.close();
    await user.page.reload();
    await expect.poll(getSource).toContain("21 * GROUP");
  });

  test("opens edits in the first stored format", async () => {
    const launch = { version: 1, source: "race.cl", kernel: "second", device: "check", global: [3], args: { n: 7 } };
    const edits = {
      source: "kernel void first() {}\nkernel void second(global int *out, int n) { out[get_global_id(0)] = n; }",
      kernel: "second",
      jobs: {
        second: {
          launch,
          signature: [
            { name: "out", typeName: "global int *" },
            { name: "n", typeName: "int" },
          ],
        },
      },
    };
    await user.page.evaluate(
      (text) => localStorage.setItem("ndrange-playground/edits/race.cl", text),
      JSON.stringify(edits),
    );
    await user.choose("Example", "race.cl");
    await user.choose("Device", "cpu");
    await user.page.getByText("3 work-items").waitFor();
    await expectText("cell-2-0", /^7$/);
  });

  test("brings the outcome into view on a phone", async () => {
    await user.page.setViewportSize({ width: 380, height: 700 });
    await user.page.locator("#report").scrollIntoViewIfNeeded();
    const isStatusOnTop = () =>
      user.page.getByTestId("status").evaluate((status) => {
        const { x, y } = status.getBoundingClientRect();
        return status.contains(document.elementFromPoint(x + 4, y + 4));
      });
    expect(await isStatusOnTop()).toBe(false);
    await user.press("Run");
    await expect.poll(isStatusOnTop).toBe(true);
    await user.page.setViewportSize({ width: 1360, height: 800 });
  });

  test("stops an endless kernel on one thread", async () => {
    await user.write('kernel void spin(volatile global int *flag) { printf("started "); while (flag[0] >= 0) {} }');
    await expectOutputAfterStop(async (delay) => {
      await user.page.locator(".cm-content").press("Control+Enter");
      await user.page.getByTestId("field-flag").waitFor();
      await user.until("running");
      await user.page.waitForTimeout(delay);
      await user.press("Stop");
      await user.until("stopped");
      return user.page.getByTestId("printed").first().innerText({ timeout: 6000 });
    });
    expect(await user.page.locator(":focus").innerText()).toBe("Stop");

    await user.write("kernel void twice(global int *out) { out[get_global_id(0)] = 2 * get_global_id(0); }");
    await user.press("Run");
    await expectText("cell-3-0", /^6$/);
  });
});
