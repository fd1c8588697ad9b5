import { createContext, registerAdapter } from "@ndrange/core";
import { afterAll, beforeAll } from "vitest";
import { webgpuAdapter } from "../src/index.ts";

export function openContext(options = {}) {
  registerAdapter(webgpuAdapter);
  return createContext({ device: "webgpu", ...options });
}

/** One context for the enclosing suite. */
export function useGpu(contextOptions = {}) {
  const gpu = {
    context: undefined,
    buffer: (data) => gpu.context.createBuffer({ data }),
    read: async (buffer, Type = Int32Array) => [...(await gpu.context.queue.read(buffer, Type))],
    /** Builds `source` and launches its kernel `k`. */
    async launch(source, options) {
      const program = await gpu.context.buildProgram(source);
      await gpu.context.queue.launch(program.kernel("k"), options).wait();
    },
    /**
     * Launches `k` with a zeroed buffer of `length` elements before `args`, and returns that buffer's final contents.
     */
    async run(source, { length, Type = Int32Array, args = [], ...geometry }) {
      const out = gpu.buffer(new Type(length));
      await gpu.launch(source, { global: [length], ...geometry, args: [out, ...args] });
      return gpu.read(out, Type);
    },
  };
  beforeAll(async () => {
    gpu.context = await openContext(contextOptions);
  });
  afterAll(() => gpu.context.release());
  return gpu;
}

export const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));
