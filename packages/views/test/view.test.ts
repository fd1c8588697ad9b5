import { chromiumPath } from "@ndrange/testing/chromium";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { openPage } from "./page.ts";

const source = `
  kernel void count(global int *first, global int *out, int offset) {
    first[0] = 1;
    out[get_global_id(0)] = get_global_id(0) + offset;
  }
  kernel void paint(global uchar4 *out, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = (uchar4)(x, y, 7, 0);
  }
  kernel void stray(global int *out) {
    out[9] = 1;
  }
  kernel void greet() {
    printf("<img src=x>");
  }
  kernel void shade(global uchar *out, int width) {
    out[get_global_id(1) * width + get_global_id(0)] = 100 + get_global_id(0);
  }
  kernel void slope(global int *in, global int *out) {
    out[get_global_id(0)] = in[get_global_id(0) + 1];
  }`;

describe.runIf(chromiumPath || process.env.CI)("in Chromium", () => {
  let { page, problems, revealed, run, close } = {};
  beforeAll(async () => {
    ({ page, problems, revealed, run, close } = await openPage(source));
  });
  afterAll(() => close?.());
  afterEach(() => expect(problems.splice(0)).toEqual([]));

  const getByTestId = (id) => page.getByTestId(id);
  const pollUntil = (read) => expect.poll(read, { timeout: 30_000 });
  const expectText = (id) => pollUntil(() => getByTestId(id).textContent());
  const last = 2 ** 24 - 1;

  test("a table reaches each of 16 million rows, and keeps its scroll position after a failed run", async () => {
    await run("count", { global: [last + 1] });
    await getByTestId("tab-out").click();
    await getByTestId("mode-table").click();
    const grid = page.getByRole("grid");
    await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await expectText(`cell-${last}-0`).toBe(String(last));

    await getByTestId("go-to-index").fill("12,345,678");
    const cell = "cell-12345678-0";
    const { y } = await getByTestId(cell).boundingBox();
    const getScrollDistance = async () => Math.round((await getByTestId(cell).boundingBox()).y - y);
    await grid.hover();
    await page.mouse.wheel(0, -44);
    await pollUntil(getScrollDistance).toBe(44);

    await getByTestId("field-local-size").fill("7");
    await page.keyboard.press("Enter");
    await expectText("status").toBe("Failed");
    await getByTestId("field-local-size").fill("");
    await getByTestId("field-offset").fill("1");
    await page.keyboard.press("Enter");
    await expectText(cell).toBe("12345679");
    await pollUntil(getScrollDistance).toBe(44);

    await grid.press("Home");
    await expectText("cell-0-0").toBe("1");
    await getByTestId("mode-plot").click();
    await page.getByRole("application").press("+");
    await expectText("readout").toMatch(/^out\[83\d+ … \d+\]: 83\d{5} to 8\d{6}$/);
  });

  test("an image ignores an empty alpha lane, and shows the value under the pointer", async () => {
    await run("paint", { global: [64, 32] });
    const canvas = page.locator("canvas");
    const readPixel = (element) => [...element.getContext("2d").getImageData(5, 9, 1, 1).data];
    await pollUntil(() => canvas.evaluate(readPixel)).toEqual([5, 9, 7, 255]);
    const { width } = await canvas.boundingBox();
    await canvas.hover({ position: { x: (5.5 * width) / 64, y: (9.5 * width) / 64 } });
    await expectText("readout").toBe("x 5, y 9  out[581] = (5, 9, 7, 0)");
  });

  test("a global size of 64,100 has two axes, and a greyscale result keeps its intensities", async () => {
    await run("shade", { global: [32, 32] });
    await getByTestId("field-global-size").fill("64,100");
    await page.keyboard.press("Enter");
    await page.getByText("64 × 100 work-items").waitFor();
    const readPixel = (element) => [...element.getContext("2d").getImageData(40, 9, 1, 1).data];
    await pollUntil(() => page.locator("canvas").evaluate(readPixel)).toEqual([140, 140, 140, 255]);
  });

  test("an invalid field blocks the run and receives the focus, and a fault links to its line", async () => {
    await run("stray", { global: [1], args: { out: { length: 2 } } });
    await getByTestId("field-out-length").fill("two");
    await getByTestId("run").click();
    expect(await page.locator(":focus").getAttribute("data-testid")).toBe("field-out-length");
    await getByTestId("error").getByRole("button").click();
    await pollUntil(() => revealed).toMatchObject([{ file: "k.cl", line: 11 }]);
  });

  test("a finding states the assumed length and offers the accessed one, and a short given buffer is refused", async () => {
    await run("slope", { device: "check" });
    await expectText("finding").toContain("was assumed to be 1024");
    await getByTestId("finding").getByRole("button", { name: "Run with 1,025 elements in in" }).click();
    await expectText("status").toBe("Finished");
    expect(await getByTestId("field-in-length").inputValue()).toBe("1025");

    await run("slope");
    await getByTestId("field-in-length").fill("100");
    await page.keyboard.press("Enter");
    await expectText("error").toContain("it has 100 elements, but work-item 1023 reads element 1024 of in");
    await expectText("status").toBe("Failed");
  });

  test("printed markup stays text", async () => {
    await run("greet", { global: [1] });
    await expectText("printed").toBe("<img src=x>");
  });
});
