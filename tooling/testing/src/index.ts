import { describe, test } from "vitest";

export * from "./sampling.ts";

export type DeviceName = "cpu" | "check" | "webgpu";

/** A suite that needs something installed. Without it the suite is skipped, and in CI it fails with `problem`. */
export function describeWithTool(title: string, isAvailable: boolean, problem: string, suite: () => void): void {
  if (isAvailable) {
    describe(title, suite);
  } else if (process.env.CI) {
    test(title, () => {
      throw new Error(problem);
    });
  } else {
    describe.skip(`${title} (${problem})`, suite);
  }
}

/** A suite that needs a GPU, hardware or software. */
export function describeOnGpu(title: string, suite: () => void): void {
  const problem = "No GPU was found. Install Chromium for its software GPU.";
  describeWithTool(title, Boolean(process.env.NDRANGE_TEST_GPU), problem, suite);
}

/** Declares the suite once for each device. Pass `device` to `createContext`. */
export function describeOnEachDevice(title: string, suite: (device: DeviceName) => void): void {
  describe(`${title} on cpu`, () => suite("cpu"));
  describe(`${title} on check`, () => suite("check"));
  describeOnGpu(`${title} on webgpu`, () => suite("webgpu"));
}
