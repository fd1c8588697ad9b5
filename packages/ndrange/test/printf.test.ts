import { expect, onTestFinished, test, vi } from "vitest";
import { createContext } from "../src/index.ts";

async function createLauncher(statements, options = {}) {
  const context = await createContext({ device: "cpu", ...options });
  onTestFinished(() => context.release());
  const program = await context.buildProgram(`
    constant char *constant words[] = { "no", "yes" };
    kernel void k(global int *p, int n) { ${statements} }`);
  const args = [context.createBuffer({ size: 4 }), 1];
  return (more = {}) => context.queue.launch(program.kernel("k"), { global: [1], args, ...more }).wait();
}

test("output goes to stdout by default", async () => {
  const launch = await createLauncher('printf("%s\\n", words[n]);');
  using write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await launch();
  expect(write.mock.calls).toEqual([["yes\n"]]);
});

test("a launch's callback overrides the context's", async () => {
  const [contextCallback, launchCallback] = [vi.fn(), vi.fn()];
  const launch = await createLauncher('printf("%d", ++*p);', { onPrint: contextCallback });
  await launch({ onPrint: launchCallback });
  await launch();
  expect([launchCallback.mock.calls, contextCallback.mock.calls]).toEqual([[["1"]], [["2"]]]);
});

test("a launch that fails delivers what it printed", async () => {
  const onPrint = vi.fn();
  const launch = await createLauncher('printf("before"); p[n] = 1; printf("after");', { onPrint });
  await expect(launch()).rejects.toThrow("store outside");
  expect(onPrint.mock.calls).toEqual([["before"]]);
});

test("a callback that throws fails its launch and no other", async () => {
  const onPrint = vi.fn().mockImplementationOnce(() => {
    throw new Error("disk full");
  });
  const launch = await createLauncher('printf("%d", *p = n + (int)get_global_offset(0));', { onPrint });
  await expect(launch()).rejects.toThrow("disk full");
  await launch({ offset: [1] });
  expect(onPrint).toHaveBeenLastCalledWith("2");
});

test("arguments that are missing or of the wrong kind leave their conversions as written", async () => {
  const onPrint = vi.fn();
  await (await createLauncher('printf("%s %y %d %d", n, n);', { onPrint }))();
  expect(onPrint).toHaveBeenCalledWith("%s %y 1 %d");
});

test("onPrint must be a function", async () => {
  await expect(createLauncher("", { onPrint: "log" })).rejects.toThrow("must be a function");
  const launch = await createLauncher("");
  expect(() => launch({ onPrint: 1 })).toThrow("onPrint is 1, but must be a function");
});

test("a small launch on cpu prints with axis 0 counting fastest", async () => {
  const launch = await createLauncher('printf("%d%d ", (int)get_global_id(1), (int)get_global_id(0));');
  let text = "";
  await launch({ global: [2, 4], onPrint: (more) => (text += more) });
  expect(text).toBe("00 01 10 11 20 21 30 31 ");
});
