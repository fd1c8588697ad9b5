/**
 * Tests the packaged extension in a real VS Code. Each test depends on the editor state that the previous test left.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeOnGpu } from "@ndrange/testing";
import { expectOutputAfterStop } from "@ndrange/testing/stopped-kernel";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { describeDebugging } from "./debugging.ts";
import { openEditor } from "./session.ts";

const files = join(import.meta.dirname, "workspace");
const { code, directory, close } = await openEditor({ files, directoryName: "mes noyaux été" });
afterAll(close);
beforeEach(({ onTestFailed }) => onTestFailed(() => code.page.screenshot({ path: ".cache/editor-failure.png" })));

const countErrorMarkers = () => code.editor.locator(".squiggly-error").count();
const getByTestId = (id) => code.results.getByTestId(id);
const getStatus = () => getByTestId("status").getAttribute("data-status");

/** Waits for a run on `device` to finish, and expects the displayed buffer to start with `values`. */
async function expectResult(device, values) {
  await expect
    .poll(async () => `${await getStatus()} ${await getByTestId("device").innerText()}`)
    .toMatch(new RegExp(`^done .*${device}`, "s"));
  await getByTestId("mode-table").click();
  await expect
    .poll(() => Promise.all(values.map((_, row) => getByTestId(`cell-${row}-0`).innerText())))
    .toEqual(values.map(String));
}

async function runOn(device) {
  await code.clickLens("Run on...");
  await code.pick(new RegExp(`^\\s*${device}`));
}

async function stopEndlessKernel(device, delay) {
  await code.openFile("endless.cl");
  await runOn(device);
  await expect.poll(getStatus).toBe("running");
  await expect.poll(() => getByTestId("field-count").inputValue()).toBe("1024");
  await code.page.waitForTimeout(delay);
  // The delay lets the button turn into Run between the two clicks.
  await getByTestId("stop").dblclick({ delay: 150 });
  await expect.poll(getStatus).toBe("stopped");
}

async function openSavePrompt() {
  await getByTestId("save").click();
  await code.page.locator(".quick-input-message", { hasText: "launch file's name" }).waitFor();
}

async function enterFileName(name) {
  await code.page.locator(".quick-input-box input").fill(name);
  await code.page.keyboard.press("Enter");
}

const expectText = (id) => expect.poll(() => getByTestId(id).first().innerText());
const expectField = (name) => expect.poll(() => getByTestId(`field-${name}`).inputValue());

// This comes first, because a header alone must start the server.
test("a kernel's header becomes OpenCL C, and one that host code includes keeps its language", async () => {
  const language = code.page.locator("#status\\.editor\\.mode");
  const readHover = async (word) => {
    await code.page.mouse.move(0, 0);
    await code.editor.locator(".view-line span span", { hasText: word }).last().hover();
    const hover = code.editor.locator(".monaco-hover:not(.hidden)").first();
    return hover.innerText({ timeout: 3000 }).catch(() => "");
  };
  await code.openPath("headers/weights.h");
  await expect.poll(() => language.innerText()).toContain("OpenCL C");
  await expect.poll(() => readHover("get_weight")).toContain("The weight of one sample.");

  await code.openPath("headers/shared.h");
  await expect.poll(() => readHover("sample")).toContain("8 bytes");
  expect(await language.innerText()).toContain("C++");
});

describe("while typing", () => {
  test("the lens follows the size of a local array", async () => {
    await code.openFile("reverse.cl");
    await code.getLens("local 2.0 KiB / 16 KiB (13%)").waitFor();
    await code.replaceText("512", "1024");
    await code.getLens("local 4.0 KiB / 16 KiB (25%)").waitFor();
  });

  test("an error appears, and disappears once fixed", async () => {
    await code.replaceText("100 + i", "100 + j");
    await expect.poll(countErrorMarkers).toBe(1);
    expect(await code.readNextProblem()).toContain("undeclared identifier 'j'");
    await code.replaceText("100 + j", "200 + i");
    await expect.poll(countErrorMarkers).toBe(0);
  });
});

describe("on cpu", () => {
  test("unsaved text runs with no configuration", async () => {
    await runOn("cpu");
    await expectResult("cpu", [263, 262, 261]);
  });

  test("Check shows a race as a squiggle, until the file is edited", async () => {
    await code.replaceText("barrier(", "// barrier(");
    await code.clickLens("Check");
    await expect.poll(countErrorMarkers).toBeGreaterThan(0);
    expect(await code.readNextProblem()).toMatch(/data-race.*the other access is here/s);
    await code.replaceText("// barrier(", "barrier(");
    await expect.poll(countErrorMarkers).toBe(0);
  });

  test("a double click on Stop ends an endless kernel, and keeps its output and the focus", async () => {
    await expectOutputAfterStop(async (delay) => {
      await stopEndlessKernel("cpu", delay);
      return getByTestId("printed").first().innerText({ timeout: 6000 });
    });
    expect([await getStatus(), await code.results.locator(":focus").innerText()]).toEqual(["stopped", "Run again"]);
  });

  test("the launch file beside the source gives the arguments", async () => {
    await code.openFile("scale.cl");
    await runOn("cpu");
    await expectResult("cpu", [7, 10, 13]);
    await expectText("launch-file").toBe("from scale.launch.json");
  });

  test("an edited argument is used, and saved among the file's comments", async () => {
    await getByTestId("field-factor").fill("5");
    await getByTestId("run").click();
    await expectResult("cpu", [7, 12, 17]);
    await openSavePrompt();
    await code.page.keyboard.press("Enter");
    await code.getActiveTab("scale.launch.json").waitFor();
    await expect
      .poll(() => readFileSync(join(directory, "scale.launch.json"), "utf8"))
      .toMatch(/^\/\/ Eight values.*"factor": 5/s);
  });

  test("a launch saved under a second name keeps its values and its device", async () => {
    await getByTestId("field-factor").fill("6");
    await getByTestId("run").click();
    await expectResult("cpu", [7, 13, 19]);
    await openSavePrompt();
    await enterFileName("six.launch.json");
    await code.getActiveTab("six.launch.json").waitFor();
    await expect.poll(() => JSON.parse(readFileSync(join(directory, "six.launch.json"), "utf8")).device).toBe("cpu");
    await getByTestId("run").click();
    await expectText("launch-file").toBe("from six.launch.json");
    await expectResult("cpu", [7, 13, 19]);
  });

  test("Reset Edited Arguments also discards the text that has not run", async () => {
    await getByTestId("field-factor").fill("9");
    await code.runCommand("ndrange: Reset Edited Arguments");
    await expectField("factor").toBe("6");
    await expectResult("cpu", [7, 13, 19]);
  });

  test("a buffer can still be saved after Refresh Devices", async () => {
    await code.runCommand("ndrange: Refresh Devices");
    await getByTestId("save-data").click();
    await code.page.locator(".quick-input-title", { hasText: "Save out" }).waitFor();
    await expect.poll(() => code.page.locator(".quick-input-box input").inputValue()).toMatch(/out\.npy$/);
    await code.page.keyboard.press("Enter");
    await expect.poll(() => existsSync(join(directory, "out.npy"))).toBe(true);
    expect(readFileSync(join(directory, "out.npy")).subarray(-4).readInt32LE()).toBe(6 * 7 + 7);
  });

  test("an edit outdates the results, and typed values survive a new type and a new kernel name", async () => {
    await code.openPath("v1/gain.cl");
    await runOn("cpu");
    await getByTestId("field-gain").fill("10");
    await getByTestId("run").click();
    await expectResult("cpu", [10]);
    await code.replaceText("amplify(global float *out, int", "boost(global float *out, float");
    await expectText("status").toBe("Out of date");
    await runOn("cpu");
    await code.results.getByRole("heading", { name: "boost" }).waitFor();
    await expectText("status").toBe("Finished");
    await expectField("gain").toBe("10");
    await getByTestId("field-gain").fill("1.5");
    await getByTestId("run").click();
    await expectResult("cpu", [1.5]);
  });

  test("typed values do not reach a file of the same name in another directory", async () => {
    await code.replaceText("boost(", "amplify(");
    await runOn("cpu");
    await code.results.getByRole("heading", { name: "amplify" }).waitFor();
    await getByTestId("field-gain").fill("77");
    await code.openPath("v2/gain.cl");
    await runOn("cpu");
    await expectResult("cpu", [8]);
    await expectField("gain").toBe("4");
  });
});

describeOnGpu("on webgpu", () => {
  test("Stop ends an endless kernel, and says that its output is lost", async () => {
    await stopEndlessKernel("webgpu", 1500);
    await code.results.getByText("its output is lost: webgpu delivers printf output only when").waitFor();
  });

  test("the next comparison finds equal buffers and different printf output", async () => {
    await code.openFile("atomics.cl");
    await code.clickLens("Compare devices");
    await expectText("status").toBe("Devices differ");
    expect(await getByTestId("comparison").allInnerTexts()).toEqual([
      expect.stringContaining("out agrees on cpu and webgpu"),
      expect.stringMatching(/printf differs on webgpu, first at line 1.*wide.*narrow/s),
    ]);
  });

  test("a build failure on webgpu leaves the results of cpu", async () => {
    await code.replaceText('"narrow', 'undeclared, "narrow');
    await code.clickLens("Compare devices");
    await expectText("status").toBe("Failed on webgpu");
    await expectText("error").toContain("undeclared");
    await expectText("cell-0-0").toBe("5");
  });
});

describeDebugging(code, directory);
