import { describe, expect, test } from "vitest";
import { copyRaceExample, DebugView } from "./debug-view.ts";

export function describeDebugging(code, directory) {
  const view = new DebugView(code.page);
  const expectFrame = (name) => expect.poll(() => view.readFrame(name));
  async function stopSession() {
    await view.clickToolbar("Stop");
    await code.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  }

  describe("debugging", () => {
    test("it stops on the race of the example, reads both work-items, and steps back", async () => {
      copyRaceExample(directory);
      await code.openFile("matmul.cl");
      await code.clickLens("Debug");
      await expectFrame("n").toMatch(/^line 8/);
      await view.clickToolbar("Continue");
      await view.exception.getByText("work-item (1, 0) reads local 'as'").waitFor();
      await expectFrame("start").toBe("line 15, start = 0");
      await view.selectThread("conflicting");
      await expectFrame("start").toBe("line 12, start = 4");
      // No barrier lies between the end of the previous tile's loop and this write.
      await view.clickToolbar("Step Back");
      await expectFrame("start").toBe("line 11, start = 4");
      await stopSession();
    });

    test("the results debug the work-item of a finding, and of an element", async () => {
      await code.clickLens("Check");
      await code.results.getByTestId("finding").getByTestId("debug").first().click();
      await expectFrame("start").toBe("line 15, start = 0");
      await stopSession();

      await code.clickLens("Run on...");
      await code.pick(/^\s*cpu/);
      await code.results.getByTestId("mode-table").click();
      await code.results.getByTestId("cell-3-0").click();
      await code.results.getByTestId("debug").click();
      await expectFrame("column").toBe("line 21, column = 3");
      await stopSession();
    });

    test("an untitled file stops at its breakpoint", async () => {
      await code.runCommand("View: Focus First Editor Group");
      await code.runCommand("ndrange: Open Sample Kernel");
      await code.editor.getByText("float right = distance").click({ position: { x: 40, y: 5 } });
      await code.page.keyboard.press("F9");
      await code.editor.locator(".codicon-debug-breakpoint").waitFor();
      await code.clickLens("Debug");
      await expectFrame("left").toMatch(/^line 8, left = 0\.58/);
      await view.clickToolbar("Step Over");
      await expectFrame("right").toMatch(/^line 9, right = 0\.86/);
      await stopSession();
    });
  });
}
