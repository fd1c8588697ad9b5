import { expect } from "vitest";

/**
 * `runAndStop` starts a kernel that prints "started" and then loops, stops it after `delay` milliseconds, and returns
 * its output. Nothing signals that the kernel has reached its loop, so the delay grows until it has.
 */
export async function expectOutputAfterStop(runAndStop: (delay: number) => Promise<string>): Promise<void> {
  let output = "";
  for (let delay = 1000; delay < 20_000 && !output.includes("started"); delay *= 4)
    output = await runAndStop(delay).catch(() => "");
  expect(output).toContain("started");
}
