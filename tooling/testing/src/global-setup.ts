import { tmpdir } from "node:os";
import { join } from "node:path";
import { findGpu } from "./find-gpu.ts";

/** Runs before Vitest starts its workers, which inherit the environment, as do the processes that they start. */
export default function setUp(): void {
  // Tests must generate their code, and must not fill the user's cache.
  process.env.NDRANGE_CACHE = "off";
  // Threads and child processes run the source, and would each strip its types again.
  process.env.NODE_COMPILE_CACHE ??= join(tmpdir(), "node-compile-cache");
  const gpu = findGpu();
  if (gpu) Object.assign(process.env, gpu.environment);
  process.env.NDRANGE_TEST_GPU = gpu?.name ?? "";
  console.log(gpu ? `GPU tests run on ${gpu.name}.` : "GPU tests can't run: install a GPU driver or Chromium.");
}
